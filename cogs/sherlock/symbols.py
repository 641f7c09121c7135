"""The emoji that stand for targets and features."""

from rules.sherlock.cards import LINEUP

REACTIONS = (*(f"{number}\ufe0f\u20e3" for number in range(1, LINEUP + 1)), "🦹")
"""By target."""

FEATURE_SYMBOLS = {
    "tiger": "🐯",
    "elephant": "🐘",
    "owl": "🦉",
    "library": "📚",
    "garden": "🌳",
    "drawing room": "🛋️",
    "top hat": "🎩",
    "moustache": "🥸",
    "monocle": "🧐",
}
