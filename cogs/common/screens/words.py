"""Putting a `Text` into words, where it names no seat. `Names` does the same for a table's players."""

from collections.abc import Sequence

from bot.clock import HOUR, MINUTE
from cogs.common.screens import reader
from cogs.common.screens.safe_text import Markdown, escape_argument
from rules.text import Argument, CardName, Wording

command_ids: dict[str, int] = {}
"""Discord's id for each top-level command, once it is known."""


def command(name: str) -> str:
    known = command_ids.get(name.partition(" ")[0])
    return f"</{name}:{known}>" if known else f"`/{name}`"


def for_messages(names: Sequence[str] = ()) -> Wording:
    return Wording(names, escape_argument, command, *reader.current())


def for_labels(names: Sequence[str] = ()) -> Wording:
    return Wording(names, str, "/{}".format, *reader.current())


def say(text: Argument) -> Markdown:
    """For a message."""
    return Markdown(for_messages()(text))


def label(text: Argument) -> str:
    """For a button, a menu or a picture, none of which show markdown."""
    return for_labels()(text)


def card_name(name: str) -> str:
    """As a label."""
    return label(CardName(name))


def small(markdown: str) -> Markdown:
    """Discord's subtext, which works a line at a time."""
    return Markdown("\n".join(f"-# {line}" for line in markdown.split("\n") if line))


def channel(channel_id: int) -> Markdown:
    return Markdown(f"<#{channel_id}>")


def mention(user: int) -> Markdown:
    return Markdown(f"<@{user}>")


def date(timestamp: float) -> Markdown:
    return Markdown(f"<t:{int(timestamp)}:D>")


def countdown(timestamp: float) -> Markdown:
    """Shown as "in 2 minutes". A phone does not keep that current, so give the `moment` too."""
    return Markdown(f"<t:{int(timestamp)}:R>")


def moment(timestamp: float, seconds_away: float) -> Markdown:
    """The reader's own time of day: with seconds if it is near, and with the date if it is far."""
    style = "T" if seconds_away < 10 * MINUTE else "t" if seconds_away < 12 * HOUR else "f"
    return Markdown(f"<t:{int(timestamp)}:{style}>")
