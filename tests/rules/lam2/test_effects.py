"""Each word of the vocabulary, in play."""

import pytest

from rules.game import TABLE
from tests.rules.lam2.positions import HERO, MONSTER, Position, cards_in, plain

THREE = (HERO, MONSTER, HERO + 1)


def play(*effects, hands=("Star, Rat", "Widow"), table=("Maid", "Ghoul"), factions=(HERO, MONSTER), **card):
    game = plain(*effects, **card)
    return Position(game, hands, table, "Knight", deck="Patron, Muse, Thief, Parrot", factions=factions).do("play Star")


@pytest.mark.parametrize(("effect", "answers", "hands", "table", "discards"), [
    ({"do": "draw", "count": 2}, [], ["Rat, Patron, Muse", "Widow"], None, None),
    ({"do": "draw", "look": 3}, ["Thief"], ["Rat, Thief", "Widow"], None, None),
    ({"do": "draw", "look": "all", "named": ["parrot"]}, ["Parrot"], ["Rat, Parrot", "Widow"], None, None),
    ({"do": "draw", "count": 2, "up_to": True}, ["done"], ["Rat, Patron", "Widow"], None, None),
    ({"do": "draw", "count": 2, "up_to": True}, ["more"], ["Rat, Patron, Muse", "Widow"], None, None),
    ({"do": "draw", "who": "everyone"}, [], ["Rat, Patron", "Widow, Muse"], None, None),
    ({"do": "take"}, [], ["Rat, Widow", ""], None, None),
    ({"do": "take", "from": "discards"}, [], ["Rat, Knight", "Widow"], None, ""),
    ({"do": "discard", "tag": "Undead"}, [], None, ["Maid, Star", ""], "Knight, Ghoul"),
    ({"do": "discard", "max_icons": 1}, [], None, ["Star", "Ghoul"], "Knight, Maid"),
    ({"do": "discard", "min_icons": 2}, [], None, ["Maid, Star", ""], "Knight, Ghoul"),
    ({"do": "discard", "count": "all"}, [], None, ["Star", ""], "Knight, Ghoul, Maid"),
    ({"do": "discard", "card": "this"}, [], None, ["Maid", "Ghoul"], "Knight, Star"),
    ({"do": "discard", "from": "deck", "count": 2}, [], None, None, "Knight, Patron, Muse"),
    ({"do": "discard", "from": "your-hand", "who": "others"}, [], ["Rat", ""], None, "Knight, Widow"),
    ({"do": "steal"}, [], None, ["Maid, Star, Ghoul", ""], None),
    ({"do": "steal", "from": "other-hand"}, [], ["Rat", ""], ["Maid, Star, Widow", "Ghoul"], None),
    ({"do": "revive"}, [], None, ["Maid, Star, Knight", "Ghoul"], ""),
    ({"do": "place"}, [], ["", "Widow"], ["Maid, Star, Rat", "Ghoul"], None),
    ({"do": "place", "from": "deck", "look": 1, "card": "monster"}, ["done"], None, None, None),
    ({"do": "give"}, [], None, ["Star", "Ghoul, Maid"], None),
    ({"do": "give", "from": "your-hand"}, [], ["", "Widow"], ["Maid, Star", "Ghoul, Rat"], None),
    ({"do": "pass"}, [], ["", "Widow, Rat"], None, None),
    ({"do": "return"}, ["Ghoul"], ["Rat", "Widow, Ghoul"], ["Maid, Star", ""], None),
    ({"do": "swap"}, [], None, ["Star, Ghoul", "Maid"], None),
    ({"do": "swap", "offer": "this"}, [], None, ["Maid, Ghoul", "Star"], None),
    ({"do": "swap", "offer": "monster"}, [], None, None, None),
    ({"do": "swap", "from": "discards"}, [], None, ["Star, Knight", "Ghoul"], "Maid"),
    ({"do": "swap-hands"}, [], ["Widow", "Rat"], None, None),
    ({"do": "take", "when": {"named": ["Maid"]}}, [], ["Rat, Widow", ""], None, None),
    ({"do": "take", "when": {"card": "hero", "at_least": 2}}, [], None, None, None),
    ({"do": "take", "unless": {"card": "hero", "in": "discards"}}, [], None, None, None),
])  # fmt: skip
def test_an_effect_moves_these_cards_and_no_others(effect, answers, hands, table, discards):
    position = play(effect).do(*answers)
    assert position.hands == (hands or ["Rat", "Widow"])
    assert position.table == (table or ["Maid, Star", "Ghoul"])
    assert position.discards == ("Knight" if discards is None else discards)
    assert position.state.current == 1


@pytest.mark.parametrize(("verb", "depth"), [("stack", 0), ("bury", 4)])
def test_everyone_remembers_where_a_face_up_card_went_in_the_deck(verb, depth):
    view = play({"do": verb}).do("Ghoul").view(None)
    assert [(at, face.name) for at, face in view.known_deck] == [(depth, "Ghoul")]


def test_a_player_with_nothing_to_give_up_does_not_make_the_whole_skill_void():
    position = play({"do": "discard", "from": "your-neighborhood", "who": "everyone"}, table=["", "Ghoul"])
    assert (position.kinds(), position.table) == (["play", "no-target", "discard"], ["Star", ""])


def test_several_cards_may_come_from_several_neighborhoods():
    position = play({"do": "steal", "count": 2}, table=["", "Maid", "Ghoul"], factions=THREE).do("Maid")
    assert position.table == ["Star, Maid, Ghoul", "", ""]


def test_a_protected_card_cannot_be_moved():
    assert play({"do": "discard"}, table=["", "Statue"]).table == ["Star", "Statue"]


def test_choose_one_carries_out_only_the_chosen_effect():
    position = play({"do": "draw"}, {"do": "steal"}, choose_one=True)
    assert position.choices() == ["option 0", "option 1"]
    assert (position.do("option 1").hands[0], position.table[1]) == ("Rat", "")


def test_declining_skips_every_effect():
    assert play({"do": "draw"}, {"do": "steal"}, optional=True).do("decline").table == ["Maid, Star", "Ghoul"]


def test_again_gives_another_turn():
    position = play({"do": "again"})
    assert (position.state.actor, position.do("draw").state.actor) == (0, 1)


def test_skip_costs_one_turn():
    position = play({"do": "skip"}, factions=THREE).do("player 1")
    assert [position.state.actor, position.do("draw").state.actor, position.do("draw").state.actor] == [2, 0, 1]


@pytest.mark.parametrize(("other", "seat"), [("next", 1), ("previous", 2)])
def test_the_other_player_can_be_a_neighbor(other, seat):
    assert play({"do": "give", "other": other}, factions=THREE).table[seat].endswith("Maid")


def test_a_player_asked_by_anothers_skill_gets_a_fresh_clock():
    game = plain({"do": "discard", "from": "your-hand", "who": "other"})
    position = Position(game, ["Star", "Maid, Rat"])
    turn = game.turn(position.state)
    view = position.do("play Star").view(1)
    assert (view.current, view.actor, view.decision.card.name) == (0, 1, "Star")
    assert game.turn(position.state) > turn and not position.view(0).moves


def test_an_effect_is_never_skipped_for_what_a_hand_holds():
    effect = {"do": "discard", "from": "your-hand", "card": "monster"}
    with_one, without = play(effect), play(effect, hands=["Star, Maid", "Widow"])
    assert (with_one.choices(), without.choices()) == (["Rat"], ["done"])
    assert with_one.log() == without.log()


def test_a_peek_is_remembered_by_the_peeker_alone():
    position = play({"do": "peek"}, factions=THREE).do("draw")
    assert (position.known(0, 1), position.known(2, 1), position.known(None, 1)) == ("Widow", "", "")
    assert "Widow" in position.named(0) - position.named(2)


def test_a_card_seen_in_the_deck_is_followed_into_a_hand():
    position = play({"do": "peek", "from": "deck", "count": 2}).do("draw")
    assert position.known(0, 1) == "Patron"
    assert [(depth, face.name) for depth, face in position.view().known_deck] == [(0, "Muse")]


def test_a_shuffle_wipes_out_what_was_seen():
    assert play({"do": "reveal", "from": "deck"}).view(None).known_deck
    assert not play({"do": "reveal", "from": "deck"}, {"do": "shuffle"}).view().known_deck


def test_a_peek_at_a_faction_is_private():
    position = play({"do": "peek", "from": "faction"}, factions=THREE).do("player 1")
    assert (position.view(0).players[1].faction.side, position.view(2).players[1].faction) == ("monster", None)
    assert (position.kinds(0), position.kinds(2)) == (["play", "peek", "peek"], ["play", "peek"])


def test_onlookers_lose_track_of_a_hand_when_a_card_leaves_it_unseen():
    effects = {"do": "reveal", "who": "next"}, {"do": "take", "other": "next"}
    position = play(*effects, hands=["Star", "Maid, Rat"], factions=THREE)
    assert (position.known(2, 0), position.known(2, 1)) == ("", "")
    assert position.known(0, 1) == position.hands[1]


@pytest.mark.parametrize("copy", [0, 1])
def test_onlookers_cannot_tell_two_copies_apart(copy):
    position = Position(plain({"do": "peek"}), ["Star, Maid", "Rat"], top="Rat, Widow").do("play Star", "draw", "draw")
    position.game.apply(position.state, 1, ("play", copy))
    assert position.known(0, 1) == ""


def test_a_card_that_nobody_saw_move_is_named_only_for_the_replay():
    assert [event.to for event in play({"do": "bury", "from": "deck"}).events if "Patron" in cards_in(event.text)] == [
        TABLE
    ]


def test_a_hand_card_is_worth_its_icons_and_the_bonus_while_that_is_open():
    def worths(table):
        return [card.worth for card in Position(plain(), ["Patron, Ghoul, Widow"], [table]).view().hand]

    assert (worths(""), worths("Muse")) == ([2, -2, 1], [1, -2, 1])


@pytest.mark.parametrize(("effect", "answers", "touches"), [
    ({"do": "draw"}, [], []),
    ({"do": "again"}, [], []),
    ({"do": "shuffle"}, [], []),
    ({"do": "reveal"}, [], []),
    ({"do": "revive"}, [], []),
    ({"do": "peek", "from": "deck"}, [], []),
    ({"do": "swap", "from": "discards"}, [], []),
    ({"do": "discard"}, ["Maid"], []),
    ({"do": "discard"}, ["Ghoul"], [1]),
    ({"do": "return"}, ["Ghoul"], [1]),
    ({"do": "bury"}, ["Ghoul"], [1]),
    ({"do": "stack"}, ["Ghoul"], [1]),
    ({"do": "steal"}, [], [1]),
    ({"do": "swap"}, [], [1]),
    ({"do": "take"}, [], [1]),
    ({"do": "peek"}, [], [1]),
    ({"do": "peek", "from": "faction"}, ["player 2"], [2]),
    ({"do": "give"}, ["player 2"], [2]),
    ({"do": "give", "from": "other-neighborhoods"}, [], [1, 2]),
    ({"do": "pass"}, ["player 2"], [2]),
    ({"do": "swap-hands"}, ["player 2"], [2]),
    ({"do": "skip"}, ["player 2"], [2]),
    ({"do": "draw", "who": "previous"}, [], [2]),
    ({"do": "place", "who": "next"}, [], [1]),
    ({"do": "reveal", "who": "next"}, [], [1]),
])  # fmt: skip
def test_an_event_touches_the_other_seats_that_it_was_done_to(effect, answers, touches):
    played, *events = play(effect, factions=THREE).do(*answers).events
    assert played.touches == ()
    assert {(event.kind, event.touches) for event in events if event.kind != "points"} == {
        (effect["do"], tuple(touches))
    }


def test_a_forced_choice_touches_the_player_of_the_skill_and_not_the_chooser():
    position = play({"do": "steal", "who": "next"}, table=["Maid, Knight"]).do("Maid")
    assert [(event.kind, event.touches) for event in position.events[-2:]] == [("steal", (0,)), ("points", (0,))]


def test_a_missed_turn_and_a_copied_skill_touch_their_owner():
    assert [event.touches for event in play({"do": "skip"}).events] == [(), (1,), (1,)]
    copy = Position(plain({"do": "copy"}), ["Star"], ["", "Thief"]).do("play Star").events[1]
    assert (copy.kind, copy.touches) == ("copy", (1,))


def test_all_but_four_leaves_four_cards_counting_those_that_cannot_go():
    game = plain({"do": "discard", "all_but": 4})
    position = Position(game, ["Star"], ["Rat, Knight, Maid", "Statue, Ghoul, Widow"])
    assert game.forecasts(position.view())["play", 0][:2] == (2, False)
    assert "Knight" not in position.do("play Star", "Knight").choices()
    position.state = game.load(game.dump(position.state))
    assert position.do("Maid").table == ["Knight, Maid, Star", "Statue"]


@pytest.mark.parametrize(("keep", "table"), [(1, ["Star", ""]), (3, ["Rat, Star", "Maid"])])
def test_all_but_asks_nothing_when_there_is_no_choice(keep, table):
    position = Position(plain({"do": "discard", "all_but": keep}), ["Star"], ["Rat", "Maid"]).do("play Star")
    assert (position.table, position.state.current) == (table, 1)


def test_all_but_one_card_of_each_hand():
    game = plain({"do": "discard", "from": "your-hand", "all_but": 1, "who": "everyone"})
    position = Position(game, ["Star, Maid", "Rat, Ghoul, Muse"]).do("play Star", "Ghoul")
    assert position.hands == ["Maid", "Ghoul"]


@pytest.mark.parametrize(
    ("first", "choices", "robbed"),
    [
        ({"do": "peek"}, ["player 2"], 2),
        ({"do": "draw", "who": "other"}, ["player 1"], 1),
        ({"do": "discard", "card": "monster"}, ["Ghoul"], 2),
        ({"do": "discard", "card": "monster", "random": True, "min_icons": 2}, [], 2),
        ({"do": "revive", "who": "previous"}, [], 2),
        ({"do": "discard", "card": "neutral"}, [], None),
    ],
)
def test_that_same_player_is_the_one_named_before(first, choices, robbed):
    game = plain(first, {"do": "steal", "card": "hero", "other": "same"})
    position = Position(game, ["Star", "Rat", "Rat"], ["", "Rat, Maid", "Ghoul, Knight"], factions=(0, 1, 3))
    assert position.do("play Star", *choices).table[0] == {None: "Star", 1: "Star, Maid", 2: "Star, Knight"}[robbed]
