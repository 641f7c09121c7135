"""Play all, against every order of the same plain cards."""

from itertools import permutations
from random import Random

from rules.terrors.cards.timing import DOWN
from tests.rules.long_runs import TERRORS_GAMES, with_seeds
from tests.rules.terrors.generated import count
from tests.rules.terrors.scenes import ALL, HOUSE, Scene, begun, monster, relic

BEHIND = {"when": {"of": "deficit"}, "coin": 2}
BOUNDS = [{}, {"at_most": 1}, {"at_least": 3}, {"at_least": 2, "at_most": 2}]


def gains(state):
    me, foe = state.sides
    if state.phase == "over":
        return (1000 if foe.health <= 0 else -1000,) * 9
    return me.coin, me.power, me.armor, me.terror, me.health, state.discount, foe.must_discard, -foe.health, -foe.terror


def check_no_order_is_better(game, state):
    stored, me = game.dump(state), state.sides[0]
    steps = [("play", card) for card in me.hand] + [("relic", place) for place in range(len(me.relics))]
    game.apply(state, 0, ALL)
    got = gains(state)
    for order in set(permutations(steps)):
        other = game.load(stored)
        for verb, number in order:
            if other.phase != "over":
                move = (verb, other.sides[0].hand.index(number) if verb == "play" else number)
                if verb == "play" or move in game.legal_moves(other, 0):
                    game.apply(other, 0, move)
        result = gains(other)
        assert result == got or not all(theirs >= ours for theirs, ours in zip(result, got, strict=True)), order


def test_a_bonus_for_less_health_comes_before_healing():
    cards = [monster("Healer", play=[{"restore": 3}, BEHIND]), monster("Beggar", play=BEHIND)]
    assert Scene(monsters=cards, hand=["Healer", "Beggar"], health=44).do(ALL).me.coin == 2
    cards = [monster("Healer", play=[BEHIND, {"restore": 3}]), monster("Beggar", play=BEHIND)]
    assert Scene(monsters=cards, hand=["Healer", "Beggar"], health=44).do(ALL).me.coin == 4


def test_a_relic_heals_only_after_the_cards_that_are_yet_to_be_drawn():
    cards = [monster("Scout", play={"draw": 1}), monster("Beggar", play=BEHIND)]
    jar = relic("Jar", {"restore": 2})
    scene = Scene(monsters=cards, relic_cards=[jar], relics=["Jar"], hand=["Scout"], deck=["Beggar"], health=44).do(ALL)
    assert (scene.me.coin, scene.me.health) == (2, 45)


@with_seeds(25, TERRORS_GAMES)
def test_no_order_of_plain_house_cards_is_better(seeds):
    plain = [
        card
        for card in HOUSE.cards.by_id
        if card.timing.plain and (card.timing.reads or ("deficit", DOWN) in card.timing.changes)
    ]
    relics = [card for card in HOUSE.cards.by_id if card.use and card.use.automatic and card.use.timing.plain]
    for rng in map(Random, seeds):
        state = begun(HOUSE)
        me, foe = state.sides
        me.hand = sorted(card.face.id for card in rng.choices(plain, k=4))
        me.relics = [rng.choice(relics).face.id]
        me.health, foe.health = rng.randint(34, 40), 40
        check_no_order_is_better(HOUSE, state)


def plain_effect(rng):
    def clause():
        verb = rng.choice(["power", "coin", "armor", "terror", "restore", "damage"] * 3 + ["lose_health"])
        words = {verb: rng.randint(1, 3)}
        if rng.random() < 0.3 and verb != "lose_health":
            words["per"] = count(rng) | {"every": rng.choice([1, 1, 5])}
        if rng.random() < 0.5:
            words["when"] = rng.choice([{"of": "deficit"}, count(rng)]) | rng.choice(BOUNDS)
        return words

    return [clause() for _ in range(rng.randint(1, 2))]


@with_seeds(30, TERRORS_GAMES // 2)
def test_no_order_of_generated_plain_cards_is_better(seeds):
    names = [f"Starter {number}" for number in range(4)]
    for rng in map(Random, seeds):
        scene = Scene(monsters=[monster(name, play=plain_effect(rng)) for name in names], hand=names)
        scene.me.health, scene.foe.health = rng.randint(38, 44), 43
        check_no_order_is_better(scene.game, scene.state)


@with_seeds(20, TERRORS_GAMES // 4)
def test_no_order_of_cards_with_plain_triggers_is_better(seeds):
    names = [f"Starter {number}" for number in range(4)]
    for rng in map(Random, seeds):
        cards = [monster(name, rng.choice(["beast", "undead"]), play=plain_effect(rng)) for name in names]
        for card in rng.sample(cards, 2):
            only = rng.choice([None, {"faction": "beast"}])
            card["ongoing"] = {"whenever": "play", "only": only, "then": plain_effect(rng)}
        scene = Scene(monsters=cards, hand=names)
        scene.me.health, scene.foe.health = rng.randint(38, 44), 43
        check_no_order_is_better(scene.game, scene.state)


def test_trying_orders_leaves_the_game_untouched():
    brittle = relic("Glass", [], ongoing={"whenever": "play", "then": {"power": 5, "destroy_this": True}})
    scene = Scene(relic_cards=[brittle], relics=["Glass"], hand=["Wolf", "Cultist"]).do(ALL)
    assert (scene.me.power, scene.names(scene.me.discard)) == (7, ["Glass"])
