"""The shared properties, with the house decks and with generated packs.

`LAM2_GAMES=10000 pytest tests/rules/lam2/test_properties.py -k house` is the long run.
"""

from contextlib import suppress
from random import Random
from typing import get_args

import pytest
from pydantic import ValidationError

from rules.computer.search import search
from rules.computer.tactics import tactics_for
from rules.lam2 import GAME, Lam2Options
from rules.lam2.cards.pack import Card, Lam2Pack
from rules.lam2.cards.vocabulary import VERBS, Effect, Lasting, OpenZone, Reaction
from rules.lam2.scoring import points
from rules.lam2.state import HAND_LIMIT, PUBLIC_BIT
from rules.lam2.text.hints import reason
from rules.lam2.text.moves import describe
from rules.text import from_stored, to_stored
from tests.rules.lam2.positions import cards_in, census, house, pack_data
from tests.rules.long_runs import LAM2_GAMES, with_seeds
from tests.rules.properties import check_game, random_step

TABLES = [(deck, players) for deck in ("sherlock-in-hell", "original", "combined") for players in house(deck).seats]
GAMES_PER_TABLE = -(-LAM2_GAMES // len(TABLES))
NAMES = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Oak", "Yew"]


def careful_step(game, state, rng):
    assert all(len(hand) <= HAND_LIMIT for hand in state.hands)
    if rng.random() < (0.3 if state.pending else 0.02):
        view = game.view(state, state.actor)
        forecasts = game.forecasts(view)
        for move, forecast in forecasts.items():
            assert all(map(str, [view.prompt, *describe(view, move, forecast), reason(view, move, forecasts)]))
        assert view.score.points == points(game.cards, view.faction.index, state.neighborhoods[view.seat])
    return random_step(game, state, rng)


@pytest.mark.parametrize(("deck", "players"), TABLES)
def test_house_games_keep_every_property(deck, players):
    for seed in range(GAMES_PER_TABLE):
        games = 2 if seed % 10 == 9 else 1
        game = house(deck, games=games, rift=seed % 2 == 0)
        _, events = check_game(game, players, seed, census, careful_step, audit_share=0.05)
        assert sum(len(str(event.text).encode()) for event in events) < 10_000 * games


def random_filter(rng):
    parts = {
        "card": rng.choice(["hero", "monster", "neutral", "this"]),
        "named": rng.sample([*NAMES, "Satan", "Mr. Hyde"], 2),
        "tag": "undead",
        "min_icons": rng.randrange(3),
        "max_icons": rng.randrange(4),
    }
    return {key: value for key, value in parts.items() if rng.random() < (0.35 if key == "card" else 0.06)}


def random_effect_of(verb, rng):
    """Any mix of words that the model accepts."""
    while True:
        condition = random_filter(rng) | {"in": rng.choice(get_args(OpenZone)), "at_least": rng.choice([1, 2])}
        extras = {
            "count": rng.choice([2, 3, 10, "all"]),
            "up_to": True,
            "all_but": rng.choice([1, 2, 4]),
            "look": rng.choice([1, 3, "all"]),
            "random": True,
            "offer": rng.choice(["hero", "neutral", "this"]),
            "who": rng.choice(["other", "others", "everyone", "next", "previous"]),
            "other": rng.choice(["next", "previous"]),
            rng.choice(["when", "unless"]): condition,
        }
        step = {"do": verb, "from": rng.choice(VERBS[verb].sources or [None])} | random_filter(rng)
        step |= {key: value for key, value in extras.items() if rng.random() < (0.1 if value is condition else 0.3)}
        try:
            return Effect.model_validate(step)
        except ValidationError:
            continue


def random_effects(verbs, rng, named=0):
    """Where one player has been named, they often speak of that same player."""
    effects = []
    for verb in verbs:
        effect = random_effect_of(verb, rng)
        if named == 1 and rng.random() < 0.6:
            with suppress(ValidationError):
                words = effect.model_dump(by_alias=True) | {rng.choice(["who", "other"]): "same"}
                effect = Effect.model_validate(words)
        named += len(effect.players_named)
        effects.append(effect)
    return effects


def random_reaction(rng):
    while True:
        whose = rng.choice(["yours", "others", "anyone"])
        skill = random_effects(rng.choices(list(VERBS), k=rng.randint(1, 2)), rng, named=whose != "yours")
        words = {"on": rng.choice(["play", "discard", "discard", "turn"]), "whose": whose, "skill": skill}
        with suppress(ValidationError):
            return Reaction(**words, **random_filter(rng), optional=rng.random() < 0.3)


def random_lasting(rng):
    while True:
        with suppress(ValidationError):
            return Lasting(does=rng.choice(["guard", "score"]), **random_filter(rng))


def random_card(name, rng):
    verbs = sorted(rng.choices(list(VERBS), k=rng.randint(1, 4)), key=lambda verb: verb == "copy")
    skill = random_effects(verbs, rng)
    side = rng.choice(["hero", "monster", "neutral"])
    return Card(
        name=name,
        side=side,
        icons=0 if side == "neutral" else rng.choice([0, 1, 2, 9]),
        copies=rng.randint(1, 4),
        tags=["undead"] * (rng.random() < 0.3),
        skill=skill,
        optional=rng.random() < 0.3,
        choose_one=len(verbs) > 1 and not any(effect.refers_back for effect in skill) and rng.random() < 0.3,
        reaction=random_reaction(rng) if rng.random() < 0.2 else None,
        lasting=random_lasting(rng) if rng.random() < 0.15 else None,
        protected=rng.random() < 0.1,
        alter_ego=rng.choice([None, None, "Mr. Hyde", *(other for other in NAMES[:2] if other != name)]),
    )


def random_game(rng):
    factions = [{"side": rng.choice(["hero", "monster"]), "bonus": rng.sample(NAMES, count % 3)} for count in range(6)]
    replaces = rng.choice(GAME.house_sets)
    data = pack_data(factions=factions, replaces=replaces, guests=["Satan", "Mr. Hyde", "undead"])
    while True:
        try:
            pack = Lam2Pack.model_validate(data | {"cards": [random_card(name, rng) for name in NAMES]})
        except ValidationError:
            continue
        options = Lam2Options(deck=rng.choice([replaces, replaces, "combined"]), rift=rng.random() < 0.5)
        return GAME(options, {replaces: pack})


def step_with_computers(game, state, rng):
    seat, move = careful_step(game, state, rng)
    if rng.random() < 0.15:
        move = search(game, game.view(state, seat), rng, iterations=8 if rng.random() < 0.05 else 0)
    return seat, move


@with_seeds(20, LAM2_GAMES // 5)
def test_no_accepted_pack_hangs_or_crashes_a_game(seeds):
    for seed in seeds:
        rng = Random(seed)
        game = random_game(rng)
        _, events = check_game(game, rng.choice(game.seats), seed, census, step_with_computers)
        assert all(str(event.text) and from_stored(to_stored(event.text)) == event.text for event in events)


def hide_differently(game, state, seat, rng):
    """The same state, with the cards and factions that a seat cannot see dealt anew."""
    other = game.load(game.dump(state))
    places = [
        (pile, at)
        for pile in (other.deck, *other.hands)
        for at, card in enumerate(pile)
        if not other.seen[card] >> seat & 1
    ]
    cards = [pile[at] for pile, at in places]
    for (pile, at), card in zip(places, rng.sample(cards, len(cards)), strict=True):
        other.seen[card], pile[at] = state.seen[pile[at]], card
    hidden = [each for each, known_to in enumerate(state.unmasked) if not known_to >> seat & 1]
    shown = {faction for each, faction in enumerate(state.factions) if each not in hidden}
    spare = [faction for faction in range(len(game.cards.factions)) if faction not in shown]
    for each, faction in zip(hidden, rng.sample(spare, len(hidden)), strict=True):
        other.factions[each] = faction
    other.chance.seed += 1
    return other


@pytest.mark.parametrize("generated", [False, True])
def test_states_that_differ_only_in_secrets_give_the_same_view_and_the_same_playout_move(generated):
    for seed in range(8):
        rng = Random(seed)
        game = random_game(rng) if generated else house("combined")
        players = rng.choice(game.seats)
        state, _ = game.setup(players, seed)
        while (actor := state.actor) is not None:
            seat = rng.choice([actor, rng.randrange(players)])
            other = hide_differently(game, state, seat, rng)
            assert game.view(other, seat) == game.view(state, seat)
            if seat == actor:
                assert tactics_for(game).playout_move(other, seat, rng) == tactics_for(game).playout_move(
                    state, seat, rng
                )
            game.apply(state, actor, rng.choice(state.moves))


def test_an_event_names_only_cards_that_its_readers_have_seen():
    game, rng = house("combined"), Random(1)
    for seed in range(20):
        state, _ = game.setup(4, seed)
        while state.actor is not None:
            before = list(state.seen)
            for event in game.apply(state, state.actor, rng.choice(state.moves)):
                bit = PUBLIC_BIT if event.to is None else 1 << event.to
                seen = {
                    name
                    for name, *masks in zip(game.cards.names, before, state.seen, strict=True)
                    if (masks[0] | masks[1]) & bit
                }
                assert cards_in(event.text) <= seen, event


def test_whoever_loses_or_gains_a_card_by_anothers_move_is_touched_by_it():
    for seed in range(30):
        rng = Random(seed)
        game = random_game(rng) if seed % 2 else house("combined", rift=False)
        state, _ = game.setup(4, seed)
        while (mover := state.actor) is not None:
            before, current = game.load(game.dump(state)), state.current
            touched = {seat for event in game.apply(state, mover, rng.choice(state.moves)) for seat in event.touches}
            assert mover not in touched
            for seat in set(range(4)) - touched - {mover, current}:
                assert (state.hands[seat], state.neighborhoods[seat]) == (
                    before.hands[seat],
                    before.neighborhoods[seat],
                )
