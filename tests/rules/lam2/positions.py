"""Positions set out by card name."""

from functools import cache

import pytest

from rules.game import Refusal
from rules.lam2 import GAME, Lam2Options
from rules.lam2.cards.pack import Lam2Pack
from rules.lam2.state import EVERYONE
from rules.lam2.targets import card_at
from rules.lam2.turns import TURN_MOVES
from rules.text import CardName, Listing, Text

HERO, MONSTER = 0, 3
"""Faction cards: three of each side, in this order."""

PLAIN_CARDS = [
    {"name": "Maid", "side": "hero", "copies": 6},
    {"name": "Knight", "side": "hero", "icons": 2, "copies": 4},
    {"name": "Rat", "side": "monster", "copies": 6},
    {"name": "Ghoul", "side": "monster", "icons": 2, "copies": 4, "tags": ["undead"]},
    {"name": "Widow", "side": "neutral", "copies": 4},
    {"name": "Statue", "side": "hero", "protected": True},
    {"name": "Thief", "side": "monster", "skill": [{"do": "steal"}]},
    {"name": "Parrot", "side": "hero", "skill": [{"do": "copy"}]},
    {"name": "Patron", "side": "hero", "copies": 2},
    {"name": "Muse", "side": "monster"},
]


@cache
def house(deck="sherlock-in-hell", **options):
    return GAME(Lam2Options(deck=deck, **options))


def pack_data(*cards, **fields):
    factions = [{"side": side, "bonus": ["Patron", "Muse"]} for side in ["hero"] * 3 + ["monster"] * 3]
    heading = {"game": "lam2", "name": "Plain", "replaces": "sherlock-in-hell"}
    return heading | {"factions": factions, "cards": [*PLAIN_CARDS, *cards]} | fields


def plain(*effects, games=1, **fields):
    """A game of plain cards and one called Star, a hero with this skill."""
    pack = Lam2Pack.model_validate(pack_data({"name": "Star", "side": "hero", "skill": effects, **fields}))
    return GAME(Lam2Options(games=games), {pack.replaces: pack})


def census(state):
    return sorted(card for pile in (state.deck, state.discards, *state.hands, *state.neighborhoods) for card in pile)


def cards_in(text):
    if isinstance(text, CardName):
        return {text.name}
    parts = text.arguments.values() if isinstance(text, Text) else text.items if isinstance(text, Listing) else ()
    return set().union(*map(cards_in, parts))


def refusal(game, state, seat, move):
    with pytest.raises(Refusal) as caught:
        game.apply(state, seat, move)
    return caught.value.reason


class Position:
    """Seat 0 is to move. Piles are comma-separated names; `top` tops the deck, and `deck` is all of it."""

    def __init__(self, game, hands=(), table=(), discards="", top="", deck=None, factions=(HERO, MONSTER), seed=1):
        self.game, self.events = game, []
        players = len(factions)
        self.state = state = game.setup(players, seed, first=0)[0]
        spare = census(state)

        def take(names, known_to):
            cards = []
            for name in filter(None, names.split(", ")):
                cards.append(next(card for card in spare if game.cards.names[card] == name))
                spare.remove(cards[-1])
                state.seen[cards[-1]] = known_to
            return cards

        state.seen = [0] * len(spare)
        state.factions = list(factions)
        state.hands = [take(names, 1 << seat) for seat, names in enumerate([*hands, *[""] * players][:players])]
        state.neighborhoods = [take(names, EVERYONE) for names in [*table, *[""] * players][:players]]
        state.discards = take(discards, EVERYONE)
        state.deck = take(deck or top, 0)[::-1]
        if deck is None:
            state.deck[:0] = spare
        else:
            for card in spare:
                state.seen[card] = EVERYONE
        state.moves = TURN_MOVES[len(state.hands[0])]

    def view(self, seat=0):
        return self.game.view(self.state, seat)

    def choices(self):
        """The legal moves, with a card's name for its place: "play Maid", "draw", "player 1", or "Rat" as a target."""
        return [self._spelled(move) for move in self.state.moves]

    def _spelled(self, move):
        names, state = self.game.cards.names, self.state
        if move[0] == "play":
            return f"play {names[state.hands[state.actor][move[1]]]}"
        return names[card_at(state, move)] if len(move) == 3 else " ".join(map(str, move))

    def do(self, *choices):
        """Make these moves, each for whoever is to act."""
        for choice in choices:
            assert choice in self.choices()
            self.events += self.game.apply(self.state, self.state.actor, self.state.moves[self.choices().index(choice)])
        return self

    def log(self, seat=None):
        return [event for event in self.events if event.to in (None, seat)]

    def kinds(self, seat=None):
        return [event.kind for event in self.log(seat)]

    def named(self, seat=None):
        """The cards that the log names to a seat."""
        return {name for event in self.log(seat) for name in cards_in(event.text)}

    def names(self, cards):
        return ", ".join(self.game.cards.names[card] for card in cards)

    def known(self, viewer, owner):
        return ", ".join(face.name for face in self.view(viewer).players[owner].known_hand)

    @property
    def table(self):
        return [self.names(held) for held in self.state.neighborhoods]

    @property
    def hands(self):
        return [self.names(held) for held in self.state.hands]

    @property
    def discards(self):
        return self.names(self.state.discards)

    @property
    def result(self):
        return self.view(None).results[-1]

    @property
    def scores(self):
        return [score.points for score in self.result.scores]
