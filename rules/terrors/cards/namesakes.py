"""Packs whose cards, overlords, abilities and Havens can all be told apart by name."""

from collections.abc import Sequence
from typing import TypeVar

from rules.packs.namesakes import Namesakes
from rules.terrors.cards.faces import ABBEY
from rules.terrors.cards.pack import Ability, Overlord, Printed, TerrorsPack

Named = TypeVar("Named", bound=Printed | Ability)


class Renaming:
    def __init__(self, packs: Sequence[TerrorsPack]) -> None:
        self._cards = Namesakes(card.name for pack in packs for card in pack.cards())
        self._overlords = Namesakes(overlord.name for pack in packs for overlord in pack.overlords)
        self._havens = Namesakes(haven.name for pack in packs for haven in pack.havens)
        self._havens.name(ABBEY.name)
        self.printed: dict[str, str] = {}
        """Each card's name in its pack, by the name that it is shown with."""
        self.packs = [self._pack(pack) for pack in packs]

    def _pack(self, pack: TerrorsPack) -> TerrorsPack:
        changes = self._piles(pack, "starters", "acolytes", "monsters", "relics")
        changes["overlords"] = tuple(map(self._overlord, pack.overlords))
        changes["havens"] = tuple(_named(haven, self._havens.name(haven.name)) for haven in pack.havens)
        return pack.model_copy(update=changes)

    def _overlord(self, overlord: Overlord) -> Overlord:
        abilities = Namesakes(ability.name for ability in overlord.abilities)
        changes = self._piles(overlord, "influence", "starters")
        changes["abilities"] = tuple(_named(each, abilities.name(each.name)) for each in overlord.abilities)
        return _named(overlord.model_copy(update=changes), self._overlords.name(overlord.name))

    def _piles(self, owner: TerrorsPack | Overlord, *fields: str) -> dict[str, object]:
        return {field: tuple(self._card(field, card) for card in getattr(owner, field)) for field in fields}

    def _card(self, kind: str, card: Printed) -> Printed:
        name = self._cards.name(card.name, (kind, card.model_copy(update={"copies": 1})))
        self.printed[name] = card.name
        return _named(card, name)


def _named(thing: Named, name: str) -> Named:
    return thing.model_copy(update={"name": name})  # type: ignore[return-value]
