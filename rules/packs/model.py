"""What the packs of every game have in common."""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

if TYPE_CHECKING:
    from rules.packs.phrases.phrasebook import Phrasebook


class PackError(ValueError):
    """Everything that is wrong with a pack, one sentence each."""

    def __init__(self, problems: Iterable[str]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(self.problems)


_JOINERS = "\u200c\u200d"
"""Invisible, but part of how some emoji and scripts are spelled."""


def _printable(text: str) -> str:
    text = " ".join(text.split()).strip(_JOINERS + " ")
    for character in text:
        if unicodedata.category(character).startswith("C") and character not in _JOINERS:
            raise ValueError(f"remove the character U+{ord(character):04X}, which is invisible or cannot be shown")
    return text


Name = Annotated[str, AfterValidator(_printable), Field(min_length=1, max_length=40)]
Wording = Annotated[str, AfterValidator(_printable), Field(max_length=300)]


class Part(BaseModel):
    """Any table within a pack."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Pack(Part):
    """A game's pack narrows `game` and `replaces` to its own names."""

    format: Literal[1] = Field(1, description="The version of the pack format.")
    game: str = Field(description="The game that the pack is for.")
    name: Name = Field(description="What the lobby calls the pack.")
    replaces: str = Field(description="The house set that the pack stands in for.")

    @classmethod
    def phrasebook(cls) -> "Phrasebook | None":
        """How a workbook words its effects. A game imports it only when asked, since play never needs it."""
        return None

    def names(self) -> tuple[str, ...]:
        """All of the pack's own words that players read. Those of a house pack are translated."""
        return tuple(dict.fromkeys(_names_in(self.model_dump(mode="json"))))


def _names_in(value: object, key: str = "") -> Iterator[str]:
    match value:
        case dict():
            yield from (name for inner_key, inner in value.items() for name in _names_in(inner, inner_key))
        case list():
            yield from (name for inner in value for name in _names_in(inner, key))
        case str() if value and key in ("name", "tags", "style"):
            yield value
