"""A whole turn in one sentence, and what caused its damage."""

from collections.abc import Iterable, Iterator

from rules.game import Seat
from rules.terrors.cards.faces import CardFace
from rules.terrors.text import nouns
from rules.terrors.view import TurnReport
from rules.text import WHO, CardName, Listing, Plural, Text


def summary(turn: TurnReport, reader: Seat | None = None) -> Text:
    who, own = WHO[turn.seat], turn.seat == reader
    if deeds := list(_deeds(turn, reader)):
        listed = Listing(deeds, "semicolons")
        if own:
            # Translators: {deeds} are those of "{who} {deeds}." If they cannot follow "You", write "You: {deeds}."
            return Text("You {deeds}.", deeds=listed)
        # Translators: {deeds} are clauses that share {who} as their subject, such as "dealt 3 damage; gained Ghoul".
        return Text("{who} {deeds}.", who=who, deeds=listed)
    if turn.played:
        cards = _tallied(turn.played)
        return Text("You played {cards}.", cards=cards) if own else Text("{who} played {cards}.", who=who, cards=cards)
    return Text("You played nothing.") if own else Text("{who} played nothing.", who=who)


def sources(turn: TurnReport) -> list[Text]:
    """Where its Power and damage came from, the greatest first."""
    return [
        Text("{card}\u00a0+{count}", count=count, card=CardName(name))
        if name
        else Text("Horde bonuses\u00a0+{count}", count=count)
        for name, count in sorted(turn.blows, key=lambda blow: -blow[1])
    ]


def causes(turn: TurnReport) -> Listing:
    """Its sources, less the Power that was not aimed at the foe."""
    parts = sources(turn)
    if spent := spent_on_relics(turn):
        parts.append(Text("breaking Relics\u00a0−{count}", count=spent))
    elif (spent := _not_aimed(turn)) > 0:
        parts.append(Text("Power not used to attack\u00a0−{count}", count=spent))
    return Listing(parts, "commas")


def spent_on_relics(turn: TurnReport) -> int:
    """0 unless the figures show that Power, and not a card's effect, broke them all."""
    defence = sum(card.defence or 0 for card in turn.broken)
    return defence if defence == _not_aimed(turn) else 0


def _not_aimed(turn: TurnReport) -> int:
    return sum(count for _, count in turn.blows) - turn.damage - turn.blocked


def _deeds(turn: TurnReport, reader: Seat | None) -> Iterator[Text]:
    damage = nouns.damage(turn.damage)
    if turn.blocked:
        yield Text("dealt {damage} ({blocked} more stopped by Armor)", damage=damage, blocked=turn.blocked)
    elif turn.damage:
        yield Text("dealt {damage}", damage=damage)
    if turn.restored:
        yield Text("restored {health}", health=nouns.health(turn.restored))
    if turn.links:
        yield Plural("made {count} Horde link", "made {count} Horde links", turn.links)
    if turn.gained:
        yield Text("gained {cards}", cards=_tallied(turn.gained))
    if turn.destroyed:
        yield Text("destroyed {cards} for good", cards=_tallied(turn.destroyed))
    if turn.broken and reader == 1 - turn.seat:
        yield Text("broke your {cards}", cards=_tallied(turn.broken))
    elif turn.broken:
        yield Text("broke {foe}'s {cards}", foe=WHO[1 - turn.seat], cards=_tallied(turn.broken))


def _tallied(faces: Iterable[CardFace]) -> Listing:
    return nouns.tallied([face.name for face in faces])
