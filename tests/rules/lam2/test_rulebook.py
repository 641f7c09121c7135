"""The rulebook, line by line."""

from collections import Counter

import pytest

from rules.game import GAME_OVER
from tests.rules.lam2.positions import HERO, MONSTER, Position, house, plain, refusal

DECKS = ["sherlock-in-hell", "original"]


def final(table, factions=(HERO, MONSTER), **piles):
    return Position(plain(), table=table, deck="Statue", factions=factions, **piles).do("draw")


@pytest.mark.parametrize("deck", DECKS)
def test_a_set_has_30_characters_and_three_faction_cards_of_each_side(deck):
    cards = house(deck).cards
    assert len(cards.kinds) == 30
    assert Counter(faction.side for faction in cards.factions) == {"hero": 3, "monster": 3}


def test_each_player_is_dealt_one_random_faction_card():
    deals = [house().setup(4, seed)[0].factions for seed in range(40)]
    assert all(len(set(deal)) == 4 for deal in deals)
    assert {deal[0] for deal in deals} == set(range(6))


def test_a_faction_is_known_to_its_holder_alone():
    game = house()
    state, events = game.setup(3, 1)
    assert [bool(player.faction) for player in game.view(state, 1).players] == [False, True, False]
    assert not any(player.faction for player in game.view(state, None).players)
    assert [(event.kind, event.to) for event in events] == [("deal", None), *(("faction", seat) for seat in range(3))]


def test_setup_turns_up_one_discard_and_everyone_draws_one_card():
    state, _ = house().setup(4, 1)
    assert (len(state.discards), [len(hand) for hand in state.hands], len(state.deck)) == (1, [1] * 4, 25)
    assert state.deck != house().setup(4, 2)[0].deck


def test_turns_go_round_from_the_first_player():
    game = house()
    state, order = game.setup(3, 1, first=2)[0], []
    for _ in range(5):
        order += game.actors(state)
        game.apply(state, order[-1], ("draw",))
    assert order == [2, 0, 1, 2, 0]


@pytest.mark.parametrize(("choice", "hand", "table"), [("draw", "Maid, Rat", ""), ("play Maid", "", "Maid")])
def test_a_turn_is_one_play_or_one_draw(choice, hand, table):
    position = Position(plain(), ["Maid"], top="Rat")
    assert position.choices() == ["play Maid", "draw"]
    position.do(choice)
    assert (position.hands[0], position.table[0], position.state.actor) == (hand, table, 1)


def test_an_empty_hand_must_draw():
    assert Position(plain()).choices() == ["draw"]


def test_a_hand_of_three_must_play():
    position = Position(plain(), ["Maid, Rat, Widow"])
    assert position.choices() == ["play Maid", "play Rat", "play Widow"]
    assert refusal(position.game, position.state, 0, ("draw",)) == "hand-full"


def test_the_table_holds_any_number_of_cards():
    many = ", ".join(["Maid", "Rat"] * 6 + ["Knight", "Ghoul"] * 4)
    assert Position(plain(), ["Widow"], [many]).do("play Widow").table[0] == f"{many}, Widow"


def test_a_card_is_played_into_your_own_neighborhood():
    position = Position(plain(), ["Maid", "Rat"])
    assert refusal(position.game, position.state, 0, ("play", 0, 1)) == "illegal-move"
    assert position.do("play Maid", "play Rat").table == ["Maid", "Rat"]


@pytest.mark.parametrize(("answer", "hand"), [("use", "Rat"), ("decline", "")])
def test_a_you_can_skill_is_optional(answer, hand):
    position = Position(plain({"do": "draw"}, optional=True), ["Star"], top="Rat").do("play Star", answer)
    assert (position.hands[0], position.table[0], position.state.actor) == (hand, "Star", 1)


def test_any_other_skill_is_mandatory_even_when_it_hurts():
    position = Position(plain({"do": "discard"}), ["Star"], ["Maid, Knight"]).do("play Star")
    assert position.choices() == ["Maid", "Knight"]
    assert refusal(position.game, position.state, 0, ("decline",)) == "illegal-move"


def test_a_card_is_played_only_once():
    game = plain({"do": "return", "card": "this"})
    position = Position(game, ["Star"]).do("play Star")
    assert position.hands[0] == "Star"
    assert position.do("draw", "play Star").table[0] == "Star"


def test_every_hero_and_monster_has_icons():
    assert all((face.icons >= 1) == (face.side != "neutral") for face in house("combined").cards.faces)


def test_drawing_the_last_card_ends_the_game_at_once():
    position = Position(plain(), ["Maid", "Rat"], deck="Widow, Knight").do("draw")
    assert position.game.outcome(position.state) is None
    position.do("draw")
    assert position.events[-1].kind == GAME_OVER
    assert refusal(position.game, position.state, 0, ("play", 0)) == "game-over"


def test_factions_are_revealed_at_the_end():
    assert [player.faction.side for player in final([]).view(None).players] == ["hero", "monster"]


def test_white_icons_score_for_heroes_and_black_icons_for_monsters():
    position = final(["Knight, Maid, Rat", "Knight, Maid, Rat"])
    assert position.scores == [2, -2]
    assert [line.points for line in position.result.scores[1].lines] == [-3, 1]


@pytest.mark.parametrize(("held", "points"), [("Maid", 1), ("Patron", 2), ("Muse", 0), ("Patron, Muse", 1)])
def test_one_or_both_named_characters_give_a_single_bonus_point(held, points):
    assert final([held]).scores[0] == points


def test_the_highest_score_wins():
    position = final(["Maid", "Ghoul", "Knight"], (HERO, MONSTER, MONSTER + 1))
    assert position.game.outcome(position.state).places == (2, 1, 3)
    assert not position.result.tie_break


def test_a_tie_goes_to_the_last_to_play():
    position = Position(plain(), table=["Maid", "Rat"], deck="Widow, Widow").do("draw", "draw")
    assert (position.result.winner, position.result.tie_break) == (1, True)


def test_no_player_is_neutral_and_the_only_neutral_card_is_the_woman_in_black():
    cards = house("combined").cards
    assert {faction.side for faction in cards.factions} == {"hero", "monster"}
    assert [face.name for face in cards.faces if face.side == "neutral"] == ["Woman in Black"]


def test_a_woman_in_black_has_no_skill_and_scores_one_for_either_side():
    position = Position(house(), ["Woman in Black", "Woman in Black"], deck="Toby")
    assert position.view().hand[0].face.skill is None
    assert position.do("play Woman in Black", "play Woman in Black", "draw").scores == [1, 1]


@pytest.mark.parametrize("card", ["Inspector Lestrade", "Abaddon"])
def test_a_woman_in_black_is_immune_to_skills_aimed_at_heroes_or_monsters(card):
    position = Position(house(), [card], ["", "Woman in Black"]).do(f"play {card}")
    assert (position.table[1], position.state.actor) == ("Woman in Black", 1)


def test_a_woman_in_black_is_not_immune_to_skills_aimed_at_a_card():
    position = Position(house(), ["Leviathan"], ["", "Woman in Black"]).do("play Leviathan", "Woman in Black")
    assert position.discards == "Woman in Black"


def test_a_match_adds_up_the_points_of_its_games():
    game = house(games=3)
    state, events = game.setup(3, 4)
    while game.outcome(state) is None:
        events += game.apply(state, state.actor, state.moves[0])
    view = game.view(state, None)
    totals = [sum(result.scores[seat].points for result in view.results) for seat in range(3)]
    assert [player.total for player in view.players] == totals
    assert totals[view.winner] == max(totals)
    assert [event.kind for event in events].count(GAME_OVER) == len(view.results) == 3


def test_both_sets_together_seat_ten():
    assert house("combined").seats == range(2, 11)


@pytest.mark.parametrize(
    ("rift", "table", "discards"),
    [(True, ["Sherlock Holmes, Dr. Jekyll", "Mr. Hyde"], ""), (False, ["Sherlock Holmes", ""], "Dr. Jekyll, Mr. Hyde")],
)
def test_sherlock_can_bring_jekyll_and_hyde_together(rift, table, discards):
    position = Position(house("combined", rift=rift), ["Sherlock Holmes"], ["", "Mr. Hyde"], "Dr. Jekyll")
    position.do("play Sherlock Holmes", "Dr. Jekyll")
    assert (position.table, position.discards) == (table, discards)
    assert [event.touches for event in position.events if event.kind == "meeting"] == ([] if rift else [(1,)])


@pytest.mark.parametrize(
    ("card", "remover"),
    [
        ("Satan", "Inspector Lestrade"),
        ("Satan", "Inspector Gregson"),
        ("Queen Victoria", "Abaddon"),
        ("Queen Victoria", "Moloch"),
    ],
)
def test_satan_and_queen_victoria_are_powerful_but_fragile(card, remover):
    position = Position(house(), [remover], ["", card])
    assert position.view().players[1].neighborhood[0].icons == 3
    assert position.do(f"play {remover}").table[1] == ""
