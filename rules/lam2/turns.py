"""The course of a match: dealing, turns and endings."""

from functools import lru_cache

from rules.game import GAME_OVER, Event, Move, Seat
from rules.lam2 import reactions
from rules.lam2.effects import Resolver
from rules.lam2.moving import confuse_copies, lay
from rules.lam2.scoring import match_places, points, result, standing
from rules.lam2.state import EVERYONE, HAND_LIMIT, Finished, State
from rules.lam2.text import events as say

DRAW: Move = ("draw",)
TURN_MOVES: tuple[tuple[Move, ...], ...] = tuple(
    (*(("play", position) for position in range(held)), *[DRAW] * (held < HAND_LIMIT)) for held in range(HAND_LIMIT + 1)
)
"""By the size of the hand."""


@lru_cache(4096)
def _draw_events(seat: Seat, name: str) -> tuple[Event, Event]:
    return Event("draw", say.drew(seat, None)), Event("draw", say.drew(seat, name), seat)


@lru_cache(4096)
def _play_event(seat: Seat, name: str, spent: bool) -> Event:
    return Event("play", say.laid_again(seat, name) if spent else say.played(seat, name))


def moves_of_actor(resolver: Resolver, state: State) -> tuple[Move, ...]:
    """`State.moves` for a state that play did not lead to: one that was loaded or guessed."""
    if state.actor is None:
        return ()
    return resolver.question(state, state.pending[-1]) if state.pending else TURN_MOVES[len(state.hands[state.actor])]


class Turns:
    def __init__(self, resolver: Resolver, games: int) -> None:
        self.cards = resolver.cards
        self.games = games
        self.resolver = resolver

    def deal(self, state: State, events: list[Event]) -> None:
        cards, count, seats = self.cards, len(state.played), range(len(state.played))
        factions, state.deck = list(range(len(cards.factions))), list(range(len(cards.kinds)))
        state.chance.shuffle(factions)
        state.chance.shuffle(state.deck)
        state.factions = factions[:count]
        state.spent, state.seen = [False] * len(state.deck), [0] * len(state.deck)
        state.discards = [state.deck.pop()]
        state.seen[state.discards[0]] = EVERYONE
        state.hands, state.neighborhoods = [[] for _ in seats], [[] for _ in seats]
        state.unmasked = [1 << seat for seat in seats]
        state.earlier_turns += sum(state.turns_taken)
        state.leanings, state.turns_taken, state.skips = [0] * count, [0] * count, [0] * count
        state.extra_turns = 0
        starter = (state.first + len(state.finished)) % count
        # Those who never get a turn rank as if they had gone round once before the game.
        state.recency = [(seat - starter) % count - count for seat in seats]

        discard = cards.names[state.discards[0]]
        events.append(Event("deal", say.began(len(state.finished) + 1, self.games, discard, starter)))
        for seat in seats:
            faction, card = cards.factions[state.factions[seat]], self._draw(state, seat)
            events.append(Event("faction", say.joined(seat, faction.side, faction.bonus, cards.names[card]), seat))
        self._begin_turn(state, starter, events)

    def make(self, state: State, seat: Seat, move: Move) -> list[Event]:
        """`move` is legal."""
        events: list[Event] = []
        if move == DRAW:
            card = self._draw(state, seat)
            events += _draw_events(seat, self.cards.names[card])
            self._end_turn(state, events)
            return events

        before = list(map(list.copy, state.neighborhoods))
        if state.pending:
            self.resolver.answer(state, move, events)
        else:
            self.play(state, seat, int(move[1]), events)
        if self._resolve(state, before, events):
            state.turn += state.actor != seat
        else:
            self._end_turn(state, events)
        return events

    def _resolve(self, state: State, before: list[list[int]], events: list[Event]) -> bool:
        """Do all that is forced, and say whether the turn goes on. `before` is the table as the move found it."""
        moves = self.resolver.advance(state, events)
        if state.neighborhoods != before:
            self._tell_costs(state, state.actor, before, events)
        if moves:
            state.actor, state.moves = state.pending[-1].seat, moves
        elif state.starting and state.deck:
            state.starting, state.actor = False, state.current
            state.moves = TURN_MOVES[len(state.hands[state.current])]
        else:
            return False
        return True

    def _draw(self, state: State, seat: Seat) -> int:
        card = state.deck.pop()
        state.hands[seat].append(card)
        state.seen[card] |= 1 << seat
        return card

    def play(self, state: State, seat: Seat, position: int, events: list[Event]) -> None:
        cards, hand = self.cards, state.hands[seat]
        card = state.active = hand.pop(position)
        kind = cards.kinds[card]
        if hand and cards.copies[kind] > 1:
            confuse_copies(cards, state, hand, card)
        lay(cards, state, seat, seat, card)
        state.played[seat].append(kind)
        events.append(_play_event(seat, cards.names[card], state.spent[card]))
        reactions.set_off(cards, state, "play", seat, card, events)
        if cards.skills[kind].written and not state.spent[card]:
            state.spent[card] = True
            self.resolver.start(state, seat, kind)

    def _tell_costs(self, state: State, mover: Seat | None, before: list[list[int]], events: list[Event]) -> None:
        """Each in secret, since the figure would give a faction away."""
        for seat, held in enumerate(state.neighborhoods):
            if seat != mover and held != before[seat]:
                faction = state.factions[seat]
                change = points(self.cards, faction, held) - points(self.cards, faction, before[seat])
                events.append(Event("points", say.score_changed(seat, change), seat, (seat,)))

    def _end_turn(self, state: State, events: list[Event]) -> None:
        state.reactions = 0
        if not state.deck:
            self._end_game(state, events)
        elif state.extra_turns:
            state.extra_turns -= 1
            self._begin_turn(state, state.current, events)
        else:
            seat = (state.current + 1) % len(state.hands)
            while state.skips[seat]:
                state.skips[seat] -= 1
                events.append(Event("skip", say.missed_turn(seat), touches=() if seat == state.actor else (seat,)))
                seat = (seat + 1) % len(state.hands)
            self._begin_turn(state, seat, events)

    def _begin_turn(self, state: State, seat: Seat, events: list[Event]) -> None:
        state.turn += 1
        state.current = seat
        state.turns_taken[seat] += 1
        state.recency[seat] = state.turn
        if self.cards.watches:
            if reactions.turns_left(self.cards, state) == -1:
                events.append(Event("limit", say.REACTIONS_ARE_OVER))
            reactions.set_off(self.cards, state, "turn", seat, None, events)
        state.starting = bool(state.waiting)
        if not state.starting:
            state.actor, state.moves = seat, TURN_MOVES[len(state.hands[seat])]
        elif not self._resolve(state, list(map(list.copy, state.neighborhoods)), events):
            self._end_turn(state, events)

    def _end_game(self, state: State, events: list[Event]) -> None:
        cards = self.cards
        state.pending.clear()
        state.waiting.clear()
        state.starting = False
        kinds = tuple(tuple(cards.kinds[card] for card in held) for held in state.neighborhoods)
        state.finished.append(Finished(tuple(state.factions), kinds, tuple(state.recency)))
        game, number = result(cards, state.finished[-1]), len(state.finished)
        events.append(Event("end", say.DECK_RAN_OUT))
        for seat, score in enumerate(game.scores):
            touches = () if seat == state.actor else (seat,)
            events.append(Event("score", say.scored(seat, score.faction.side, score.points), None, touches))
        text = say.won_game(game.winner, number, self.games, game.tie_break)
        if number == self.games > 1:
            results = [result(cards, each) for each in state.finished]
            places, tie_break = match_places(results)
            winner = places.index(1)
            text = say.won_match(text, winner, standing(results, winner)[0], tie_break)
        events.append(Event(GAME_OVER, text))
        if number < self.games:
            self.deal(state, events)
        else:
            state.actor, state.moves, state.unmasked = None, (), [EVERYONE] * len(state.hands)
