"""Positions built from plain cards, so that tests of the rules do not depend on how the house decks are tuned."""

from random import Random

from rules.computer.tactics import tactics_for
from rules.terrors import GAME
from rules.terrors.cards.pack import TerrorsPack
from rules.terrors.state import FIRST_TURN, Played
from rules.terrors.text.moves import describe

HOUSE = GAME()
HOUSE_HAVENS = GAME(GAME.options_type(havens=True))
END, ALL, SKIP, ABBEY = ("end",), ("all",), ("skip",), ("abbey",)
PARK, CEMETERY, WHITECHAPEL, TOWER = range(4)


def monster(name, faction="beast", cost=2, **fields):
    return {"name": name, "faction": faction, "cost": cost, "copies": 5, "play": {"power": 2}, **fields}


def relic(name, use, **fields):
    return {"name": name, "cost": 3, "defence": 4, "use": use, **fields}


def overlord(name, **fields):
    influence = [{"name": f"{name} {number}", "play": {"coin": 1}} for number in range(4)]
    return {"name": name, "faction": "beast", "influence": influence, **fields}


MONSTERS = [
    monster("Wolf", left="beast", right="beast", horde={"power": 1}),
    monster("Hound", left="beast", right="undead", horde={"coin": 1}),
    monster("Ghoul", "undead", left="undead", horde={"armor": 1}),
    monster("Thief", "mortal", right="beast", horde={"coin": 3}),
    monster("Shade", "spirit", cost=5),
    monster("Haunter", "undead", play={"haunt": 1}),
]
RELICS = [
    relic("Cane", {"power": 1}, copies=4, faction="beast"),
    relic("Lamp", {"draw": 1}),
    relic("Mask", {"choose": [{"coin": 1}, {"power": 1}]}),
]
ELDER = overlord("Elder", abilities=[{"name": "Grasp", "use": {"choose": [{"power": 1}, {"coin": 1}]}}])
REPTILE = overlord(
    "Reptile",
    trigger={"terror": 1},
    abilities=[
        {"name": "Bite", "price": {"terror": 1}, "uses": 3, "use": {"power": 2}},
        {"name": "Feast", "price": {"terror": 2}, "use": {"coin": 3}},
    ],
)


def base_data(**fields):
    house = GAME.house_pack("base").model_dump(include={"starters", "acolytes"})
    header = {"game": "terrors", "name": "Test", "replaces": "base"}
    return {**header, **house, "overlords": [ELDER], "monsters": MONSTERS, "relics": RELICS, **fields}


def tomb_data(**fields):
    house = GAME.house_pack("reptile-tomb").model_dump(include={"havens"})
    return {"game": "terrors", "name": "Test", "replaces": "reptile-tomb", **house, "overlords": [REPTILE], **fields}


def game_of(base, tomb, havens=False):
    packs = {"base": TerrorsPack.model_validate(base), "reptile-tomb": TerrorsPack.model_validate(tomb)}
    return GAME(GAME.options_type(havens=havens), packs)


def begun(game, overlords=(0, 1), seed=1, first=0):
    """The state as the first turn starts."""
    state, _ = game.setup(2, seed, first)
    game.apply(state, first, ("overlord", overlords[0]))
    game.apply(state, 1 - first, ("overlord", overlords[1]))
    for seat in (0, 1):
        game.apply(state, seat, ("influence", 0, 1))
    return state


def sensible_game(game, seed):
    """Each state of a game between `normal` players, before the seat moves."""
    (state, _), rng = game.setup(2, seed), Random(seed)
    while actors := game.actors(state):
        yield state, actors[0]
        game.apply(state, actors[0], tactics_for(game).playout_move(state, actors[0], rng))


class Scene:
    """Seat 0 is to play, as Reptile unless `elder`, with an empty hand and ten Cultists to draw.

    `effect` becomes a monster called Subject. Other keywords set the side's numbers, or its piles by card names.
    """

    def __init__(self, effect=None, *, havens=False, elder=False, monsters=(), relic_cards=(), tomb=None, **mine):
        subject = [monster("Subject", play=effect, left="beast", right="beast")] if effect else []
        base = base_data(monsters=[*MONSTERS, *subject, *monsters], relics=[*RELICS, *relic_cards])
        self.game = game_of(base, tomb or tomb_data(), havens)
        self.state = begun(self.game, (0, 1) if elder else (1, 0))
        self.me, self.foe = self.state.sides
        self.state.havens.sort()
        self.street("Wolf", "Ghoul", "Thief", "Shade", "Hound")
        for side in self.state.sides:
            self.set(side, hand=[], deck=["Cultist"] * 10, terror=0)
        self.set(self.me, **mine)

    def ids(self, names):
        """Copies of a Relic are different cards."""
        found = []
        for name in names:
            copies = [card for card, other in enumerate(self.game.cards.names) if other == name]
            found.append(next((card for card in copies if card not in found), copies[0]))
        return found

    def names(self, cards):
        return [self.game.cards.names[getattr(card, "card", card)] if card != -1 else None for card in cards]

    def set(self, side, **values):
        for field, value in values.items():
            value = self.ids(value) if isinstance(value, list) else value
            setattr(side, field, [Played(card) for card in value] if field == "play" else value)
        side.hand.sort()

    def street(self, *names):
        self.state.street = self.ids(names)

    def round(self, number):
        self.state.turn = FIRST_TURN + 2 * (number - 1)

    @property
    def moves(self):
        return list(self.game.legal_moves(self.state, self.state.active))

    @property
    def view(self):
        return self.game.view(self.state, self.state.active)

    def offered(self, verb):
        return [move for move in self.moves if move[0] == verb]

    def do(self, *moves):
        self.events = [event for move in moves for event in self.game.apply(self.state, self.state.active, move)]
        return self

    def play(self, name="Subject"):
        side = self.state.sides[self.state.active]
        if name not in self.names(side.hand):
            side.hand = sorted(side.hand + self.ids([name]))
        return self.do(("play", self.names(side.hand).index(name)))

    def picks(self):
        """The cards that the pending decision offers, by name."""
        return {describe(self.view, move).card.name: move for move in self.offered("pick")}

    def pick(self, name):
        return self.do(self.picks()[name])
