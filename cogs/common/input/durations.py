"""Reading a timer as people type it."""

import re

from bot.clock import DAY, HOUR, MINUTE
from rules.game import Refusal
from rules.text import Duration, Text

SHORTEST_TIMER, LONGEST_TIMER = 10, 7 * DAY
_OFF = ("off", "none", "no", "0")
_UNITS = {"w": 7 * DAY, "d": DAY, "h": HOUR, "m": MINUTE, "s": 1}
_NUMBER = r"\d{1,6}(?:[.,]\d{1,2})?|\.\d{1,2}"
_UNIT = r"w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?"
_PART = re.compile(rf"({_NUMBER}) ?(?:({_UNIT}),? ?(?:and )?|$)", re.ASCII)


def parse_timer(typed: str) -> int:
    """In seconds, or 0 for no clock. A bare number is seconds, or after a unit the next smaller one, as in `1h30`."""
    text = " ".join(typed.lower().split())
    if text in _OFF:
        return 0
    parts = list(_PART.finditer(text))
    if not parts or "".join(part[0] for part in parts) != text:
        raise Refusal("timer", Text("I cannot read that timer. Write it like 90s, 10m, 1h30m, 2 days or off."))
    seconds, size = 0.0, MINUTE
    for number, unit in (part.groups() for part in parts):
        size = _UNITS[unit[0]] if unit else next((other for other in _UNITS.values() if other < size), 1)
        seconds += float(number.replace(",", ".")) * size
    if not SHORTEST_TIMER <= seconds <= LONGEST_TIMER:
        least, most = Duration(SHORTEST_TIMER), Duration(LONGEST_TIMER)
        raise Refusal("timer", Text("The timer must be between {least} and {most}, or off.", least=least, most=most))
    return round(seconds)
