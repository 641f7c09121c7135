"""Positions set out by card name."""

from functools import cache

from rules.lam2 import GAME, Lam2Options
from rules.lam2.cards.pack import Lam2Pack
from rules.lam2.state import EVERYONE
from rules.lam2.text.moves import explain
from rules.lam2.turns import TURN_MOVES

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


def plain(*steps, games=1, **fields):
    """A game of plain cards and one called Star, a hero with this skill."""
    pack = Lam2Pack.model_validate(pack_data({"name": "Star", "side": "hero", "skill": steps, **fields}))
    return GAME(Lam2Options(games=games), {pack.replaces: pack})


def census(state):
    return sorted(card for pile in (state.deck, state.discards, *state.hands, *state.neighborhoods) for card in pile)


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
        view = self.view(self.state.actor)
        return [explain(view, move).label for move in view.moves]

    def do(self, *labels):
        """Make the moves with these labels, each for whoever is to act."""
        for label in labels:
            assert label in self.choices()
            self.events += self.game.apply(self.state, self.state.actor, self.state.moves[self.choices().index(label)])
        return self

    def log(self, seat=None):
        return " ".join(event.text for event in self.events if event.to in (None, seat))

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
