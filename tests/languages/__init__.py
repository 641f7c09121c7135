"""Keeping the catalogues in step with the source, and the tests of every language."""
