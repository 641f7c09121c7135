"""A table whose line-up and next alibis a test chooses."""

import pytest

from rules.game import TABLE, Refusal
from rules.sherlock import GAME
from rules.sherlock.cards import MORIARTY, SUSPECTS, Suspect

LINEUP = [
    Suspect("tiger", "library", "top hat"),
    Suspect("tiger", "garden", "monocle"),
    Suspect("tiger", "library", "monocle"),
    Suspect("elephant", "garden", "top hat"),
    Suspect("elephant", "library", "monocle"),
    Suspect("owl", "garden", "top hat"),
]
OWL = 5
ONLY_THE_OWL = ("tiger", "elephant")
NOBODY = ("library", "garden")
THREE_TIGERS = ("tiger", "tiger")
NO_MATCH = ("moustache", "moustache")
VARIANT = "accusing-alibis"


class Scene:
    def __init__(self, players=3, variant="classic", first=0, seed=1, begun=True, **options):
        self.game = GAME(GAME.options_type(variant=variant, **options))
        self.state, self.events = self.game.setup(players, seed, first)
        self.lay_out()
        if begun:
            self.wait()

    def lay_out(self, pile=21):
        others = [suspect for suspect in SUSPECTS if suspect not in LINEUP]
        self.state.lineup, self.state.pile, self.state.won = list(LINEUP), others[:pile], others[pile:]

    @property
    def view(self):
        return self.game.view(self.state, None)

    @property
    def timed(self):
        return self.game.timed_move(self.state)

    @property
    def verdict(self):
        return self.view.verdicts[-1]

    @property
    def outcome(self):
        return self.game.outcome(self.state)

    def play(self, seat, move):
        events = self.game.apply(self.state, seat, move)
        self.events += events
        return events

    def wait(self):
        return self.play(TABLE, self.timed.move)

    def flip(self, *alibis):
        for alibi in alibis:
            flipped = len(self.state.flips)
            self.wait()
            assert len(self.state.flips) == flipped + 1
            self.state.flips[-1] = self.state.flips[-1]._replace(alibi=alibi)
        return self

    def tap(self, seat, target):
        return self.play(seat, ("accuse", self.state.round, target))

    def accuse(self, seat, target):
        """A tap that nobody follows closely: if it decides the round, the next one begins."""
        return self.tap(seat, target) + self.move_on()

    def move_on(self):
        """Past the closing of a round and its verdict."""
        events = []
        while self.timed and self.timed.move[0] in ("close", "next-round"):
            events += self.wait()
        return events

    def time_out(self):
        return self.wait() + self.move_on()

    def interrupt(self):
        return self.play(TABLE, self.game.interruption(self.state)) + self.move_on()

    def sit_out_round(self):
        number = self.state.round
        while self.state.round == number and not self.outcome:
            self.wait()

    def refusal(self, seat, target, round=None):
        before = self.game.dump(self.state)
        with pytest.raises(Refusal) as refused:
            self.play(seat, ("accuse", round or self.state.round, target))
        assert self.game.dump(self.state) == before
        return refused.value.reason


def play_off():
    """Seats 1 and 2 have tied with 8 cards."""
    scene = Scene(variant=VARIANT)
    scene.lay_out(pile=1)
    scene.state.scores = [4, 8, 8]
    scene.flip(*NOBODY).accuse(0, MORIARTY)
    return scene
