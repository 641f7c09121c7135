"""A whole state that fits a view, with hands, Influence choices and the order of piles made up."""

from collections.abc import Iterable
from random import Random

from rules.chance import Chance
from rules.terrors.cards.faces import CardFace
from rules.terrors.state import EMPTY, Played, Side, State, Tally
from rules.terrors.view import SideView, TurnReport, View


def guess(view: View, rng: Random) -> State:
    books = view.books
    return State(
        chance=Chance(rng.getrandbits(64)),
        first=view.first,
        active=view.active,
        sides=[_side(view, side, seat == view.seat, rng) for seat, side in enumerate(view.sides)],
        market=_shuffled(books.market, rng),
        street=[slot.card.id if slot.card else EMPTY for slot in view.street],
        acolytes=_shuffled(books.acolytes, rng),
        havens=list(books.havens),
        phase=view.phase,
        turn=books.turn,
        destroyed=_ids(view.destroyed),
        pending=list(books.pending),
        uses=list(view.uses),
        used_relics=list(books.used_relics),
        triggers=books.triggers,
        discount=view.discount,
        delivery=view.delivery,
        this_turn=_tally(view.this_turn) if view.this_turn else Tally(),
        last_turn=_tally(view.last_turn) if view.last_turn else None,
    )


def _ids(faces: Iterable[CardFace]) -> list[int]:
    return [face.id for face in faces]


def _shuffled(cards: Iterable[int], rng: Random) -> list[int]:
    return sorted(cards, key=lambda _: rng.random())


def _side(view: View, seen: SideView, own: bool, rng: Random) -> Side:
    side = Side(
        overlord=seen.overlord.id if seen.overlord else EMPTY,
        health=seen.health,
        armor=seen.armor,
        terror=seen.terror,
        power=seen.power,
        coin=seen.coin,
        must_discard=seen.must_discard,
        known=len(seen.deck_top),
        discard=_ids(seen.discard),
        relics=[relic.card.id for relic in seen.relics],
        play=[Played(p.card.id, p.haunting, p.returned, p.waiting, p.fired, p.doomed) for p in seen.play],
        hordes=[list(horde) for horde in seen.hordes],
    )
    if own:
        side.influence, side.secret = _ids(view.influence), list(view.books.secret)
        side.hand, hidden = _ids(view.hand), _ids(view.deck)
    else:
        if seen.overlord and seen.ready:
            around = {*_ids(seen.unseen), *side.discard, *_ids(view.destroyed), *(each.card for each in side.play)}
            offered = _ids(seen.overlord.influence)
            shown = [card for card in offered if card in around]
            side.secret = rng.sample([card for card in offered if card not in around], 2 - len(shown))
            side.influence = shown + side.secret
        hidden = _ids(seen.unseen) + (side.secret if view.round else [])
    top = _ids(seen.deck_top)
    for card in top:
        hidden.remove(card)
    hidden = _shuffled(hidden, rng)
    if not own:
        side.hand, hidden = sorted(hidden[: seen.hand_size]), hidden[seen.hand_size :]
    side.deck = hidden + top
    return side


def _tally(report: TurnReport) -> Tally:
    played, gained, destroyed, broken = map(_ids, (report.played, report.gained, report.destroyed, report.broken))
    figures = report.links, report.damage, report.blocked, report.restored
    return Tally(played, gained, destroyed, broken, *figures, dict(report.blows), report.healers)
