"""A card's rules text, generated from its effects so that the two cannot disagree."""

from collections.abc import Sequence
from functools import lru_cache

from rules.lam2.cards.faces import CardFace
from rules.lam2.cards.vocabulary import Effect
from rules.lam2.text.clauses import action, clause
from rules.text import Plural, Text

FACTION_TITLES = {"hero": Text("Heroes"), "monster": Text("Monsters")}
PROTECTION = Text("Other skills cannot move this card from a neighborhood.")


def skill_text(effects: Sequence[Effect], optional: bool, choose_one: bool, protected: bool) -> Text | None:
    if not effects:
        return PROTECTION if protected else None
    first, *later = map(clause, effects)
    text = first.inner if optional else first.opening
    for following in later:
        if choose_one:
            text = Text("{action}, or {another}", action=text, another=following.inner)
        else:
            text = Text("{action}, then {another}", action=text, another=following.inner)
    text = Text("You can {action}.", action=text) if optional else Text("{clause}.", clause=text)
    return Text("{skill} {protection}", skill=text, protection=PROTECTION) if protected else text


@lru_cache(1024)
def effect_text(effect: Effect) -> Text:
    return Text("{clause}.", clause=clause(effect).opening)


@lru_cache(1024)
def own_effect_text(effect: Effect) -> Text:
    """Addressed to whoever carries the effect out."""
    return Text("{clause}.", clause=action(effect, yours=True).opening)


def skill_when_played(face: CardFace) -> Text:
    return Text("Its skill is spent.") if face.spent else face.skill or Text("No skill.")


def icons_text(face: CardFace) -> Text:
    if face.side == "hero":
        return Plural("{count} white", "{count} white", face.icons)
    return Plural("{count} black", "{count} black", face.icons) if face.side == "monster" else Text("neutral")
