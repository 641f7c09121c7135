"""The drawings that a pack can put on its cards."""

from typing import Literal

# fmt: off
Emblem = Literal[
    "ankh", "bat", "bell", "book", "candle", "cat", "chalice", "church", "claw", "clock", "coffin", "coin",
    "crocodile", "cross", "crown", "dagger", "eye", "fangs", "flame", "flask", "ghost", "gravestone", "hand", "heart",
    "helmet", "horns", "key", "lantern", "letter", "lightning", "magnifier", "mask", "moon", "pentagram", "pipe",
    "pistol", "rat", "raven", "rose", "scarab", "serpent", "shield", "skull", "spider", "top-hat", "tower", "tree",
    "veil", "wolf",
]
# fmt: on
