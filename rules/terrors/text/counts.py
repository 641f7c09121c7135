"""What `per` and `when` read from the table, in words."""

from rules.terrors.cards.vocabulary import Condition, Count
from rules.terrors.text import nouns
from rules.terrors.text.foe import THE_FOE
from rules.text import Listing, Plural, Text

_NOUNS: dict[str, nouns.Noun] = {"relics": "relic", "foe-relics": "relic", "haunted": "monster", "horde": "monster"}
_UNITS = {
    "terror": Text("Terror"),
    "armor": Text("Armor"),
    "health": Text("health"),
    "foe-health": Text("health"),
    "deficit": Text("health"),
}
_ANY = {
    "factions": Text("you have a faction in play"),
    "terror": Text("you have any Terror"),
    "armor": Text("you have any Armor"),
    "health": Text("you have any health"),
    "foe-health": Text("{foe} has any health", foe=THE_FOE),
    "deficit": Text("you have less health than {foe}", foe=THE_FOE),
}


def for_each(effect: Text | Listing, per: Count) -> Text:
    count, parts = per.every, {"effect": effect, "thing": _things(per, per.every)}
    match per.of:
        case "relics" if per.kind not in (None, "relic"):
            return Plural(
                "For each {thing} among your Relics: {effect}",
                "For every {count} {thing} among your Relics: {effect}",
                count,
                **parts,
            )
        case "play" | "relics" | "factions":
            return Plural(
                "For each {thing} you have in play: {effect}",
                "For every {count} {thing} you have in play: {effect}",
                count,
                **parts,
            )
        case "foe-relics":
            return Plural(
                "For each {thing} of {foe}'s: {effect}",
                "For every {count} {thing} of {foe}'s: {effect}",
                count,
                foe=THE_FOE,
                **parts,
            )
        case "haunted":
            return Plural(
                "For each {thing} of yours: {effect}", "For every {count} {thing} of yours: {effect}", count, **parts
            )
        case "horde":
            return Plural(
                "For each {thing} in your largest Horde: {effect}",
                "For every {count} {thing} in your largest Horde: {effect}",
                count,
                **parts,
            )
        case "hand":
            return Plural(
                "For each {thing} in your hand: {effect}",
                "For every {count} {thing} in your hand: {effect}",
                count,
                **parts,
            )
        case "discard":
            return Plural(
                "For each {thing} in your discard pile: {effect}",
                "For every {count} {thing} in your discard pile: {effect}",
                count,
                **parts,
            )
        case "gained":
            return Plural(
                "For each {thing} gained this turn: {effect}",
                "For every {count} {thing} gained this turn: {effect}",
                count,
                **parts,
            )
        case "destroyed":
            return Plural(
                "For each {thing} destroyed this turn: {effect}",
                "For every {count} {thing} destroyed this turn: {effect}",
                count,
                **parts,
            )
        case "terror" | "armor" | "health":
            return Plural(
                "For each {thing} you have: {effect}", "For every {count} {thing} you have: {effect}", count, **parts
            )
        case "foe-health":
            return Plural(
                "For each health {foe} has: {effect}",
                "For every {count} health {foe} has: {effect}",
                count,
                foe=THE_FOE,
                effect=effect,
            )
        case "deficit":
            return Plural(
                "For each health you are behind: {effect}",
                "For every {count} health you are behind: {effect}",
                count,
                effect=effect,
            )


def condition(when: Condition) -> Text:
    """The clause that follows "If"."""
    if when.at_most is not None or when.at_least not in (None, 1):
        amount = _bounded(when)
    elif when.of in _ANY:
        return _ANY[when.of]
    else:
        amount = nouns.one(when, _NOUNS.get(when.of, "card"))
    match when.of:
        case "relics" if when.kind not in (None, "relic"):
            return Text("you have {amount} among your Relics", amount=amount)
        case "play" | "relics" | "factions":
            return Text("you have {amount} in play", amount=amount)
        case "foe-relics" | "foe-health":
            return Text("{foe} has {amount}", foe=THE_FOE, amount=amount)
        case "horde":
            return Text("you have {amount} in your largest Horde", amount=amount)
        case "hand":
            return Text("you have {amount} in your hand", amount=amount)
        case "discard":
            return Text("you have {amount} in your discard pile", amount=amount)
        case "gained":
            return Text("you have {amount} gained this turn", amount=amount)
        case "destroyed":
            return Text("you have {amount} destroyed this turn", amount=amount)
        case "deficit":
            return Text("you have {amount} less than {foe}", foe=THE_FOE, amount=amount)
        case "haunted" | "terror" | "armor" | "health":
            return Text("you have {amount}", amount=amount)


def _bounded(when: Condition) -> Text:
    least, most = when.at_least or 0, when.at_most
    if most is None:
        return Text("at least {count} {things}", count=least, things=_things(when, least))
    things = _things(when, most)
    if most == 0:
        return Text("no {things}", things=things)
    if least == most:
        return Text("exactly {count} {things}", count=most, things=things)
    if least:
        return Text("{least} to {most} {things}", least=least, most=most, things=things)
    return Text("at most {count} {things}", count=most, things=things)


def _things(counted: Count, count: int) -> Text:
    if counted.of == "factions":
        return Plural("faction", "factions", count)
    return _UNITS.get(counted.of) or nouns.things(counted, _NOUNS.get(counted.of, "card"), count)
