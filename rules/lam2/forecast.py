"""What each move would do to the chooser's score, found by playing the skill out from their view alone."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations, product
from math import comb
from random import Random
from typing import NamedTuple

from rules.game import Move, Seat
from rules.lam2.cards.faces import CardFace
from rules.lam2.cards.steps import Step
from rules.lam2.cards.vocabulary import HIDDEN_ZONES
from rules.lam2.guessing import guess_state
from rules.lam2.reactions import MOST_REACTIONS
from rules.lam2.scoring import points
from rules.lam2.state import Pending, State
from rules.lam2.targets import DECLINE, DONE, Spot, card_at, keepable
from rules.lam2.turns import DRAW, Turns
from rules.lam2.view import View

MOST_STEPS = 8000
"""Shared among a view's moves. One that needs more than its share is unsure. Only an outlandish pack gets there."""


class Change(NamedTuple):
    """What a choice does to a rival's neighborhood before there is another to make."""

    seat: Seat
    lost: tuple[CardFace, ...]
    gained: tuple[CardFace, ...]


class Forecast(NamedTuple):
    points: int = 0
    """Gained by the end of the skill and its reactions, with the bonus, if the chooser goes on to choose best."""
    unsure: bool = False
    """Hidden cards, chance or another player may still change that."""
    at_best: bool = False
    """Other choices later in the skill would give less."""
    idle: bool = True
    """The skill would do nothing."""
    may_end_game: bool = False
    changes: tuple[Change, ...] = ()
    lost: tuple[CardFace, ...] = ()
    """What will have left the chooser's neighborhood, on the way to those points."""


def forecasts(turns: Turns, view: View) -> dict[Move, Forecast]:
    if view.seat is None or not view.moves:
        return {}
    state = guess_state(turns.resolver, view, Random(0))
    share = MOST_STEPS // len(view.moves)
    return {move: _Trial(turns, state, view.seat, share).forecast(move) for move in view.moves}


def _lays_cards(step: Step) -> bool:
    return step.destination.endswith("neighborhood") or step.verb in ("swap", "copy")


class _Trial:
    """It stops at the first step that the seat cannot foresee, so the made-up cards of a guess never count."""

    def __init__(self, turns: Turns, state: State, seat: Seat, steps: int) -> None:
        self.turns, self.cards, self.resolver = turns, turns.cards, turns.resolver
        self.start, self.seat = state, seat
        self.steps_left = steps
        self.watchers = self.cards.watchers["discard"] | self.cards.watchers["own-discard"]

    def forecast(self, move: Move) -> Forecast:
        found = self._first(move)
        return found._replace(unsure=True) if self.steps_left < 0 else found

    def _first(self, move: Move) -> Forecast:
        if move == DRAW:
            return Forecast(may_end_game=len(self.start.deck) == 1)
        state = self.start.copy()
        if not state.pending:
            self.turns.play(state, self.seat, int(move[1]), [])
            return self._best(state)
        if not self._can_foresee(state.pending[-1], move):
            return self._stop(state)
        self.resolver.answer(state, move, [])
        while state.pending and state.deck:
            moves = self.resolver.question(state, state.pending[-1])
            if len(moves) != 1 or not self._can_foresee(state.pending[-1], moves[0]):
                break
            self.resolver.answer(state, moves[0], [])
        changes = self._changes(state)
        return self._best(state)._replace(changes=changes)

    def _best(self, state: State) -> Forecast:
        while self.resolver.goes_on(state, []):
            if moves := self.resolver.question(state, state.pending[-1]):
                return self._best_of(
                    [self._after(state, move, len(moves) == 1) for move in self._worth_trying(state, moves)]
                )
            state.pending.pop()
        return Forecast(self._gain(state), may_end_game=not state.deck)

    def _worth_trying(self, state: State, moves: tuple[Move, ...]) -> Sequence[Move]:
        """The ways to spare a few of many cards are too many. If nothing follows, the best and the worst will do."""
        pending = state.pending[-1]
        if pending.effect is None or pending.seat != self.seat or not pending.assigned or moves[0][0] != "table":
            return moves
        step = self.cards.step(pending)
        if not step.all_but or len(state.pending) > 1 or state.waiting or self._watched(state):
            return moves
        found, room = keepable(state, step, pending)
        own = [spot for spot in found if spot[1] == self.seat]
        rivals = [spot for spot in found if spot[1] != self.seat]
        staying = [
            card for at, card in enumerate(state.neighborhoods[self.seat]) if ("table", self.seat, at) not in own
        ]
        sizes = range(max(0, room - len(rivals)), min(room, len(own)) + 1)
        if sum(comb(len(own), size) for size in sizes) > MOST_STEPS:
            return moves

        def worth(kept: tuple[Spot, ...]) -> int:
            return points(self.cards, state.factions[self.seat], [*staying, *(card_at(state, spot) for spot in kept)])

        ways = sorted((kept for size in sizes for kept in combinations(own, size)), key=worth)
        firsts: list[Move] = [kept[0] if kept else rivals[0] for kept in (ways[-1], ways[0])]
        return [*dict.fromkeys(firsts), *[DECLINE] * (DECLINE in moves)]

    def _after(self, state: State, move: Move, forced: bool) -> Forecast:
        pending = state.pending[-1]
        self.steps_left -= 1
        if self.steps_left < 0 or not self._can_foresee(pending, move, forced):
            return self._stop(state)
        acted = pending.assigned and move not in (DECLINE, DONE) and state.reactor is None
        held, state = state.neighborhoods[self.seat], state.copy()
        self.resolver.answer(state, move, [])
        after = state.neighborhoods[self.seat][:]
        ahead = self._best(state)
        if gone := [card for card in held if card not in after]:
            ahead = ahead._replace(lost=(*(self.cards.faces[self.cards.kinds[card]] for card in gone), *ahead.lost))
        return ahead._replace(idle=False) if acted else ahead

    @staticmethod
    def _best_of(found: list[Forecast]) -> Forecast:
        best = max(found, key=lambda each: (each.points, each.unsure))
        return best._replace(
            at_best=best.at_best or any(each.points < best.points for each in found),
            idle=all(each.idle for each in found),
            may_end_game=any(each.may_end_game for each in found),
        )

    def _can_foresee(self, pending: Pending, move: Move, forced: bool = False) -> bool:
        if pending.effect is None:
            return pending.seat == self.seat
        step = self.cards.step(pending)
        if pending.together and not pending.assigned:
            return step.source != "your-hand"
        if pending.seat != self.seat and not (forced and step.source not in HIDDEN_ZONES):
            return False
        if move in (DECLINE, DONE) or not pending.assigned:
            return True
        if step.effect.random or step.verb in ("swap-hands", "shuffle"):
            return False
        return pending.looked or step.source not in ("deck", "other-hand")

    def _stop(self, state: State) -> Forecast:
        left = [
            (pending, step)
            for pending in state.pending
            for step in (
                self.cards.skills[pending.kind].written if pending.effect is None else [self.cards.step(pending)]
            )
        ]
        left += self._steps_of([(each.card, each.seat) for each in state.waiting])
        unsure, from_deck = self._risks(left)
        if self.watchers and any(self._may_discard(step) for _, step in left):
            arrivals = any(_lays_cards(step) for _, step in left)
            chain_unsure, each_time = self._risks_of_discards(state, arrivals)
            unsure, from_deck = unsure or chain_unsure, from_deck + MOST_REACTIONS * each_time
        ending = from_deck >= len(state.deck)
        if not unsure and (played := state.active) is not None:
            state = state.copy()
            self.resolver.part_alter_egos(state, played, [])
        return Forecast(self._gain(state), unsure, idle=state.reactor is not None, may_end_game=ending)

    def _watched(self, state: State) -> bool:
        return any(not self.watchers.isdisjoint(held) for held in state.neighborhoods)

    def _risks(self, left: list[tuple[Pending, Step]]) -> tuple[bool, int]:
        """Whether these steps may change the score, and the most cards that they may take from the deck."""
        from_deck = sum(
            (step.count - pending.done) * (1 if pending.assigned else len(self.start.hands))
            for pending, step in left
            if step.source == "deck" and step.destination and not step.destination.startswith("deck")
        )
        return any(self._may_change_score(pending, step) for pending, step in left), from_deck

    def _risks_of_discards(self, state: State, arrivals: bool) -> tuple[bool, int]:
        """Of the reactions that may yet be set off. With `arrivals`, anyone may have any card by then."""
        if arrivals:
            return self._risks_of_any_watcher
        table = enumerate(state.neighborhoods)
        found = [(card, seat) for seat, held in table for card in held if card in self.watchers]
        steps = self._steps_of(found)
        return self._risks_of_any_watcher if any(_lays_cards(step) for _, step in steps) else self._risks(steps)

    @cached_property
    def _risks_of_any_watcher(self) -> tuple[bool, int]:
        return self._risks(self._steps_of(list(product(self.watchers, range(len(self.start.hands))))))

    def _steps_of(self, reacting: list[tuple[int, Seat]]) -> list[tuple[Pending, Step]]:
        return [
            (Pending(self.cards.kinds[card], seat, step.place, step.effect.who == "you"), step)
            for card, seat in reacting
            for step in self.cards.watches[card].skill.written
        ]

    def _may_discard(self, step: Step) -> bool:
        """From a neighborhood, which may set off reactions that are not yet waiting."""
        parting = not self.resolver.rift and any(self.cards.alter_egos)
        return parting or step.verb == "copy" or (step.verb == "discard" and "neighborhood" in step.source)

    def _may_change_score(self, pending: Pending, step: Step) -> bool:
        if step.verb in ("swap", "copy"):
            return True
        places = {step.source, step.destination}
        if not self.resolver.rift and any(self.cards.alter_egos) and step.destination.endswith("neighborhood"):
            return True
        ours = {"neighborhoods", "your-neighborhood"}
        theirs = {"neighborhoods", "other-neighborhoods", "other-neighborhood"}
        if not pending.assigned and step.effect.who != "you":
            # A rival's effect may be handed to us, and so may one for "that same player".
            aimed = pending.seat != self.seat or step.effect.who == "same" or pending.together
            return bool(places & (ours | theirs if step.effect.who == "everyone" or aimed else theirs))
        return bool(places & (ours if pending.seat == self.seat else theirs))

    def _gain(self, state: State) -> int:
        """A card that the seat has chosen to hand on counts as gone."""
        faction, held = state.factions[self.seat], state.neighborhoods[self.seat]
        if state.claims:
            claimed = {claim.spot for claim in state.claims}
            held = [card for at, card in enumerate(held) if ("table", self.seat, at) not in claimed]
        return points(self.cards, faction, held) - points(self.cards, faction, self.start.neighborhoods[self.seat])

    def _changes(self, state: State) -> tuple[Change, ...]:
        def missing(held: list[int], other: list[int]) -> tuple[CardFace, ...]:
            return tuple(self.cards.faces[self.cards.kinds[card]] for card in held if card not in other)

        return tuple(
            Change(seat, missing(before, now), missing(now, before))
            for seat, (before, now) in enumerate(zip(self.start.neighborhoods, state.neighborhoods, strict=True))
            if seat != self.seat and before != now
        )
