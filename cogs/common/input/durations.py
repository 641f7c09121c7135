"""Reading timers and starting times as people type them."""

import re

from bot.clock import DAY, HOUR, MINUTE
from rules.game import Refusal
from rules.text import Duration, Text

SHORTEST_TIMER, LONGEST_TIMER = 10, 7 * DAY
LONGEST_DELAY = 30 * DAY
_TIMESTAMP = re.compile(r"<t:(\d{1,12})(?::\w)?>|(\d{10})", re.ASCII)
_OFF = ("off", "none", "no", "0")
_UNITS = {"w": 7 * DAY, "d": DAY, "h": HOUR, "m": MINUTE, "s": 1}
_NUMBER = r"\d{1,6}(?:[.,]\d{1,2})?|\.\d{1,2}"
_UNIT = r"w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?"
_PART = re.compile(rf"({_NUMBER}) ?(?:({_UNIT}),? ?(?:and )?|$)", re.ASCII)


def parse_timer(typed: str) -> int:
    """In seconds, or 0 for no clock."""
    text = " ".join(typed.lower().split())
    if text in _OFF:
        return 0
    if (seconds := _seconds(text)) is None:
        raise Refusal("timer", Text("I cannot read that timer. Write it like 90s, 10m, 1h30m, 2 days or off."))
    if not SHORTEST_TIMER <= seconds <= LONGEST_TIMER:
        least, most = Duration(SHORTEST_TIMER), Duration(LONGEST_TIMER)
        raise Refusal("timer", Text("The timer must be between {least} and {most}, or off.", least=least, most=most))
    return round(seconds)


def parse_start(typed: str, now: float) -> float:
    """A delay or a Discord timestamp. A bare number might be an hour of the day, in a zone that we cannot know."""
    text = " ".join(typed.lower().split()).removeprefix("in ")
    if stamp := _TIMESTAMP.fullmatch(text.strip("`")):
        delay: float | None = int(stamp[1] or stamp[2]) - now
    else:
        delay = _seconds(text) if re.search("[a-z]", text) else None
    if delay is None:
        raise Refusal(
            "at",
            Text("I cannot read that time, and know no time zones. Give a delay, like 20m or 2d, or a timestamp."),
        )
    if not 0 < delay <= LONGEST_DELAY:
        raise Refusal("at", Text("The start must be in the future, and within {most}.", most=Duration(LONGEST_DELAY)))
    return now + delay


def _seconds(text: str) -> float | None:
    """A bare number is seconds, or after a unit the next smaller one, as in `1h30`."""
    parts = list(_PART.finditer(text))
    if not parts or "".join(part[0] for part in parts) != text:
        return None
    seconds, size = 0.0, MINUTE
    for number, unit in (part.groups() for part in parts):
        size = _UNITS[unit[0]] if unit else next((other for other in _UNITS.values() if other < size), 1)
        seconds += float(number.replace(",", ".")) * size
    return seconds
