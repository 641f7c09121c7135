"""Carrying out a skill, step by step, stopping wherever someone must decide."""

from typing import cast

from rules.game import Event, Move, Seat
from rules.lam2 import reactions
from rules.lam2.cards.compiled import Cards
from rules.lam2.cards.steps import FIRST_REACTION_PLACE, Skill, Step
from rules.lam2.moving import lay, lift, move_card, move_claimed
from rules.lam2.state import EVERYONE, Claim, Pending, State, Waiting
from rules.lam2.targets import (
    DECLINE,
    DONE,
    USE,
    Spot,
    card_at,
    keepable,
    offered_spot,
    options,
    others,
    pile,
    player_named,
    spots,
    touched,
)
from rules.lam2.text import events as say


class Resolver:
    def __init__(self, cards: Cards, rift: bool) -> None:
        self.cards = cards
        self.rift = rift

    def start(self, state: State, seat: Seat, kind: int, skill: Skill | None = None, same: Seat | None = None) -> None:
        """Without `skill`, the one that the card has when it is played."""
        skill = skill or self.cards.skills[kind]
        state.may_decline, state.same = skill.optional, same
        if skill.choose_one:
            state.pending.append(Pending(kind, seat))
            return
        for step in reversed(skill.written):
            state.pending.append(Pending(kind, seat, step.place, step.effect.who == "you"))
            if step.names in ("next", "previous"):
                (state.same,) = others(state, seat, step.names)

    def goes_on(self, state: State, events: list[Event]) -> bool:
        """There is an effect to carry out: of the skill in play or, once that is over, of the next reaction."""
        while not (state.pending and state.deck):
            if state.active is not None:
                self.part_alter_egos(state, state.active, events)
            state.active, state.may_decline, state.same, state.reactor = None, False, None, None
            if not (state.waiting and state.deck):
                return False
            self._react(state, state.waiting.pop(0), events)
        return True

    def advance(self, state: State, events: list[Event]) -> tuple[Move, ...]:
        """Do all that is forced. Return the moves of the next decision, or none when there is no more to do."""
        while self.goes_on(state, events):
            pending = state.pending[-1]
            moves = self.question(state, pending)
            if not moves:
                state.pending.pop()
                if not pending.done:
                    self._report_nothing(pending, events)
            elif len(moves) > 1 or (moves[0] != USE and self._is_secret(pending)):
                return moves
            else:
                self.answer(state, moves[0], events)
        return ()

    def question(self, state: State, pending: Pending) -> tuple[Move, ...]:
        moves = options(self.cards, state, pending)
        if moves and state.may_decline:
            return (DECLINE,) if moves == (DONE,) and len(state.pending) == 1 else (*moves, DECLINE)
        return moves

    def answer(self, state: State, move: Move, events: list[Event]) -> None:
        pending, word = state.pending.pop(), move[0]
        state.may_decline = False
        if word == "decline":
            state.pending.clear()
            events.append(Event("decline", say.declined(pending.seat)))
        elif word == "option":
            step = self.cards.skills[pending.kind].steps[int(move[1])]
            state.pending.append(pending._replace(effect=step.place, assigned=step.effect.who == "you"))
        elif word != "done":
            self._carry_out(state, pending, move, events)
        elif not pending.done:
            events.append(Event("no-target", say.had_no_card(pending.seat)))

    def part_alter_egos(self, state: State, card: int, events: list[Event]) -> None:
        """Without a rift, a card and its alter ego that meet on the table are both discarded."""
        egos = self.cards.alter_egos[card]
        if self.rift or not egos:
            return
        table = state.neighborhoods
        met = [(owner, other) for owner, held in enumerate(table) for other in held if other == card or other in egos]
        if len(met) > 1 and any(other == card for _, other in met):
            for owner, other in met:
                table[owner].remove(other)
                state.discards.append(other)
                reactions.call_off(state, other)
            owners = tuple(sorted({owner for owner, _ in met if owner != state.actor}))
            events.append(Event("meeting", say.met(self.cards.names[other] for _, other in met), touches=owners))
            for owner, other in met:
                reactions.set_off(self.cards, state, "discard", owner, other, events)

    def _react(self, state: State, reaction: Waiting, events: list[Event]) -> None:
        """One that can do nothing is passed over in silence, since it may come up every turn."""
        card, seat, same = reaction
        state.active, state.reactor = card, seat
        self.start(state, seat, self.cards.kinds[card], self.cards.watches[card].skill, same)
        if any(options(self.cards, state, pending) for pending in state.pending):
            touches = tuple(sorted(each for each in {seat, same} if each is not None and each != state.actor))
            events.append(Event("react", say.reacted(seat, self.cards.names[card]), None, touches))
        else:
            state.pending.clear()

    def _report_nothing(self, pending: Pending, events: list[Event]) -> None:
        name, skill = self.cards.faces[pending.kind].name, self.cards.skills[pending.kind]
        reacting = (pending.effect or 0) >= FIRST_REACTION_PLACE
        if pending.assigned and self.cards.step(pending).effect.who != "you":
            text = say.had_nothing_to_do(pending.seat, name)
        else:
            text = say.had_no_effect(name, not reacting and (len(skill.written) == 1 or skill.choose_one))
        events.append(Event("no-target", text))

    def _is_secret(self, pending: Pending) -> bool:
        step = self.cards.step(pending)
        return step.secret and pending.assigned and not (step.needs_other and pending.other is None)

    def _carry_out(self, state: State, pending: Pending, move: Move, events: list[Event]) -> None:
        step = self.cards.step(pending)
        if step.names and (named := player_named(step, pending, move)) is not None:
            state.same = named
        if pending.together and not pending.assigned:
            for card in move_claimed(self.cards, state, step, pending, events):
                self.part_alter_egos(state, card, events)
        elif not pending.assigned:
            _assign(state, step, pending, move)
        elif move[0] == "player":
            state.pending.append(pending._replace(other=int(move[1])))
        elif step.look and not pending.looked:
            self._show(state, step, pending, step.look, events)
            state.pending.append(pending._replace(looked=True))
        elif step.all_but:
            self._keep(state, step, pending, move, events)
        elif step.destination:
            self._move(state, step, pending, move, events)
        elif step.verb == "swap":
            self._swap(state, step, pending, cast(Spot, move), events)
        elif step.verb == "copy":
            self._copy(state, step, pending, cast(Spot, move), events)
        elif step.verb in ("peek", "reveal"):
            self._show(state, step, pending, step.count, events)
        else:
            events.append(_change_play(state, step, pending))

    def _move(self, state: State, step: Step, pending: Pending, move: Move, events: list[Event]) -> None:
        if step.automatic:
            found = spots(state, step, pending, pending.other)
            if not found:
                return
            by_chance = len(found) > 1 and (step.effect.random or (step.source == "other-hand" and not step.look))
            spot = found[state.chance.below(len(found)) if by_chance else 0]
        else:
            spot = cast(Spot, move)
        if step.names == "owner":
            state.same = spot[1]
        if pending.together:
            assert pending.other is not None
            state.claims.append(Claim(pending.seat, pending.other, spot[0], spot[2]))
        else:
            self.part_alter_egos(state, move_card(self.cards, state, step, pending, spot, events), events)
        if pending.done + 1 < step.count:
            state.pending.append(pending._replace(done=pending.done + 1))

    def _keep(self, state: State, step: Step, pending: Pending, move: Move, events: list[Event]) -> None:
        """Choose a card to stay. Once enough do, the rest go."""
        if move != USE:
            pending = pending._replace(kept=(*pending.kept, cast(Spot, move)[1:]))
        found, room = keepable(state, step, pending)
        if room > 0:
            state.pending.append(pending)
            return
        for zone, owner, card in [(*spot[:2], card_at(state, spot)) for spot in found]:
            move_card(self.cards, state, step, pending, (zone, owner, pile(state, zone, owner).index(card)), events)

    def _swap(self, state: State, step: Step, pending: Pending, spot: Spot, events: list[Event]) -> None:
        if step.awaits_offer(pending):
            state.pending.append(pending._replace(offered=spot[2]))
            return
        cards, seat, (zone, owner, _) = self.cards, pending.seat, spot
        given, taken = lift(cards, state, seat, offered_spot(state, step, pending)), lift(cards, state, seat, spot)
        lay(cards, state, seat, seat, taken)
        (state.neighborhoods[owner] if zone == "table" else state.discards).append(given)
        touches = touched(state, step, pending, seat, owner if zone == "table" else seat)
        events.append(
            Event("swap", say.swapped(seat, cards.names[given], cards.names[taken], zone, owner), None, touches)
        )
        self.part_alter_egos(state, taken, events)

    def _copy(self, state: State, step: Step, pending: Pending, spot: Spot, events: list[Event]) -> None:
        card, (zone, owner, _) = card_at(state, spot), spot
        touches = touched(state, step, pending, owner) if zone == "table" else ()
        events.append(Event("copy", say.copied(pending.seat, self.cards.names[card]), None, touches))
        self.start(state, pending.seat, self.cards.kinds[card])

    def _show(self, state: State, step: Step, pending: Pending, depth: int, events: list[Event]) -> None:
        seat, in_deck = pending.seat, step.source == "deck"
        owner = seat if pending.other is None else pending.other
        touches = () if in_deck else touched(state, step, pending, owner)
        if step.source == "faction":
            state.unmasked[owner] |= 1 << seat
            side = self.cards.factions[state.factions[owner]].side
            events.append(Event("peek", say.looked_at_faction(seat, owner), None, touches))
            events.append(Event("peek", say.saw_faction(seat, owner, side), seat, touches))
            return
        shown = state.deck[: -depth - 1 : -1] if in_deck else state.hands[owner]
        for card in shown:
            state.seen[card] |= EVERYONE if step.verb == "reveal" else 1 << seat
        names = [self.cards.names[card] for card in shown]
        if step.verb == "reveal":
            text = say.showed_deck(seat, names) if in_deck else say.showed_hand(seat, names)
            events.append(Event("reveal", text, None, touches))
        else:
            text = say.looked_at_deck(seat, len(shown)) if in_deck else say.looked_at_hand(seat, owner)
            events += (Event("peek", text, None, touches), Event("peek", say.saw(seat, names), seat, touches))


def _assign(state: State, step: Step, pending: Pending, move: Move) -> None:
    """Hand an effect to those who carry it out."""
    seats = [int(move[1])] if move[0] == "player" else others(state, pending.seat, step.effect.who)
    if step.effect.who == "everyone":
        seats.insert(0, pending.seat)
    if step.together:
        state.pending.append(pending._replace(together=True))
    state.pending += [
        Pending(pending.kind, seat, pending.effect, True, together=step.together) for seat in reversed(seats)
    ]


def _change_play(state: State, step: Step, pending: Pending) -> Event:
    """Carry out a verb that picks no card."""
    seat, other, hands = pending.seat, pending.other, state.hands
    if step.verb == "again":
        state.extra_turns += 1
        return Event("again", say.gained_turn(seat))
    if step.verb == "shuffle":
        state.chance.shuffle(state.deck)
        for card in state.deck:
            state.seen[card] = 0
        return Event("shuffle", say.shuffled(seat))
    assert other is not None
    if step.verb == "skip":
        state.skips[other] += 1
        return Event("skip", say.made_miss_turn(seat, other), None, touched(state, step, pending, other))
    hands[seat], hands[other] = hands[other], hands[seat]
    for card in hands[seat] + hands[other]:
        state.seen[card] |= 1 << seat | 1 << other
    return Event("swap-hands", say.swapped_hands(seat, other), None, touched(state, step, pending, seat, other))
