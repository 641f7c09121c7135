"""The one filter between a state and what a seat may know of it."""

from collections.abc import Iterable, Iterator

from rules.game import Move, Outcome, Seat
from rules.prose import listing
from rules.terrors import actions
from rules.terrors.cards.compiled import Box
from rules.terrors.cards.faces import ABBEY, CardFace
from rules.terrors.decisions import PICKERS, SIFT_OPTIONS
from rules.terrors.effects import has_effect
from rules.terrors.position import Turn
from rules.terrors.state import EMPTY, MOST_TERROR, STALEMATE_ROUND, Side, State, Tally
from rules.terrors.text.cards import tallied
from rules.terrors.view import Bookkeeping, Decision, PlayedView, RelicView, SideView, SlotView, TurnReport, View


def view(box: Box, state: State, seat: Seat | None, moves: tuple[Move, ...], outcome: Outcome | None) -> View:
    turn = Turn(box, state)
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
        overlords=box.overlord_faces,
        sides=tuple(_side(box, state, side) for side in state.sides),
        hand=_faces(box, own.hand),
        deck=_faces(box, sorted(own.deck)),
        influence=_faces(box, own.influence),
        havens=bool(state.havens),
        street=tuple(_slot(turn, slot) for slot in range(len(state.street))),
        market_size=len(state.market),
        acolytes_left=len(state.acolytes),
        acolyte_cost=box.acolyte_cost,
        acolyte_text=box.acolyte_text,
        destroyed=_faces(box, state.destroyed),
        uses=tuple(state.uses),
        discount=state.discount,
        delivery=state.delivery,
        decision=_decision(turn) if state.pending else None,
        this_turn=_report(box, state.active, state.this_turn) if state.round else None,
        last_turn=_report(box, 1 - state.active, state.last_turn) if state.last_turn else None,
        waste=tuple(_waste(turn, moves)) if ("end",) in moves else (),
        books=Bookkeeping(
            turn=state.turn,
            pending=tuple(state.pending),
            used_relics=tuple(state.used_relics),
            havens=tuple(state.havens),
            market=tuple(sorted(state.market)),
            acolytes=tuple(sorted(state.acolytes)),
            secret=tuple(own.secret),
        ),
    )


def _faces(box: Box, cards: Iterable[int]) -> tuple[CardFace, ...]:
    return tuple(map(box.faces.__getitem__, cards))


def _side(box: Box, state: State, side: Side) -> SideView:
    return SideView(
        overlord=None if side.overlord == EMPTY else box.overlord_faces[side.overlord],
        ready=bool(side.influence),
        health=side.health,
        armor=side.armor,
        terror=side.terror,
        power=side.power,
        coin=side.coin,
        must_discard=side.must_discard,
        relics=tuple(RelicView(box.faces[card], card in state.used_relics) for card in side.relics),
        play=tuple(
            PlayedView(box.faces[each.card], each.haunting, each.returned, each.waiting, each.fired, each.doomed)
            for each in side.play
        ),
        hordes=tuple(map(tuple, side.hordes)),
        hand_size=len(side.hand),
        deck_size=len(side.deck),
        discard=_faces(box, side.discard),
        deck_top=_faces(box, side.deck[len(side.deck) - side.known :]),
        unseen=_faces(box, sorted(card for card in side.hand + side.deck if card not in side.secret)),
    )


def _slot(turn: Turn, slot: int) -> SlotView:
    card, havens = turn.state.street[slot], turn.state.havens
    haven = None if not havens else turn.box.haven_faces[havens[slot]] if slot < len(havens) else ABBEY
    if card == EMPTY:
        return SlotView(None, None, haven, False)
    rewarded = actions.rewarding_haven(turn, slot) is not None
    return SlotView(turn.box.faces[card], actions.price(turn, card), haven, rewarded)


def _decision(turn: Turn) -> Decision:
    number, left, _ = turn.state.pending[-1]
    step = turn.box.steps[number]
    if step.verb == "sift":
        top = turn.box.faces[turn.me.deck[-1]]
        return Decision(step.owner, f"Your top card is {top.name} ({top.text}) What becomes of it?", "", SIFT_OPTIONS)
    if step.labels:
        return Decision(step.owner, "Pay the price?" if step.verb == "pay" else "Choose one.", "", step.labels)
    picker = PICKERS[step.verb]
    return Decision(step.owner, picker.prompt + (f" ({left} left)" if left > 1 else ""), picker.action, ())


def _report(box: Box, seat: Seat, tally: Tally) -> TurnReport:
    deeds = []
    if tally.damage or tally.blocked:
        deeds.append(
            f"dealt {tally.damage} damage" + (f" ({tally.blocked} more stopped by Armor)" * bool(tally.blocked))
        )
    if tally.restored:
        deeds.append(f"restored {tally.restored} health")
    if tally.links:
        deeds.append(f"made {tally.links} Horde link{'s' * (tally.links > 1)}")
    for verb, cards in (("gained", tally.gained), ("destroyed", tally.destroyed), ("broke the foe's", tally.broken)):
        if cards:
            deeds.append(f"{verb} {tallied(box.names[card] for card in cards)}")
    idle = f"played {tallied(box.names[card] for card in tally.played)}"
    played, gained, destroyed, broken = (
        _faces(box, cards) for cards in (tally.played, tally.gained, tally.destroyed, tally.broken)
    )
    text = "; ".join(deeds) or idle
    return TurnReport(
        seat, played, gained, destroyed, broken, tally.links, tally.damage, tally.blocked, tally.restored, text
    )


def _waste(turn: Turn, moves: tuple[Move, ...]) -> Iterator[str]:
    me, foe, box = turn.me, turn.foe, turn.box
    if me.power >= foe.health + foe.armor:
        return
    verbs = {move[0] for move in moves}
    if "play" in verbs:
        yield f"You have {len(me.hand)} unplayed card{'s' * (len(me.hand) > 1)}."
    if any(move[0] == "horde" and len(move) > 3 for move in moves):
        yield "You can still link a Horde."
    if unused := list(_unused(turn, moves)):
        yield f"You can still use {listing(unused)}."
    if verbs & {"buy", "acolyte"}:
        yield f"You can still buy a card with your {me.coin} Coin."
    if breakable := [box.names[foe.relics[int(move[1])]] for move in moves if move[0] == "break"]:
        yield f"You have the Power to destroy {listing(breakable, 'or')}."


def _unused(turn: Turn, moves: tuple[Move, ...]) -> Iterator[str]:
    """Keeping health, Power, a card or tokens is no waste, unless the tokens are at their limit."""
    for name, use, source in (actions.activation(turn, move) for move in moves if move[0] in ("ability", "relic")):
        price = use.price
        saves = price.health or price.power or price.destroy or price.destroy_this
        if not saves and (not price.terror or turn.me.terror == MOST_TERROR) and has_effect(turn, use.program, source):
            yield name
