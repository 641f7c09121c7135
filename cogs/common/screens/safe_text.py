"""Text that stays text: it never pings, formats or overflows."""

from functools import lru_cache
from itertools import accumulate

import regex

from cogs.common.spelling import RIGHT_TO_LEFT, clusters

NAME_LENGTH = 32

# discord.py's own escaping lets links, mentions, timestamps and lists through.
_MARKUP = regex.compile(r"[\\*_~`|<>\[\]#]|:(?=\S)|\.(?=[^\W\d])|(?<=^ *)[-+](?!\S)|(?<=^ *\d+)[.)]", regex.MULTILINE)
_BLANK = regex.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0\U0001d159]+")
_SPELLS_NOTHING = regex.compile(
    r"(?:\U0001f3f4[\U000e0020-\U000e007e]+\U000e007f|[\u200c\u200d\p{Variation_Selector}])(*SKIP)(*FAIL)"
    r"|[\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}]"
)
"""Every unseen character, except a flag's tags, joiners and variation selectors."""
_MARKS = regex.compile(r"[\p{Mn}\p{Me}\u200c\u200d]+")
_MARKS_ON_NOTHING = regex.compile(r"^[ \p{M}\u200c\u200d]+")
_STACKING = regex.compile(r"(?=\p{M})[\p{Inherited}\p{Thai}\p{Lao}\p{Cyrillic}\p{Arabic}]")


class Markdown(str):
    """Already safe for a message, so it is not escaped again when it is the argument of a `Text`."""

    __slots__ = ()


def clean_name(name: str, otherwise: str = "Player") -> str:
    """One line of at most 32 characters, or `otherwise` if none of them can be seen."""
    name = _MARKS_ON_NOTHING.sub("", _SPELLS_NOTHING.sub("", _BLANK.sub(" ", name)))
    name = " ".join(_MARKS.sub(_few_marks, name).split())
    beginnings = [each for each in accumulate(clusters(name)) if len(each) <= NAME_LENGTH]
    return beginnings[-1].rstrip() if beginnings else otherwise


def _few_marks(marks: regex.Match[str]) -> str:
    """Spelling needs two accents on a letter, or four signs in Burmese or Tibetan. More spill over other lines."""
    return "".join(dict.fromkeys(marks[0]))[: 2 if _STACKING.search(marks[0]) else 4]


@lru_cache(4096)
def isolate(name: str) -> str:
    """Right-to-left text keeps its direction to itself. The outer marks are for apps that ignore isolates."""
    return f"\u200e\u2068{name}\u2069\u200e" if RIGHT_TO_LEFT.search(name) else name


@lru_cache(4096)
def escape(text: str) -> str:
    """For message text. Labels of buttons and menus show no markdown, and need none of this."""
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def escape_argument(text: str) -> str:
    return text if isinstance(text, Markdown) else escape(text)


def clip(text: str, limit: int) -> str:
    """Shorten to a limit, at the end of a line if there is one, so that no markup is left open."""
    if len(text) <= limit:
        return text
    line_end = text.rfind("\n", 0, limit - 1)
    return text[:line_end] + "\n…" if line_end > 0 else text[: limit - 1].rstrip("\\ ") + "…"
