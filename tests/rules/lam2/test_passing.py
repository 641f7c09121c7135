"""Cards that several players hand on move at the same time."""

import pytest

from tests.rules.lam2.positions import HERO, MONSTER, Position, plain

THREE = (HERO, MONSTER, HERO + 1)
ROUND = {"do": "pass", "who": "everyone", "other": "next"}


def passing(hands, table=(), **words):
    return Position(plain(ROUND | words), hands, table, factions=THREE).do("play Star")


def test_whole_hands_go_round_the_table():
    position = passing(["Star, Maid", "Rat, Rat", "Ghoul, Knight"], count="all")
    assert position.hands == ["Ghoul, Knight", "Maid", "Rat, Rat"]


def test_nobody_can_pass_on_the_card_that_they_are_getting_and_a_full_hand_makes_room():
    position = passing(["Star, Maid", "Rat, Rat, Muse", "Ghoul, Knight, Widow"])
    assert position.choices() == ["Rat", "Rat", "Muse"]
    assert position.do("Muse").choices() == ["Ghoul", "Knight", "Widow"]
    assert position.do("Widow").hands == ["Widow", "Rat, Rat, Maid", "Ghoul, Knight, Muse"]
    assert (position.known(0, 1), position.known(2, 1)) == ("Maid", "")


def test_a_choice_stays_secret_until_the_cards_move_even_from_one_who_knows_the_hand():
    views = []
    for choice in ("Rat", "Muse"):
        position = passing(["Star, Maid", "Rat, Muse", "Ghoul, Knight"])
        for card in position.state.hands[1]:
            position.state.seen[card] |= 1 << 2
        views.append((position.do(choice).view(2), position.log(2)))
    assert views[0] == views[1]


@pytest.mark.parametrize(
    ("hands", "after"),
    [
        (["Star, Maid", "Widow, Widow, Widow", "Knight"], ["Maid, Knight", "Widow, Widow, Widow", ""]),
        (["Star, Maid", "Rat", "Knight, Knight, Knight"], ["Knight, Knight, Knight", "Rat, Maid", ""]),
    ],
)
def test_a_card_with_no_room_stays_where_it_was(hands, after):
    assert passing(hands, count="all", card="hero").hands == after


def test_cards_on_the_table_go_round_together_too():
    position = passing(["Star"], ["Maid", "Rat", "Ghoul"], do="give")
    assert position.table == ["Star, Ghoul", "Maid", "Rat"]


def test_the_forecast_counts_a_card_that_is_chosen_but_has_yet_to_move():
    position = passing(["Star"], ["Maid, Rat", "Rat, Ghoul", "Ghoul"], do="give")
    assert [each[:2] for each in position.game.forecasts(position.view()).values()] == [(-1, True), (1, True)]
