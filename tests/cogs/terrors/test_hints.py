"""What a hint advises, and why, for lasting effects, triggers, compulsory picks and "that many"."""

from random import Random

from cogs.terrors.lessons import hint
from rules.computer.tactics import tactics_for
from rules.text import PLAIN
from tests.rules.terrors.generated import generated_game
from tests.rules.terrors.scenes import Scene, relic, sensible_game


def hinted(scene):
    return PLAIN(hint(scene.view, tactics_for(scene.game).advise(scene.view, Random(1))))


def test_a_lasting_relic_is_recommended_by_its_own_words():
    scene = Scene(relic_cards=[relic("Gem", [], ongoing={"whenever": "play", "then": {"power": 1}})], coin=3)
    scene.street("Shade", "Gem", "Shade", "Shade", "Shade")
    assert "Gem" in hinted(scene) and hinted(scene).endswith("Whenever you play a card: +1 Power.")


def test_a_compulsory_destroy_names_the_weakest_card_and_is_not_called_a_gain():
    scene = Scene({"destroy": 1, "zones": ["hand"], "must": True}, hand=["Wolf", "Cultist"]).play()
    assert "Cultist" in hinted(scene) and hinted(scene).endswith("You should miss it least.")


def test_every_move_of_a_generated_pack_can_be_hinted():
    for seed in range(4):
        game = generated_game(Random(seed))
        for _, (state, seat) in zip(range(40), sensible_game(game, seed), strict=False):
            view = game.view(state, seat)
            assert all(PLAIN(hint(view, move)) for move in view.moves[:20])
