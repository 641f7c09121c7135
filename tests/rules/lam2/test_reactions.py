"""Reactions and lasting effects."""

from random import Random

import pytest

from rules.lam2.reactions import MOST_REACTIONS, TURNS_PER_CARD
from tests.rules.lam2.positions import HERO, MONSTER, Position, cards_in, plain

DRAW = {"do": "draw"}
THREE = (HERO, MONSTER, HERO + 1)


def reacting(on, *skill, copies=3, played=(), **words):
    return plain(*played, copies=copies, reaction={"on": on, "skill": skill, **words})


def reactors(position):
    return [event.text.arguments["owner"].seat for event in position.events if event.kind == "react"]


@pytest.mark.parametrize(("whose", "seats"), [("yours", [1]), ("others", [2, 0]), ("anyone", [1, 2, 0])])
def test_a_play_sets_off_reactions_in_turn_order_from_the_player(whose, seats):
    position = Position(reacting("play", DRAW, whose=whose), ["", "Maid"], ["Star"] * 3, factions=THREE)
    assert reactors(position.do("draw", "play Maid")) == seats
    assert position.state.actor == 2


def test_a_card_does_not_react_to_its_own_play_nor_to_a_card_that_it_does_not_name():
    game = reacting("play", DRAW, card="hero")
    assert reactors(Position(game, ["Star"]).do("play Star")) == []
    assert reactors(Position(game, ["Rat"], ["Star"]).do("play Rat")) == []


def test_the_skill_finishes_first_and_a_card_that_it_moves_does_not_react():
    game = reacting("play", DRAW, whose="others")
    position = Position(game, ["Thief"], ["", "Star, Maid"]).do("play Thief")
    assert reactors(position) == []
    assert position.do("Maid").kinds() == ["play", "steal", "react", "draw"]
    assert reactors(Position(game, ["Thief"], ["", "Star, Maid"]).do("play Thief", "Star")) == []


def test_the_log_names_the_card_that_reacted_and_touches_its_owner_and_its_victim():
    game = reacting("turn", {"do": "steal", "other": "same"}, whose="others")
    position = Position(game, table=["", "Knight", "Star"], factions=THREE).do("draw")
    (event,) = (event for event in position.log() if event.kind == "react")
    assert (cards_in(event.text), event.touches, position.table) == ({"Star"}, (1, 2), ["", "", "Star, Knight"])
    assert [event.text.arguments["change"] for event in position.events if event.kind == "points"] == [2, 2]


def test_a_turn_begins_with_its_reactions_and_then_goes_on_as_usual():
    game = reacting("turn", {"do": "discard", "from": "your-hand"}, whose="anyone", optional=True)
    position = Position(game, ["Rat", "Maid"], ["Star", "Star"], top="Knight").do("draw")
    assert (position.state.actor, position.view(1).decision.reactor) == (1, 1)
    assert position.do("decline").state.actor == 0
    position.state = game.load(game.dump(position.state))
    assert position.do("Rat").choices() == ["play Maid", "draw"]
    assert (position.state.current, position.hands) == (1, ["Knight", "Maid"])


def test_a_choice_at_the_start_of_ones_turn_can_be_undone():
    game = reacting("turn", {"do": "steal"})
    position = Position(game, table=["Rat, Maid", "Star"]).do("draw")
    before = position.state.copy()
    after = position.do("Rat").state
    assert after.turn == before.turn and game.can_undo(before, after, 1, before.moves[0])


def test_a_reaction_that_can_do_nothing_is_not_told():
    assert Position(reacting("turn", {"do": "steal"}), table=["", "Star"]).do("draw").kinds() == ["draw"]


def test_a_reaction_that_takes_the_last_card_ends_the_game():
    position = Position(reacting("turn", DRAW), table=["", "Star, Star"], deck="Rat, Maid").do("draw")
    assert position.state.actor is None and reactors(position) == [1]


def test_a_discarded_card_reacts_for_its_last_owner_and_does_not_pick_itself():
    game = reacting("discard", {"do": "revive"}, card="this", played=[{"do": "discard"}])
    position = Position(game, ["Star"], ["", "Star"], discards="Rat").do("play Star")
    assert (position.table, position.discards) == (["Star", "Rat"], "Star")


def test_only_a_discard_from_a_neighborhood_sets_off_a_reaction():
    game = reacting("discard", DRAW, whose="anyone", played=[{"do": "discard", "from": "your-hand"}])
    assert reactors(Position(game, ["Star, Rat"], ["", "Star"]).do("play Star")) == []


def test_an_endless_chain_is_cut_short():
    rat = {"named": ["Rat"]}
    discard = {"do": "discard"} | rat
    game = reacting("discard", {"do": "revive"} | rat, discard, played=[discard])
    position = Position(game, ["Star"], ["Rat"]).do("play Star")
    assert (len(reactors(position)), position.kinds().count("limit")) == (MOST_REACTIONS, 1)
    assert position.state.actor == 1


def test_reactions_cannot_keep_a_game_from_ending():
    game = reacting("turn", {"do": "bury", "from": "your-hand", "count": "all"}, whose="anyone")
    position = Position(game, table=["Star", "Star"])
    while (state := position.state).actor is not None:
        position.events += game.apply(state, state.actor, state.moves[-1])
    assert position.kinds().count("limit") == 1
    assert sum(state.turns_taken) > TURNS_PER_CARD * len(game.cards.kinds)


def test_waiting_reactions_survive_storing_and_guessing():
    game = reacting("play", {"do": "discard", "from": "your-hand"}, whose="anyone")
    position = Position(game, ["Thief, Rat", "Maid, Rat"], ["Star", "Star, Maid"]).do("play Thief")
    assert len(position.state.waiting) == 2 and game.load(game.dump(position.state)) == position.state
    position.state = game.guess(position.view(), Random(1))
    assert reactors(position.do("Maid")) == [0, 1]


def test_a_forecast_counts_the_reactions_that_a_play_is_sure_to_set_off():
    game = reacting("play", {"do": "steal", "other": "same"}, whose="others", card="hero")
    sure, unsure = (Position(game, ["Knight"], [held, "Star"]) for held in ("", "Rat"))
    assert game.forecasts(sure.view())["play", 0][:2] == (0, False)
    assert game.forecasts(unsure.view())["play", 0][:2] == (2, True)


def test_a_guard_keeps_skills_off_its_own_neighborhood_while_it_lies_there():
    game = plain(lasting={"does": "guard", "card": "monster"})
    position = Position(game, ["Thief"], ["", "Star, Rat, Maid", "Ghoul"], factions=THREE).do("play Thief")
    assert position.choices() == ["Star", "Maid", "Ghoul"]


def test_a_lasting_score_counts_for_either_side_and_is_explained():
    game = plain(lasting={"does": "score", "tag": "undead"}, copies=2)
    position = Position(game, ["Ghoul"], ["Star, Ghoul", "Star, Ghoul, Ghoul"], deck="Rat")
    assert position.view().hand[0].worth == game.forecasts(position.view())["play", 0].points == -1
    assert list(game.scores(position.state)) == position.do("draw").scores == [0, 5]
    assert cards_in(position.result.scores[1].lines[-1].reason) == {"Star"}
