"""The one filter between a state and what a seat may know of it."""

from collections.abc import Iterable, Iterator

from rules.game import Move, Outcome, Seat
from rules.terrors import actions, hordes
from rules.terrors.cards.compiled import Cards
from rules.terrors.cards.faces import ABBEY, CardFace
from rules.terrors.position import Position
from rules.terrors.state import EMPTY, MOST_TERROR, STALEMATE_ROUND, Side, State, Tally
from rules.terrors.text import prompts
from rules.terrors.view import Bookkeeping, Decision, PlayedView, RelicView, SideView, SlotView, TurnReport, View, Waste


def view(cards: Cards, state: State, seat: Seat | None, moves: tuple[Move, ...], outcome: Outcome | None) -> View:
    position = Position(cards, state)
    own = Side() if seat is None else state.sides[seat]
    return View(
        seat=seat,
        moves=moves,
        phase=state.phase,
        active=state.active,
        first=state.first,
        round=state.round,
        stalemate=state.round >= STALEMATE_ROUND,
        outcome=outcome,
        overlords=cards.overlord_faces,
        sides=tuple(_side(cards, state, side) for side in state.sides),
        hand=_faces(cards, own.hand),
        deck=_faces(cards, sorted(own.deck)),
        influence=_faces(cards, own.influence),
        havens=bool(state.havens),
        street=tuple(_slot(position, slot) for slot in range(len(state.street))),
        market_size=len(state.market),
        acolytes_left=len(state.acolytes),
        acolyte_cost=cards.acolyte_cost,
        acolyte_text=cards.acolyte_text,
        destroyed=_faces(cards, state.destroyed),
        uses=tuple(state.uses),
        discount=state.discount,
        next_hand=position.next_hand(),
        delivery=state.delivery,
        decision=_decision(position) if state.pending else None,
        this_turn=_report(cards, state.active, state.this_turn) if state.round else None,
        last_turn=_report(cards, 1 - state.active, state.last_turn) if state.last_turn else None,
        waste=tuple(_waste(position, moves)) if ("end",) in moves else (),
        bare_links=tuple(move for move in moves if move[0] == "horde" and not _has_bonus(position, move)),
        books=Bookkeeping(
            turn=state.turn,
            pending=tuple(state.pending),
            used_relics=tuple(state.used_relics),
            triggers=state.triggers,
            havens=tuple(state.havens),
            market=tuple(sorted(state.market)),
            acolytes=tuple(sorted(state.acolytes)),
            secret=tuple(own.secret),
        ),
    )


def _faces(cards: Cards, pile: Iterable[int]) -> tuple[CardFace, ...]:
    return tuple(map(cards.faces.__getitem__, pile))


def _side(cards: Cards, state: State, side: Side) -> SideView:
    return SideView(
        overlord=None if side.overlord == EMPTY else cards.overlord_faces[side.overlord],
        ready=bool(side.influence),
        health=side.health,
        armor=side.armor,
        terror=side.terror,
        power=side.power,
        coin=side.coin,
        must_discard=side.must_discard,
        relics=tuple(RelicView(cards.faces[card], card in state.used_relics) for card in side.relics),
        play=tuple(
            PlayedView(cards.faces[each.card], each.haunting, each.returned, each.waiting, each.fired, each.doomed)
            for each in side.play
        ),
        hordes=tuple(map(tuple, side.hordes)),
        hand_size=len(side.hand),
        deck_size=len(side.deck),
        discard=_faces(cards, side.discard),
        deck_top=_faces(cards, side.deck[len(side.deck) - side.known :]),
        unseen=_faces(cards, sorted(card for card in side.hand + side.deck if card not in side.secret)),
    )


def _slot(position: Position, slot: int) -> SlotView:
    card, havens = position.state.street[slot], position.state.havens
    haven = None if not havens else position.cards.haven_faces[havens[slot]] if slot < len(havens) else ABBEY
    if card == EMPTY:
        return SlotView(None, None, haven, False)
    rewarded = actions.rewarding_haven(position, slot) is not None
    return SlotView(position.cards.faces[card], actions.price(position, card), haven, rewarded)


def _decision(position: Position) -> Decision:
    path, left, _ = position.state.pending[-1]
    step = position.cards.steps[path]
    if step.verb == "sift":
        return prompts.sifting(step, position.cards.faces[position.me.deck[-1]])
    return prompts.decision(step, left)


def _report(cards: Cards, seat: Seat, tally: Tally) -> TurnReport:
    played, gained, destroyed, broken = (
        _faces(cards, pile) for pile in (tally.played, tally.gained, tally.destroyed, tally.broken)
    )
    figures = tally.links, tally.damage, tally.blocked, tally.restored
    return TurnReport(seat, played, gained, destroyed, broken, *figures, tuple(tally.blows.items()), tally.healers)


def _has_bonus(position: Position, link: Move) -> bool:
    return len(link) > 3 and hordes.has_bonus(position, int(link[3]))


def _waste(position: Position, moves: tuple[Move, ...]) -> Iterator[Waste]:
    me, foe, names = position.me, position.foe, position.cards.names
    if me.power >= foe.health + foe.armor:
        return
    verbs = {move[0] for move in moves}
    if "play" in verbs:
        yield prompts.unplayed(len(me.hand))
    if any(move[0] == "horde" and _has_bonus(position, move) for move in moves):
        yield prompts.unlinked()
    if unused := list(_unused(position, moves)):
        yield prompts.unused(unused)
    if verbs & {"buy", "acolyte"}:
        yield prompts.unspent(me.coin)
    if breakable := [names[foe.relics[int(move[1])]] for move in moves if move[0] == "break"]:
        yield prompts.unbroken(breakable)


def _unused(position: Position, moves: tuple[Move, ...]) -> Iterator[str]:
    """Keeping health, Power, a card or tokens is no waste, unless the tokens are at their limit."""
    for name, use, _ in (actions.activation(position, move) for move in moves if move[0] in ("ability", "relic")):
        price = use.price
        saves = price.health or price.power or price.destroy or price.destroy_this
        if not saves and (not price.terror or position.me.terror == MOST_TERROR):
            yield name
