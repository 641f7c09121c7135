"""The game in words: every `Text` that it makes."""
