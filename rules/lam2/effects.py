"""Carrying out a skill, step by step, stopping wherever someone must decide."""

from typing import cast

from rules.game import WHO, Event, Move, Seat
from rules.lam2.cards.compiled import Cards, Effect
from rules.lam2.moving import lay, lift, move_card, place_text
from rules.lam2.state import EVERYONE, State
from rules.lam2.targets import CHOOSE_ONE, DECLINE, DONE, USE, Spot, card_at, offered_spot, options, others, spots
from rules.lam2.view import Task

MOST_NAMES = 10
"""In one line of the log."""


class Skills:
    def __init__(self, cards: Cards, rift: bool) -> None:
        self.cards = cards
        self.rift = rift
        self._openings = tuple(self._opening(kind) for kind in range(len(cards.designs)))

    def start(self, state: State, seat: Seat, kind: int) -> None:
        state.tasks += [Task(kind, step, seat, assigned) for step, assigned in self._openings[kind]]
        state.may_decline = self.cards.designs[kind].optional

    def advance(self, state: State, events: list[Event]) -> tuple[Move, ...]:
        """Do all that is forced. Return the moves of the next decision, or none when the skill or the game is over."""
        tasks = state.tasks
        while tasks and state.deck:
            task = tasks[-1]
            moves = self.question(state, task)
            if not moves:
                tasks.pop()
                if not task.done:
                    self._report_nothing(task, events)
            elif len(moves) > 1 or (moves[0] != USE and self._is_secret(task)):
                return moves
            else:
                self.answer(state, moves[0], events)
        return ()

    def question(self, state: State, task: Task) -> tuple[Move, ...]:
        moves = options(self.cards, state, task)
        if moves and state.may_decline:
            return (DECLINE,) if moves == (DONE,) and len(state.tasks) == 1 else (*moves, DECLINE)
        return moves

    def answer(self, state: State, move: Move, events: list[Event]) -> None:
        task, word = state.tasks.pop(), move[0]
        state.may_decline = False
        if word == "decline":
            state.tasks.clear()
            events.append(Event("decline", f"{WHO[task.seat]} did not use the skill."))
        elif word == "option":
            step = int(move[1])
            state.tasks.append(task._replace(step=step, assigned=self.cards.skills[task.kind][step].step.who == "you"))
        elif word != "done":
            self._carry_out(state, task, move, events)
        elif not task.done:
            events.append(Event("no-target", f"{WHO[task.seat]} had no card to choose."))

    def part_alter_egos(self, state: State, card: int, events: list[Event]) -> None:
        """Without a rift, a card and its alter ego that meet on the table are both discarded."""
        egos = self.cards.alter_egos[card]
        if self.rift or not egos:
            return
        met = [(held, other) for held in state.neighborhoods for other in held if other == card or other in egos]
        if len(met) > 1 and any(other == card for _, other in met):
            for held, other in met:
                held.remove(other)
                state.discards.append(other)
            names = " and ".join(self.cards.names[other] for _, other in met)
            events.append(Event("meeting", f"{names} met, and were discarded."))

    def _opening(self, kind: int) -> tuple[tuple[int, bool], ...]:
        design = self.cards.designs[kind]
        if design.choose_one:
            return ((CHOOSE_ONE, False),)
        return tuple((index, step.who == "you") for index, step in enumerate(design.skill))[::-1]

    def _report_nothing(self, task: Task, events: list[Event]) -> None:
        design = self.cards.designs[task.kind]
        if task.assigned and design.skill[task.step].who != "you":
            events.append(Event("no-target", f"{WHO[task.seat]} had nothing to do for {design.name}."))
            return
        what = "The skill" if len(design.skill) == 1 or design.choose_one else "Part of the skill"
        events.append(Event("no-target", f"{what} of {design.name} had no effect."))

    def _is_secret(self, task: Task) -> bool:
        effect = self.cards.skills[task.kind][task.step]
        return effect.secret and task.assigned and not (effect.needs_other and task.other is None)

    def _carry_out(self, state: State, task: Task, move: Move, events: list[Event]) -> None:
        effect = self.cards.skills[task.kind][task.step]
        if not task.assigned:
            seats = [int(move[1])] if move[0] == "player" else others(state, task.seat, effect.step.who)
            if effect.step.who == "everyone":
                seats.insert(0, task.seat)
            state.tasks += [Task(task.kind, task.step, seat, True) for seat in reversed(seats)]
        elif move[0] == "player":
            state.tasks.append(task._replace(other=int(move[1])))
        elif effect.look and not task.looked:
            self._show(state, effect, task, effect.look, events)
            state.tasks.append(task._replace(looked=True))
        elif effect.destination:
            self._move(state, effect, task, move, events)
        elif effect.verb == "swap":
            self._swap(state, effect, task, cast(Spot, move), events)
        elif effect.verb == "copy":
            card = card_at(state, cast(Spot, move))
            events.append(Event("copy", f"{WHO[task.seat]} copied the skill of {self.cards.names[card]}."))
            self.start(state, task.seat, self.cards.kinds[card])
        elif effect.verb in ("peek", "reveal"):
            self._show(state, effect, task, effect.count, events)
        else:
            events.append(Event(effect.verb, f"{WHO[task.seat]} {_change_play(state, effect, task)}."))

    def _move(self, state: State, effect: Effect, task: Task, move: Move, events: list[Event]) -> None:
        if effect.automatic:
            found = spots(state, effect, task, task.other)
            if not found:
                return
            by_chance = len(found) > 1 and (effect.step.random or (effect.source == "other-hand" and not effect.look))
            spot = found[state.chance.below(len(found)) if by_chance else 0]
        else:
            spot = cast(Spot, move)
        card = move_card(self.cards, state, effect, task, spot, events)
        self.part_alter_egos(state, card, events)
        if task.done + 1 < effect.count:
            state.tasks.append(task._replace(done=task.done + 1))

    def _swap(self, state: State, effect: Effect, task: Task, spot: Spot, events: list[Event]) -> None:
        if effect.awaits_offer(task):
            state.tasks.append(task._replace(offered=spot[2]))
            return
        cards, seat, (zone, owner, _) = self.cards, task.seat, spot
        given, taken = lift(cards, state, seat, offered_spot(state, effect, task)), lift(cards, state, seat, spot)
        lay(cards, state, seat, seat, taken)
        (state.neighborhoods[owner] if zone == "table" else state.discards).append(given)
        text = f"swapped {cards.names[given]} for {cards.names[taken]} from {place_text(seat, zone, owner)}"
        events.append(Event("swap", f"{WHO[seat]} {text}."))
        self.part_alter_egos(state, taken, events)

    def _show(self, state: State, effect: Effect, task: Task, depth: int, events: list[Event]) -> None:
        seat, who = task.seat, WHO[task.seat]
        owner = seat if task.other is None else task.other
        if effect.source == "faction":
            state.unmasked[owner] |= 1 << seat
            faction = self.cards.factions[state.factions[owner]]
            events.append(Event("peek", f"{who} looked at {WHO[owner]}'s faction."))
            events.append(Event("peek", f"{who} saw that {WHO[owner]} is with the {faction.title}.", seat))
            return
        if effect.source == "deck":
            shown = state.deck[: -depth - 1 : -1]
            place = "the top card of the deck" if len(shown) == 1 else f"the top {len(shown)} cards of the deck"
        else:
            shown, place = state.hands[owner], place_text(seat, "hand", owner)
        for card in shown:
            state.seen[card] |= EVERYONE if effect.verb == "reveal" else 1 << seat
        names = ", ".join(self.cards.names[card] for card in shown[:MOST_NAMES])
        if len(shown) > MOST_NAMES:
            names += f" and {len(shown) - MOST_NAMES} more"
        if effect.verb == "reveal":
            events.append(Event("reveal", f"{who} showed {place}: {names}."))
        else:
            events += (Event("peek", f"{who} looked at {place}."), Event("peek", f"{who} saw {names}.", seat))


def _change_play(state: State, effect: Effect, task: Task) -> str:
    """Carry out a verb that picks no card, and say what was done."""
    if effect.verb == "again":
        state.extra_turns += 1
        return "gained another turn"
    if effect.verb == "shuffle":
        state.chance.shuffle(state.deck)
        for card in state.deck:
            state.seen[card] = 0
        return "shuffled the deck"
    seat, other, hands = task.seat, task.other, state.hands
    assert other is not None
    if effect.verb == "skip":
        state.skips[other] += 1
        return f"made {WHO[other]} miss a turn"
    hands[seat], hands[other] = hands[other], hands[seat]
    for card in hands[seat] + hands[other]:
        state.seen[card] |= 1 << seat | 1 << other
    return f"swapped hands with {WHO[other]}"
