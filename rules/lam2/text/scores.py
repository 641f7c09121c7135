"""The reasons for points and places."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from rules.text import CardName, Listing, Plural, Text

TieBreak = Literal["games-won", "last-game"]

TIE_BREAKS: dict[TieBreak, Text] = {
    "games-won": Text("most games won"),
    "last-game": Text("the better place in the last game"),
}


@lru_cache(256)
def icons_reason(side: str, count: int) -> Text:
    if side == "hero":
        return Plural("{count} hero icon", "{count} hero icons", count)
    if side == "monster":
        return Plural("{count} monster icon", "{count} monster icons", count)
    return Plural("{count} neutral card", "{count} neutral cards", count)


def bonus_reason(names: Iterable[str]) -> Text:
    return Text("bonus for {cards}", cards=Listing(map(CardName, names)))


def figure(points: int) -> str:
    return str(points).replace("-", "\N{MINUS SIGN}")


def signed(points: int) -> str:
    return f"+{points}" if points > 0 else figure(points)


def points_text(points: int) -> Text:
    return Plural("{points} point", "{points} points", abs(points), points=figure(points))


def lasting_reason(name: str) -> Text:
    return Text("the skill of {card}", card=CardName(name))
