"""Whole games with the house cards, played by clicking."""

from random import Random

import pytest

from rules.computer.tactics import tactics_for
from rules.terrors import GAME
from tests.cogs.terrors.playing import fix_seed, make, play_sensibly, view_of
from tests.harness import labels_of, moves_of, open_room, text_of

FEATURES = {"abbey", "haven", "horde", "haunt", "ability"}
"""Each is also the kind of the event that tells of it."""


def feature(view, move):
    match move:
        case ("abbey" | "horde" as verb, *_):
            return verb
        case ("buy", slot) if view.street[slot].rewarded:
            return "haven"
        case ("ability", index) if view.sides[view.seat].overlord.abilities[index].terror:
            return "ability"
        case ("pick", *_) if view.decision.kind == "haunt":
            return "haunt"
    return None


def curious_move(game, view, used):
    """Sensible play that takes the first chance to try each feature."""
    if view.phase == "overlords":
        return next(move for move in view.moves if view.overlords[move[1]].uses_terror)
    new = (move for move in view.moves if feature(view, move) in FEATURES - used)
    return next(new, None) or tactics_for(game).advise(view, Random(0))


def seed_with_every_feature(game):
    for seed in range(200):
        (state, _), used = game.setup(2, seed), set()
        while actors := game.actors(state):
            view = game.view(state, actors[0])
            move = curious_move(game, view, used)
            used.add(feature(view, move))
            game.apply(state, actors[0], move)
        if used >= FEATURES:
            return seed
    raise AssertionError("no game uses every feature")


async def test_a_whole_game_uses_every_feature_and_survives_a_restart_in_mid_decision(room, monkeypatch):
    game = GAME(GAME.options_type(havens=True))
    fix_seed(monkeypatch, seed_with_every_feature(game))
    people, used = room.people(2), set()
    await room.begin("terrors", people, havens=True)
    seats = (await room.loaded()).record.seat_of
    people.sort(key=lambda person: seats(person.id))

    while person := room.to_move(people):
        view = await view_of(room, person)
        move = curious_move(game, view, used)
        new = feature(view, move) if feature(view, move) not in used else None
        if new == "haunt":
            asked = room.dm(person).id, moves_of(room.dm(person))
            await room.restart()
            assert (room.dm(person).id, moves_of(room.dm(person))) == asked
        await make(room, person, move)
        if new:
            assert new in await room.events()
            used.add(new)

    assert used == FEATURES
    assert " wins!" in text_of(room.table()) and "Rematch" in labels_of(room.table())
    assert not [message for message in room.public() if message.attachments], "it was played from text alone"


@pytest.mark.slow
async def test_a_solo_game_against_the_computer(room):
    ada = room.person("Ada")
    await room.begin("terrors", [ada], computers=1)
    await play_sensibly(room, [ada])
    assert "health ran out" in text_of(room.table()) and "Rematch" in labels_of(room.table())
    assert "🏆" in text_of(room.dm(ada))


@pytest.mark.slow
async def test_pictures_come_with_alt_text_and_are_not_said_again_in_the_text(fake_redis, monkeypatch):
    async with open_room(monkeypatch, pictures=True) as room:
        people = room.people(2)
        await room.begin("terrors", people, havens=True)
        assert room.table().attachments and room.dm(room.to_move(people)).attachments
        await play_sensibly(room, people, until=lambda: "Round 2" in text_of(room.table()))
        person = room.to_move(people)
        view, dm = await view_of(room, person), room.dm(person)
        assert all(each.attachments[0].description for each in (dm, room.table()))
        assert all(
            card.name in dm.attachments[0].description for card in (*view.hand, *(slot.card for slot in view.street))
        )
        assert not any(heading in text_of(dm) for heading in ("Your hand", "The Street"))
