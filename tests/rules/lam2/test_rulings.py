"""Our rulings where the rulebook is silent, as docs/players/lam2-reference.md numbers them."""

from random import Random

import pytest
from pydantic import ValidationError

from rules.game import Refusal
from rules.lam2 import Lam2Options
from rules.lam2.scoring import match_places, result
from rules.lam2.state import Finished
from tests.rules.lam2.positions import HERO, MONSTER, Position, cards_in, house, plain

THREE = (HERO, MONSTER, HERO + 1)


def sides(players, seed):
    return sorted(house().cards.factions[faction].side for faction in house().setup(players, seed)[0].factions)


def test_g1_one_deck_seats_two_to_six():
    assert house().seats == house("original").seats == range(2, 7)
    for players in (1, 7):
        with pytest.raises(Refusal) as caught:
            house().setup(players, 1)
        assert caught.value.reason == "players"


def test_g1_three_players_may_share_a_side_and_six_split_evenly():
    assert ["hero"] * 3 in [sides(3, seed) for seed in range(100)]
    assert sides(6, 1) == ["hero"] * 3 + ["monster"] * 3


def test_g2_a_skill_draws_only_what_fits_once_the_played_card_has_left_the_hand():
    position = Position(plain({"do": "draw", "count": 3}), ["Star, Maid, Maid"], deck="Rat, Ghoul, Widow")
    assert position.do("play Star").hands[0] == "Maid, Maid, Rat"
    assert position.names(position.state.deck) == "Widow, Ghoul"


@pytest.mark.parametrize("verb", ["return", "pass"])
def test_g2_nothing_goes_into_another_players_full_hand(verb):
    position = Position(plain({"do": verb}), ["Star, Maid", "Rat, Rat, Rat"], ["", "Ghoul"]).do("play Star")
    assert (position.hands, position.table[1]) == (["Maid", "Rat, Rat, Rat"], "Ghoul")


def test_g3_a_skill_that_draws_the_last_card_ends_the_game_mid_skill():
    game = plain({"do": "discard", "card": "monster"}, {"do": "draw"}, {"do": "steal"})
    position = Position(game, ["Star"], ["Rat", "Knight"], deck="Widow").do("play Star")
    assert (position.table, position.scores) == (["Star", "Knight"], [1, -2])


@pytest.mark.parametrize(("verb", "ends"), [("discard", True), ("place", True), ("peek", False), ("bury", False)])
def test_g3_any_lasting_removal_of_the_last_card_ends_the_game(verb, ends):
    position = Position(plain({"do": verb, "from": "deck"}), ["Star"], deck="Widow").do("play Star")
    assert position.view().over == ends


def test_g3_it_does_not_matter_who_draws_the_last_card():
    position = Position(plain({"do": "draw", "who": "next"}), ["Star"], deck="Widow").do("play Star")
    assert (position.hands[1], position.result.last) == ("Widow", 0)


def test_g4_a_mandatory_skill_does_what_it_can_in_order():
    position = Position(plain({"do": "steal"}, {"do": "draw"}), ["Star"], top="Rat").do("play Star")
    assert position.hands[0] == "Rat"
    assert position.kinds() == ["play", "no-target", "draw"]


def test_g4_the_only_target_is_taken_even_if_it_is_yours_but_never_the_card_itself():
    assert Position(plain({"do": "discard"}), ["Star"], ["Knight"]).do("play Star").table[0] == "Star"


@pytest.mark.parametrize(
    "effects",
    [[{"do": "discard", "card": "this"}, {"do": "revive"}], [{"do": "give", "card": "this"}, {"do": "steal"}]],
)
def test_g4_a_card_that_has_moved_is_still_no_target_for_itself(effects):
    assert Position(plain(*effects), ["Star"]).do("play Star").table[0] == ""


@pytest.mark.parametrize("answers", [["decline"], ["Rat"]])
def test_g5_a_skill_is_spent_whether_used_or_not_and_the_card_still_scores(answers):
    game = plain({"do": "discard"}, optional=True)
    position = Position(game, ["Star"], ["", "Rat, Ghoul"]).do("play Star", *answers)
    position.state.hands[1].append(position.state.neighborhoods[0].pop())
    position.state.moves = (("play", 0),)
    position.do("play Star")
    assert position.table[1].endswith("Ghoul, Star") and position.state.actor == 0


def test_g5_the_mark_survives_a_shuffle():
    game = plain({"do": "stack", "card": "this"}, {"do": "shuffle"})
    position = Position(game, ["Star"]).do("play Star")
    assert [face.name for face in position.view(None).record.unseen if face.spent] == ["Star"]


@pytest.mark.parametrize(
    ("verb", "piles"),
    [("revive", {"discards": "Thief"}), ("place", {"hands": ["Star, Thief"]})],
)
def test_g6_a_card_put_on_the_table_by_a_skill_does_not_fire(verb, piles):
    position = Position(plain({"do": verb}), **{"hands": ["Star"], "table": ["", "Maid"]} | piles).do("play Star")
    assert position.table == ["Star, Thief", "Maid"]
    assert not position.view().players[0].neighborhood[1].spent


def test_g7_a_copy_skill_cannot_copy_a_copy_skill():
    position = Position(plain({"do": "copy"}), ["Star"], ["Parrot", "Thief"]).do("play Star")
    assert position.table == ["Parrot, Star, Thief", ""]


def test_g7_there_is_no_passing():
    position = Position(plain(), ["Rat, Rat, Rat"])
    assert {move[0] for move in position.view().moves} == {"play"}


def test_g8_the_last_to_play_is_counted_back_from_the_turn_that_ended_the_game():
    position = Position(plain(), table=["Rat"], deck="Maid, Maid, Maid, Maid", factions=THREE).do(*["draw"] * 4)
    assert position.result.places == (3, 2, 1)


def test_g8_a_tied_player_who_never_had_a_turn_ranks_last():
    assert Position(plain(), deck="Maid", factions=THREE).do("draw").result.places == (1, 3, 2)


def test_g9_each_game_of_a_match_is_dealt_afresh_and_starts_one_seat_on():
    position = Position(plain({"do": "draw"}, games=2), ["Star"], ["Ghoul"], deck="Maid").do("play Star")
    state, view = position.state, position.view(None)
    assert (view.game, view.actor, view.players[0].total, view.over) == (2, 1, -1, False)
    assert position.table == ["", ""] and not any(state.spent)
    assert len(state.deck) == len(position.game.cards.kinds) - 3
    assert not any(player.faction for player in view.players)


@pytest.mark.parametrize("games", [0, 5])
def test_g9_a_match_is_one_to_four_games(games):
    with pytest.raises(ValidationError):
        Lam2Options(games=games)


@pytest.mark.parametrize(
    ("points", "places", "reason"),
    [
        ([(1, 0), (1, 0), (0, 3)], (2, 1), None),
        ([(1, 0), (1, 0), (0, 2)], (1, 2), "games-won"),
        ([(0, 2), (2, 0)], (1, 2), "last-game"),
    ],
)
def test_g9_a_tied_match_goes_by_games_won_and_then_by_the_last_game(points, places, reason):
    games = [Finished((HERO, HERO + 1), ((0,) * first, (0,) * second), (1, 2)) for first, second in points]
    assert match_places([result(plain().cards, game) for game in games]) == (places, reason)


def test_g10_the_first_player_is_the_one_named_or_else_random():
    assert {house().setup(4, seed, first=3)[0].actor for seed in range(10)} == {3}
    assert {house().setup(4, seed)[0].actor for seed in range(40)} == {0, 1, 2, 3}


def test_g11_a_turn_is_90_seconds_and_each_players_first_is_doubled():
    position, factors = Position(plain()), []
    for _ in range(4):
        factors.append(position.game.time_factor(position.state))
        position.do("draw")
    assert (position.game.turn_seconds, factors) == (90, [2, 2, 1, 1])


def test_g12_a_spent_card_in_a_hand_is_marked():
    position = Position(plain({"do": "return", "card": "this"}), ["Star, Thief"]).do("play Star")
    assert [card.face.spent for card in position.view().hand] == [False, True]


def test_g13_hero_and_monster_describe_cards_in_any_neighborhood_and_not_their_owners():
    game = plain({"do": "discard", "card": "monster"})
    position = Position(game, ["Star", "Rat"], ["Ghoul, Maid", "Knight, Rat, Widow"], "Rat").do("play Star")
    assert position.choices() == ["Rat", "Ghoul"]


def test_g13_no_house_card_looks_at_a_faction():
    assert all(effect.source != "faction" for card in house("combined").cards.designs for effect in card.skill)


def test_g14_a_neutral_card_is_missed_by_all_heroes_and_all_monsters():
    game = plain(*({"do": "discard", "card": side, "count": "all"} for side in ("hero", "monster")))
    assert Position(game, ["Star"], ["Maid, Widow", "Rat, Knight"]).do("play Star").table == ["Widow, Star", ""]


def test_g15_the_bonus_is_one_point_for_any_number_of_copies_in_your_own_neighborhood():
    position = Position(plain(), ["", "Muse"], ["Patron, Patron"], deck="Maid").do("draw")
    assert position.scores == [3, 0]
    reason, points = position.result.scores[0].lines[-1]
    assert (cards_in(reason), points) == ({"Patron"}, 1)


def test_g16_neighborhoods_discards_and_sizes_are_public_and_hands_are_not():
    view = Position(plain(), ["Maid, Rat"], ["Knight"], "Ghoul, Widow", deck="Rat, Rat, Maid").view(None)
    player = view.players[0]
    assert (player.neighborhood[0].name, player.hand_size, player.known_hand) == ("Knight", 2, ())
    assert ([face.name for face in view.discards], view.deck_size, view.known_deck) == (["Ghoul", "Widow"], 3, ())


def test_g16_cards_in_hand_score_nothing():
    assert Position(plain(), ["Knight, Widow"], deck="Patron").do("draw").scores == [0, 0]


def test_g16_the_setup_discard_fires_nothing_and_can_be_retrieved():
    assert {event.kind for seed in range(30) for event in house().setup(2, seed)[1]} == {"deal", "faction"}
    assert Position(plain({"do": "revive"}), ["Star"], discards="Maid").do("play Star").table[0] == "Star, Maid"


def test_g16_a_card_taken_from_a_hand_is_random_unless_the_skill_shows_the_hand():
    hands, game = ["Star", "Maid, Rat, Widow"], plain({"do": "take"})
    taken = {Position(game, hands, seed=seed).do("play Star").hands[0] for seed in range(20)}
    assert taken == {"Maid", "Rat", "Widow"}
    assert Position(plain({"do": "take", "look": "all"}), hands).do("play Star").choices() == ["Maid", "Rat", "Widow"]


@pytest.mark.parametrize("rift", [True, False])
@pytest.mark.parametrize(("played", "other"), [("Dr. Jekyll", "Mr. Hyde"), ("Mr. Hyde", "Dr. Jekyll")])
def test_g17_playing_jekyll_or_hyde_discards_the_other(rift, played, other):
    position = Position(house("combined", rift=rift), [played], ["", other]).do(f"play {played}")
    assert (position.table, position.discards) == ([played, ""], other)


def test_g17_without_the_rift_a_spent_jekyll_laid_beside_hyde_takes_both_away():
    position = Position(house("combined", rift=False), ["Dr. Jekyll"], ["", "Mr. Hyde"])
    position.state.spent[position.state.hands[0][0]] = True
    assert position.do("play Dr. Jekyll").table == ["", ""]
    assert Lam2Options().rift


def test_g17_jekyll_and_hyde_never_meet_in_the_original_deck_alone():
    game, rng = house("original"), Random(1)
    for seed in range(200):
        state, _ = game.setup(2 + seed % 5, seed)
        while state.actor is not None:
            game.apply(state, state.actor, rng.choice(state.moves))
            names = {game.cards.names[card] for held in state.neighborhoods for card in held}
            assert state.pending or not {"Dr. Jekyll", "Mr. Hyde"} <= names


def test_g18_satan_must_draw_and_victoria_can_discard_one_or_two_cards():
    assert Position(house(), ["Satan"], top="Toby").do("play Satan").hands[0] == "Toby"
    position = Position(house(), ["Queen Victoria, Imp, Lilith"]).do("play Queen Victoria")
    assert position.choices() == ["Imp", "Lilith", "decline"]
    assert position.do("Imp").choices() == ["Lilith", "done"]
    assert position.do("Lilith").discards == "Imp, Lilith"


def test_g18_no_other_card_has_as_many_icons():
    assert {face.name for face in house("combined").cards.faces if face.icons >= 3} == {"Satan", "Queen Victoria"}


@pytest.mark.parametrize("players", [2, 10])
def test_g19_the_combined_game_has_one_deck_one_discard_and_twelve_faction_cards(players):
    game = house("combined")
    state, _ = game.setup(players, 1, first=1)
    assert (len(state.deck), len(state.discards), len(game.cards.factions)) == (59 - players, 1, 12)
    assert state.actor == 1
