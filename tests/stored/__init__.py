"""Records as released versions wrote them. The files here never change, and every later version must open them."""
