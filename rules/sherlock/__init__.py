"""Sherlock Express: a race to deduce the one suspect without an alibi."""

from rules.sherlock.engine import SherlockExpress

GAME = SherlockExpress
