"""The wording itself. Other tests leave it alone."""

from random import Random

import pytest

from rules.sherlock import GAME
from rules.sherlock.cards import ALIBIS, MORIARTY, SUSPECTS
from rules.sherlock.state import Flaw
from rules.sherlock.text.cards import ALIBI_NAMES, CLEARANCES, FEATURE_NAMES, REPEAT_NAMES, SUSPECT_NAMES
from rules.sherlock.text.verdicts import why_wrong
from rules.text import Wording
from tests.rules.sherlock.scenes import NO_MATCH, NOBODY, OWL, THREE_TIGERS, VARIANT, Scene, play_off
from tests.rules.sherlock.test_properties import mostly_attentive

NAMES = ("Ada", "Bram", "Cora")


def said(events):
    return [Wording(NAMES)(event.text) for event in events]


@pytest.mark.parametrize("table", [FEATURE_NAMES, CLEARANCES, ALIBI_NAMES, REPEAT_NAMES])
def test_every_feature_has_its_own_words(table):
    assert set(table) == set(ALIBIS)
    assert all(str(FEATURE_NAMES[feature]) in str(text) for feature, text in table.items())


def test_every_suspects_name_gives_its_three_features():
    for suspect in SUSPECTS:
        animal, place, thing = (FEATURE_NAMES[feature] for feature in suspect)
        assert str(SUSPECT_NAMES[suspect]) == f"the {animal} in the {place} with a {thing}"


@pytest.mark.parametrize("variant", ["classic", VARIANT])
def test_no_event_holds_an_id_or_any_other_string_that_could_not_be_translated(variant):
    game, rng, strings = GAME(GAME.options_type(variant=variant)), Random(1), []
    state, events = game.setup(3, 1)
    while not game.outcome(state):
        events += game.apply(state, *mostly_attentive(game, state, rng))
    wording = Wording(NAMES, escape=lambda string: strings.append(string) or string)
    assert all(wording(event.text) for event in events) and strings == []


@pytest.mark.parametrize(
    ("flaw", "words"),
    [
        (Flaw("cleared", "top hat"), "cleared by the top hat alibi"),
        (Flaw("too-early", standing=3), "too early, as 3 suspects still had no alibi"),
        (Flaw("no-match", "owl"), "did not match the repeated owl alibi"),
        (Flaw("suspects-left", standing=1), "1 suspect still had no alibi"),
        (Flaw("suspects-left", standing=2), "2 suspects still had no alibi"),
        (Flaw("suspect-matched", "garden"), "a suspect matched the repeated garden alibi"),
        (Flaw("too-late"), "too late, as the scramble was over"),
    ],
)
def test_each_flaw_says_why(flaw, words):
    assert str(why_wrong(flaw)) == words


def test_a_round_is_told_from_its_last_flip_to_the_next_line_up():
    scene = Scene().flip("tiger")
    scene.state.alibis[1][-1] = "elephant"
    *told, next_round = said([*scene.wait(), *scene.accuse(0, 1), *scene.accuse(1, OWL)])
    assert told == [
        "Bram flips an alibi: elephants are cleared.",
        "Ada is out for this round.",
        "Ada wrongly accused the tiger in the garden with a monocle: cleared by the tiger alibi.",
        "Bram catches the owl in the garden with a top hat.",
        "The proof: tigers are cleared, elephants are cleared.",
    ]
    assert next_round.startswith("Round 2. The suspects:\n1: tiger, library, top hat\n2: ")


@pytest.mark.parametrize(
    ("alibis", "escaped", "proof"),
    [
        (NO_MATCH, "Moriarty", "the moustache alibi came twice, and nobody matched it"),
        (
            THREE_TIGERS,
            "the tiger in the library with a top hat, the tiger in the garden with a monocle"
            " and the tiger in the library with a monocle",
            "the tiger alibi came twice",
        ),
    ],
)
def test_a_void_round_names_its_culprits(alibis, escaped, proof):
    scene = Scene(variant=VARIANT).flip(*alibis)
    scene.wait()
    assert said(scene.wait()) == [
        "Round 1 is void: time ran out.",
        f"Nobody caught {escaped}.",
        f"The proof: {proof}.",
    ]


def test_the_end_names_a_winner_or_a_tie():
    won, tied = Scene(), play_off()
    assert said(tied.events)[-1].startswith("Round 2, a play-off between Bram and Cora. The suspects:\n1: ")
    won.state.scores = [4, 0, 0]
    won.flip(*NOBODY).accuse(0, MORIARTY)
    for _ in range(3):
        tied.sit_out_round()
    assert said(scene.events[-1] for scene in (won, tied)) == [
        "Ada wins with 5 cards.",
        "Bram and Cora share the win with 8 cards.",
    ]
