"""A set of character and faction cards, as a pack describes it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, model_validator

from rules.lam2.cards.vocabulary import Effect, Filter, Icons, Lasting, Reaction, unclear_players
from rules.lam2.text.cards import skill_text
from rules.packs import Name, Pack, PackError, Part, Wording
from rules.packs.emblems import Emblem
from rules.text import Text

if TYPE_CHECKING:
    from rules.packs.phrases.phrasebook import Phrasebook

FEWEST_CARDS = 12
MOST_CARDS = 100
LONGEST_TEXT = 630
"""In English. Stored packs are checked against it too, so it must grow whenever a wording does."""


class Card(Part):
    """A character card."""

    name: Name = Field(description="The character's name.")
    side: Literal["hero", "monster", "neutral"] = Field(
        description="Heroes have white icons and monsters black. A neutral card scores 1 for either side."
    )
    icons: Icons | None = Field(None, description="How many icons it has: 1 unless given, and none if neutral.")
    copies: int = Field(1, ge=1, le=20, strict=True, description="How many are in the deck.")
    emblem: Emblem = Field("mask", description="The drawing on the card.")
    tags: tuple[Name, ...] = Field((), max_length=4, description="Words that skills can single out, such as undead.")
    optional: bool = Field(False, description='The skill begins with "you can".')
    choose_one: bool = Field(False, description="The player picks one of the skill's effects.")
    skill: tuple[Effect, ...] = Field((), max_length=4, description="What happens when it is played, in order.")
    reaction: Reaction | None = Field(None, description="What it does from a neighborhood when something happens.")
    lasting: Lasting | None = Field(None, description="What holds while it lies in a neighborhood.")
    protected: bool = Field(False, description="Other cards' skills cannot move it out of a neighborhood.")
    alter_ego: Name | None = Field(None, description="The card that it can share the table with only in a rift.")
    wording: Wording = Field("", description="The printed text, shown beside the generated one.")

    @property
    def icon_count(self) -> int:
        return int(self.side != "neutral") if self.icons is None else self.icons

    @property
    def text(self) -> Text | None:
        return skill_text(self.skill, self.optional, self.choose_one, self.protected, self.reaction, self.lasting)


class FactionCard(Part):
    """A secret faction card."""

    side: Literal["hero", "monster"] = Field(description="The side that its holder scores for.")
    bonus: tuple[Name, ...] = Field(max_length=4, description="Having any of these characters is worth 1 point.")


class Lam2Pack(Pack):
    """A set of cards for London After Midnight 2."""

    game: Literal["lam2"] = Field(description="The game that the pack is for.")
    replaces: Literal["sherlock-in-hell", "original"] = Field(description="The house set that it stands in for.")
    guests: tuple[Name, ...] = Field(
        (), max_length=30, description="Names and tags that this pack mentions but that only the other set has."
    )
    factions: tuple[FactionCard, ...] = Field(min_length=6, max_length=16, description="The faction cards.")
    cards: tuple[Card, ...] = Field(min_length=1, max_length=MOST_CARDS, description="The character cards.")

    @classmethod
    def phrasebook(cls) -> "Phrasebook":
        from rules.lam2.cards.phrases.columns import PHRASEBOOK

        return PHRASEBOOK

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if problems := list(self._problems()):
            raise PackError(problems)
        return self

    def _problems(self) -> Iterator[str]:
        size = sum(card.copies for card in self.cards)
        if not FEWEST_CARDS <= size <= MOST_CARDS:
            yield f"cards: a deck has {FEWEST_CARDS} to {MOST_CARDS} cards, counting copies, and this one has {size}."
        names = [*(card.name for card in self.cards), *self.guests]
        tags = [*(tag for card in self.cards for tag in card.tags), *self.guests]
        for number, faction in enumerate(self.factions, 1):
            yield from _unknown(f"faction {number}, bonus", faction.bonus, names, "no card is named")
        uses = Counter(card.name.casefold() for card in self.cards)
        for card in self.cards:
            where = f'card "{card.name}"'
            if uses.pop(card.name.casefold(), 1) > 1:
                yield f"{where}, name: it is used twice. For several of one card, set copies."
            yield from (f"{where}, {problem}." for problem in _card_problems(card))
            yield from _unknown(f"{where}, alter_ego", filter(None, [card.alter_ego]), names, "no card is named")
            for part in _filters(card):
                yield from _unknown(f"{where}, named", part.named, names, "no card is named")
                yield from _unknown(f"{where}, tag", filter(None, [part.tag]), tags, "no card has the tag")


def _card_problems(card: Card) -> Iterator[str]:
    if card.side == "neutral" and card.icons:
        yield "icons: a neutral card has none"
    if card.optional and not card.skill:
        yield "optional: the card has no skill"
    if card.choose_one and len(card.skill) < 2:
        yield "choose_one: the skill needs at least two effects to choose from"
    if any(effect.do == "copy" for effect in card.skill[:-1]):
        yield 'skill: "copy" must be the last effect'
    if card.choose_one and any(effect.refers_back for effect in card.skill):
        yield 'choose_one: only one effect happens, so none can speak of "that same player"'
    else:
        yield from unclear_players(card.skill)
    if (length := len(str(card.text or ""))) > LONGEST_TEXT:
        yield f"skill: its text comes to {length} characters, and a card holds {LONGEST_TEXT}"
    if card.alter_ego and card.alter_ego.casefold() == card.name.casefold():
        yield "alter_ego: name another card"


def _filters(card: Card) -> Iterator[Filter]:
    yield from filter(None, (card.reaction, card.lasting))
    for effect in (*card.skill, *(card.reaction.skill if card.reaction else ())):
        yield from filter(None, (effect, effect.when, effect.unless))


def _unknown(where: str, words: Iterable[str], known: list[str], complaint: str) -> Iterator[str]:
    spellings = {word.casefold(): word for word in known}
    for word in words:
        if word.casefold() not in spellings:
            close = get_close_matches(word.casefold(), spellings, n=1)
            fix = f'Did you mean "{spellings[close[0]]}"?' if close else "If it is in the other set, add it to guests."
            yield f'{where}: {complaint} "{word}". {fix}'
