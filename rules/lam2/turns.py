"""The course of a match: dealing, turns and endings."""

from rules.game import GAME_OVER, WHO, Event, Move, Seat
from rules.lam2.cards.compiled import Cards
from rules.lam2.effects import Skills
from rules.lam2.moving import confuse_copies, lay
from rules.lam2.scoring import match_places, result, standing
from rules.lam2.state import EVERYONE, HAND_LIMIT, Finished, State

DRAW: Move = ("draw",)
TURN_MOVES: tuple[tuple[Move, ...], ...] = tuple(
    (*(("play", position) for position in range(held)), *[DRAW] * (held < HAND_LIMIT)) for held in range(HAND_LIMIT + 1)
)
"""By the size of the hand."""
DREW = tuple(Event("draw", f"{who} drew a card.") for who in WHO)


class Turns:
    def __init__(self, cards: Cards, games: int, rift: bool) -> None:
        self.cards = cards
        self.games = games
        self.skills = Skills(cards, rift)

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

        title = f"Game {len(state.finished) + 1} of {self.games}" if self.games > 1 else "The game"
        opening = f"{title} began with {cards.names[state.discards[0]]} in the discards. {WHO[starter]} went first."
        events.append(Event("deal", opening))
        for seat in seats:
            faction, card = cards.factions[state.factions[seat]], self._draw(state, seat)
            bonus = f" (bonus: {' or '.join(faction.bonus)})" if faction.bonus else ""
            text = f"{WHO[seat]} joined the {faction.title}{bonus} and drew {cards.names[card]}."
            events.append(Event("faction", text, seat))
        self._begin_turn(state, starter)

    def make(self, state: State, seat: Seat, move: Move) -> list[Event]:
        """`move` is legal."""
        events: list[Event] = []
        if state.tasks:
            self.skills.answer(state, move, events)
        elif move == DRAW:
            card = self._draw(state, seat)
            events += (DREW[seat], Event("draw", f"{WHO[seat]} drew {self.cards.names[card]}.", seat))
        else:
            self._play(state, seat, int(move[1]), events)

        if state.tasks and (moves := self.skills.advance(state, events)):
            decider = state.tasks[-1].seat
            state.turn += decider != state.actor
            state.actor, state.moves = decider, moves
        else:
            self._end_turn(state, events)
        return events

    def _draw(self, state: State, seat: Seat) -> int:
        card = state.deck.pop()
        state.hands[seat].append(card)
        state.seen[card] |= 1 << seat
        return card

    def _play(self, state: State, seat: Seat, position: int, events: list[Event]) -> None:
        cards, hand = self.cards, state.hands[seat]
        card = state.active = hand.pop(position)
        kind = cards.kinds[card]
        if cards.copies[kind] > 1:
            confuse_copies(cards, state, hand, card)
        lay(cards, state, seat, seat, card)
        state.played[seat].append(kind)
        if state.spent[card]:
            events.append(Event("play", f"{WHO[seat]} laid {cards.names[card]} again, with no skill."))
            return
        events.append(Event("play", f"{WHO[seat]} played {cards.names[card]}."))
        if cards.skills[kind]:
            state.spent[card] = True
            self.skills.start(state, seat, kind)

    def _end_turn(self, state: State, events: list[Event]) -> None:
        if state.active is not None:
            self.skills.part_alter_egos(state, state.active, events)
        state.active, state.may_decline = None, False
        if not state.deck:
            self._end_game(state, events)
        elif state.extra_turns:
            state.extra_turns -= 1
            self._begin_turn(state, state.current)
        else:
            seat = (state.current + 1) % len(state.hands)
            while state.skips[seat]:
                state.skips[seat] -= 1
                events.append(Event("skip", f"{WHO[seat]} missed a turn."))
                seat = (seat + 1) % len(state.hands)
            self._begin_turn(state, seat)

    def _begin_turn(self, state: State, seat: Seat) -> None:
        state.turn += 1
        state.current = state.actor = seat
        state.turns_taken[seat] += 1
        state.recency[seat] = state.turn
        state.moves = TURN_MOVES[len(state.hands[seat])]

    def _end_game(self, state: State, events: list[Event]) -> None:
        cards = self.cards
        state.tasks.clear()
        kinds = tuple(tuple(cards.kinds[card] for card in held) for held in state.neighborhoods)
        state.finished.append(Finished(tuple(state.factions), kinds, tuple(state.recency)))
        game, number = result(cards, state.finished[-1]), len(state.finished)
        events.append(Event("end", "The last card left the deck."))
        for seat, score in enumerate(game.scores):
            events.append(Event("score", f"{WHO[seat]} was with the {score.faction.title} and scored {score.points}."))
        text = f"{WHO[game.winner]} won {f'game {number}' if self.games > 1 else 'the game'}"
        text += ", as the last of the tied players to take a turn." if game.tie_break else "."
        if number == self.games > 1:
            text += f" {self._match_text(state)}"
        events.append(Event(GAME_OVER, text))
        if number < self.games:
            self.deal(state, events)
        else:
            state.actor, state.moves, state.unmasked = None, (), [EVERYONE] * len(state.hands)

    def _match_text(self, state: State) -> str:
        results = [result(self.cards, game) for game in state.finished]
        places, tie_break = match_places(results)
        winner = places.index(1)
        text = f"{WHO[winner]} won the match with a total of {standing(results, winner)[0]}"
        return f"{text}, on {tie_break}." if tie_break else f"{text}."
