"""A small pack for a made-up game, so that tests of the reader do not depend on the house decks."""

from typing import Annotated, Literal

import pytest
from pydantic import Field, model_validator

from rules.packs import Name, Pack, PackError, Part, Wording, read_pack


class Draw(Part):
    do: Literal["draw"]
    count: Annotated[int, Field(ge=1, le=5)] | Literal["all"] = 1


class Steal(Part):
    do: Literal["steal"]
    zone: Literal["other-hand", "deck"] = Field("deck", alias="from")


class Card(Part):
    name: Name
    side: Literal["hero", "monster"]
    max_cost: int = Field(0, ge=0, le=9)
    optional: bool = False
    rival: Name | None = None
    wording: Wording = ""
    skills: tuple[Annotated[Draw | Steal, Field(discriminator="do")], ...] = ()


class SamplePack(Pack):
    game: Literal["sample"]
    replaces: Literal["base"]
    cards: tuple[Card, ...] = Field(min_length=1, max_length=5)

    @model_validator(mode="after")
    def rivals_exist(self):
        names = [None, *(card.name for card in self.cards)]
        lost = [card for card in self.cards if card.rival not in names]
        if lost:
            raise PackError(f'card "{card.name}", rival: no card is named "{card.rival}".' for card in lost)
        return self


TEXT = """\
# Don't "quote" me
game = "sample"
name = "Café cards"
replaces = "base"

[[cards]]
name = "Arsène Lupin"
side = "hero"
max_cost = 2
optional = true
wording = "It’s TRUE – [Take] one # card…"
skills = [{ do = "steal", from = "other-hand" }, { do = "draw", count = 2 }]

[[cards]]
name = "Mummy"
side = "monster"
rival = "Arsène Lupin"
"""


def edited(*pairs):
    text = TEXT
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def read(content):
    return read_pack(content.encode() if isinstance(content, str) else content, SamplePack)


def problems(content):
    with pytest.raises(PackError) as refused:
        read(content)
    return list(refused.value.problems)
