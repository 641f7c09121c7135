"""The column in which a workbook holds all that a card does, as the card prints it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from rules.lam2.cards.pack import Card
from rules.lam2.cards.phrases.examples import EXAMPLES
from rules.lam2.cards.phrases.grammar import GRAMMAR
from rules.lam2.cards.vocabulary import VERBS, Filter, Verb
from rules.packs.phrases.grammar import Meaning
from rules.packs.phrases.phrasebook import Phrasebook, PhraseColumn, PhraseError, Reading, checked, fields_of
from rules.packs.spelling import one_of

_FIELDS = ("skill", "optional", "choose_one", "protected", "reaction", "lasting")
_PLACES = {
    "neighborhoods": "any neighborhood",
    "your-neighborhood": "your neighborhood",
    "other-neighborhoods": "another player's neighborhood",
    "your-hand": "your hand",
    "other-hand": "another player's hand",
    "deck": "the deck",
    "discards": "the discards",
    "faction": "another player's faction",
}
_IN_PHRASES = {
    "card: add `look`": 'face-down cards cannot be told apart. Begin with "Look at", as on the sheet Phrases.',
    'card: "this" needs': '"this card" can only be moved, and only from your neighborhood.',
    'card: "this" goes': 'of what can happen to "this card", only being discarded sets anything off.',
    "count:": "this is done to one card at a time.",
    "up_to:": '"one or two" is only for cards that are moved.',
    "all_but:": '"all but" is only for discarding: face-up cards from the table, or any cards from your hand.',
    "look:": '"Look at ... and" is only for moving cards from the deck or from another player\'s hand.',
    "random:": '"at random" is only for cards that are moved, and not from the deck.',
    "other:": '"that same player" is only for an effect that you carry out yourself.',
}
"""The model's complaints speak of its fields. These are by how they begin."""


def _interpret(meaning: Meaning, _: bool) -> Reading:
    data = {"name": "Typed", "side": "hero", "protected": meaning.get("protected")}
    if "skill" in meaning:
        data |= _skill(meaning["skill"])
    if "reaction" in meaning:
        reaction = _skill(meaning["reaction"])
        if reaction.pop("choose_one"):
            raise PhraseError('only the skill of a card that is played can offer a choice with "or".')
        if any(effect.get("mark") == "." for effect in meaning["reaction"]["effects"]):
            raise PhraseError('a sentence follows one with "Whenever" or "At the start". Put it first, or use "then".')
        data["reaction"] = meaning["cue"] | reaction
    if "lasting" in meaning:
        data["lasting"] = meaning["lasting"] | {"does": meaning["does"]}
    card = checked(data, Card, _reworded)
    return Reading({field: value for field, value in fields_of(card).items() if field in _FIELDS}, card.text)


def _reworded(problem: str) -> str:
    first = problem.partition("; ")[0]
    plain = next((plain for start, plain in _IN_PHRASES.items() if first.startswith(start)), None)
    return plain or f"{first.partition(': ')[2].rstrip('.')}."


def _skill(skill: Meaning) -> dict[str, Any]:
    said = skill["effects"]
    joints = {effect.get("joint", "then") for effect in said[1:]}
    effects = [_effect(effect) for effect in said]
    if "or" in joints and any("joint" not in effect and effect["mark"] in (",", "") for effect in said[1:]):
        # As in "Draw a card, shuffle the deck or take another turn".
        joints = {effect.get("joint", "then" if effect["mark"] in (".", ";") else "or") for effect in said[1:]}
    if len(joints) > 1:
        raise PhraseError('a skill joins its effects either all with "then" or all with "or".')
    if skill.get("optional") and any(effect["mark"] == "." and "joint" not in effect for effect in said[1:]):
        raise PhraseError('"You can" makes the whole skill optional. If that is meant, join its effects with "then".')
    if any("." in effect.get("marks", ()) for effect in said):
        raise PhraseError('a sentence that begins with "If" or "Unless" needs a comma, and then its effect.')
    for earlier, later in pairwise(said):
        if "condition_first" in earlier and (later["mark"] != "." or "joint" in later):
            raise PhraseError("it is unclear how far the condition reaches. Put it after each effect that it limits.")
        if "who" in earlier and not ("who" in later or "you" in later or later["mark"] == "."):
            raise PhraseError('it is unclear who does the next thing. Write "then you", or "then make" and the player.')
    return {"skill": effects, "optional": skill.get("optional"), "choose_one": joints == {"or"}}


def _effect(said: Meaning) -> dict[str, Any]:
    effect = {word: said[word] for word in (*Filter.model_fields, "do", "count", "up_to", "all_but") if word in said}
    who = said.get("who", "you")
    effect["who"] = who if isinstance(who, str) else who["player"]
    if set(_possessives(said)) - {"your" if who == "you" else "their"}:
        raise PhraseError(
            '"their" needs another player to carry the effect out, as in "Make the next player ...". Write "your".'
            if who == "you"
            else 'another player carries this out as if the card were theirs. Write "their" instead of "your".'
        )
    if ("look" in said) != ("seen" in said):
        raise PhraseError('"from there" and "those cards" go with "Look at ... and", as on the sheet Phrases.')
    where = said.get("look") or said.get("sight") or said
    if "look" in said:
        effect["look"] = where.get("count", 1) if where["from"] == "deck" else "all"
    elif "sight" in said:
        effect["count"] = where.get("count")
    effect |= _source(effect, where.get("from"), "to_own_hand" in said)
    effect["other"] = _other(said, where)
    # Another hand gives a random card in any case.
    effect["random"] = "random" in said and (where.get("from") != "other-hand" or effect.get("count") == "all")
    effect["offer"] = said.get("offer", {}).get("card")
    for word in ("when", "unless"):
        if word in said:
            effect[word] = {key: value for key, value in said[word].items() if key != "own"}
    return effect


def _possessives(said: Meaning) -> Iterator[str]:
    for part in (said, *(part for part in said.values() if isinstance(part, dict))):
        yield from part.get("own", ())


def _source(effect: dict[str, Any], source: str | None, to_own_hand: bool) -> dict[str, Any]:
    mine = source == "your-neighborhood" or effect.get("card") == "this"
    verb: Verb = "take" if to_own_hand and not mine else effect["do"]
    sources = VERBS[verb].sources
    if source is None and effect.get("card") == "this" and verb == "take":
        source = "your-neighborhood"
    if source and source not in sources:
        places = one_of(dict.fromkeys(_PLACES[each] for each in sources))
        raise PhraseError(f"this cannot be done with {_PLACES[source]}, but only with {places}.")
    return {"do": verb, "from": source if source and source != sources[0] else None}


def _other(said: Meaning, where: Meaning) -> str:
    giver, receiver = (part.get("player", "chosen") for part in (where.get("other", {}), said.get("to", {})))
    if "third" in said and where.get("from") != "other-neighborhoods":
        raise PhraseError('"a third player" needs a card from another player\'s neighborhood. Write "another player".')
    if said["do"] == "give" and giver != "chosen":
        raise PhraseError('a skill that moves a card can name only who gets it. Write "from another player\'s".')
    return str(receiver if "to" in said else giver)


def _names(data: dict[str, Any]) -> list[str]:
    cards = data.get("cards", ())
    tags = [tag for card in cards for tag in card.get("tags", ())]
    return [*(card.get("name", "") for card in cards), *tags, *data.get("guests", ())]


PHRASEBOOK = Phrasebook(GRAMMAR, [PhraseColumn(Card, _FIELDS, lambda card: card.text, _interpret)], EXAMPLES, _names)
