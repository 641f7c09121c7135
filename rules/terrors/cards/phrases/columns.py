"""The columns in which a Terrors workbook holds effects, each as its card prints it."""

from dataclasses import replace
from functools import partial
from importlib.resources import files
from typing import Any

from rules.packs import Part, read_pack
from rules.packs.phrases.grammar import Meaning
from rules.packs.phrases.phrasebook import Phrasebook, PhraseColumn, PhraseError, Reading, checked, fields_of
from rules.packs.spelling import folded
from rules.terrors.cards import pack
from rules.terrors.cards.faces import CardFace
from rules.terrors.cards.phrases.examples import EXAMPLES
from rules.terrors.cards.phrases.grammar import GRAMMAR
from rules.terrors.cards.phrases.sentences import effect_of, price_of
from rules.terrors.cards.vocabulary import FREE, Effect, Ongoings
from rules.terrors.text.cards import ability_text, effect_text, ongoing_text, trigger_text
from rules.text import Text

_MISPLACED = {
    "nothing": '"No effect" cannot share a cell with an effect.',
    "price": 'only a Use begins with a price. Elsewhere, write it as in "You may pay 1 Coin; if you do: +2 Power."',
    "uses": "only an overlord's ability can say how often it is used in a turn.",
    "horde": 'what follows "Horde" belongs in the column Horde.',
    "ongoing": 'what follows "Ongoing" belongs in the column Ongoing.',
    "whenever": 'what follows "Whenever" or "As your turn starts" belongs in the column Ongoing.',
    "lasting": "an effect that lasts belongs in the column Ongoing.",
    "defence": "only a Relic has a Defence, which comes last.",
}
_BEGINS = {"horde": "horde", "ongoing": "ongoing", "whenever": "ongoing", "lasting": "ongoing"}
"""The column of what follows these words in a card's whole text."""


class _Typed(Part):
    effect: Effect = ()
    ongoing: Ongoings = ()


def _pieces(meaning: Meaning, part: type[Part], heading: Meaning | None = None) -> list[Meaning]:
    """Without the words that say which column this is, and which its card prints before the effect."""
    pieces = list(meaning["pieces"])
    said = {word for piece in pieces for word in (*piece, piece.get("verb"), *piece.get("pay", piece.get("price", ())))}
    if "relic" in meaning and part is not pack.Relic:
        raise PhraseError('only the text of a Relic begins with "Relic".')
    if "destroy_this" in said and not issubclass(part, pack.Influence | pack.Relic):
        raise PhraseError("only a card can destroy itself.")
    if "as_relic" in said and part is not pack.Relic:
        raise PhraseError('only a Relic can say "Discard this". Did you mean "Destroy this"?')
    if "haunt_this" in said and part is not pack.Monster:
        raise PhraseError('only a monster can Haunt itself. Did you mean "You may Haunt a monster"?')
    return pieces[1:] if heading and heading.items() <= pieces[0].items() else pieces


def _effect(pieces: list[Meaning], far: bool) -> list[dict[str, Any]]:
    if [piece.get("frame") for piece in pieces] == ["nothing"]:
        return []
    if misplaced := next((piece["frame"] for piece in pieces if "frame" in piece), None):
        raise PhraseError(_MISPLACED[misplaced])
    if not pieces:
        raise PhraseError('this ends without saying what happens. Add an effect, such as "+2 Power."')
    return effect_of(pieces, far)


def _plain_column(part: type[Part], field: str, heading: Meaning | None = None) -> PhraseColumn:
    worded = trigger_text if field == "trigger" else effect_text

    def interpret(meaning: Meaning, far: bool) -> Reading:
        typed = checked({"effect": _effect(_pieces(meaning, part, heading), far)}, _Typed)
        return Reading({field: fields_of(typed).get("effect", [])}, worded(typed.effect))

    return PhraseColumn(
        part, (field,), lambda card: worded(effect) if (effect := getattr(card, field)) else None, interpret
    )


def _use_text(owner: pack.Relic | pack.Ability) -> Text | None:
    relic, uses = isinstance(owner, pack.Relic), getattr(owner, "uses", 1)
    return ability_text(owner.price, owner.use, uses, relic) if owner.use or owner.price != FREE or uses > 1 else None


def _use(part: type[Part], meaning: Meaning, far: bool) -> Reading:
    relic = part is pack.Relic
    pieces, data = _pieces(meaning, part), dict[str, Any](name="Typed")
    if len(pieces) > 1 and pieces[0].get("frame") == "uses":
        # A Relic prints "Once a turn" first.
        pieces.append(pieces.pop(0))
    if "price" in pieces[0]:
        data["price"] = price_of(pieces.pop(0)["price"])
        if pieces and "joint" in pieces[0]:
            raise PhraseError('a colon stands between a price and its effect, as in "Pay 1 Coin: +3 Power."')
    if pieces and pieces[-1].get("frame") == "uses" and not (relic and pieces[-1].get("amount", 1) != 1):
        data["uses"] = pieces.pop().get("amount", 1)
    ability = checked(data | {"use": _effect(pieces, far)}, pack.Ability)
    fields = {field: value for field, value in fields_of(ability).items() if field != "name"}
    return Reading(fields, ability_text(ability.price, ability.use, ability.uses, relic))


def _ongoing(part: type[Part], meaning: Meaning, far: bool) -> Reading:
    tables: list[dict[str, Any]] = []
    for piece in _pieces(meaning, part, {"frame": "ongoing"}):
        only = piece.get("only") or None
        if piece.get("frame") == "whenever":
            tables.append({"whenever": piece["whenever"], "only": only, "then": []})
        elif "cheaper" in piece:
            tables.append({"cheaper": piece["cheaper"], "only": only})
        elif piece.get("frame") == "lasting":
            tables.append({"extra_draw": piece.get("amount", 1)})
        elif tables and "then" in tables[-1]:
            tables[-1]["then"].append(piece)
        elif len(meaning["pieces"]) > 1 or piece.get("frame") != "nothing":
            raise PhraseError('this does not say when it happens. Begin as in "Whenever you buy a card: +1 Power."')
    tables = [table | {"then": _effect(table["then"], far)} if "then" in table else table for table in tables]
    typed = checked({"ongoing": tables}, _Typed)
    return Reading(fields_of(typed), ongoing_text(typed.ongoing, part is pack.Relic) if typed.ongoing else None)


def _ongoing_column(part: type[Part]) -> PhraseColumn:
    def write(card: Any) -> Text | None:
        return ongoing_text(card.ongoing, part is pack.Relic) if card.ongoing else None

    return PhraseColumn(part, ("ongoing",), write, partial(_ongoing, part))


def _whole_card(own: PhraseColumn, *others: PhraseColumn) -> PhraseColumn:
    """Also takes all that the card prints, and hands each stretch of it to the column that it belongs in."""
    columns = {column.fields[0]: column for column in (own, *others)}

    def interpret(meaning: Meaning, far: bool) -> Reading:
        pieces, fields, texts = list(meaning["pieces"]), dict[str, Any](), dict[str, Text | None]()
        if own.part is pack.Relic and len(pieces) > 1 and "defence" in pieces[-1]:
            fields["defence"] = pieces.pop()["defence"]
        for field, stretch in _stretches(pieces, list(columns)).items():
            reading = columns[field].interpret(meaning | {"pieces": stretch}, far)
            fields |= reading.fields
            texts[field] = reading.text
        main = texts.get("play") or texts.get("use")
        face = CardFace(0, "", "relic" if own.part is pack.Relic else "monster", "skull", main or effect_text(()))
        face = replace(face, horde=texts.get("horde"), ongoing=texts.get("ongoing"), only_ongoing=not main)
        return Reading(fields, face.full_text)

    return replace(own, interpret=interpret)


def _stretches(pieces: list[Meaning], fields: list[str]) -> dict[str, list[Meaning]]:
    """By column, in the order in which a card prints them."""
    stretches: dict[str, list[Meaning]] = {}
    for piece in pieces:
        frame = piece.get("frame", "")
        # Within a sentence, "whenever" may belong to what comes before it.
        stops = (".", ";", ",", "") if frame in fields else (".",)
        if _BEGINS.get(frame) in fields and piece.get("mark", ".") in stops and "joint" not in piece:
            fields = fields[fields.index(_BEGINS[frame]) :]
        stretches.setdefault(fields[0], []).append(piece)
    return stretches


def _names(data: dict[str, Any]) -> list[str]:
    """An effect may also name a card of the house set that the pack is played with."""
    other = "reptile-tomb" if folded(data.get("replaces", "")) == "base" else "base"
    house = read_pack((files("rules.terrors.cards") / f"{other}.toml").read_bytes(), pack.TerrorsPack)
    owners = [data, *data.get("overlords", ())]
    piles = ("starters", "acolytes", "monsters", "relics", "influence")
    own = [card.get("name", "") for owner in owners for pile in piles for card in owner.get(pile, ())]
    return [*own, *data.get("guests", ()), *(card.name for card in house.cards())]


_HORDE = _plain_column(pack.Monster, "horde", {"frame": "horde"})
_RELIC_USE = PhraseColumn(pack.Relic, ("use", "price"), _use_text, partial(_use, pack.Relic))

PHRASEBOOK = Phrasebook(
    GRAMMAR,
    (
        _whole_card(_plain_column(pack.Monster, "play"), _ongoing_column(pack.Monster), _HORDE),
        _plain_column(pack.Influence, "play"),
        _HORDE,
        _plain_column(pack.Overlord, "trigger", {"whenever": "turn-starts"}),
        _plain_column(pack.Haven, "reward"),
        _whole_card(_RELIC_USE, _ongoing_column(pack.Relic)),
        PhraseColumn(pack.Ability, ("use", "price", "uses"), _use_text, partial(_use, pack.Ability)),
        _ongoing_column(pack.Monster),
        _ongoing_column(pack.Overlord),
        _whole_card(_ongoing_column(pack.Relic)),
    ),
    EXAMPLES,
    _names,
)
