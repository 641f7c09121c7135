"""A second tap on the same spot, just after a redraw, does nothing that cannot be undone."""

from random import Random

import pytest

from cogs.common.screens.controls import Control, decode_move
from tests.harness import controls_of, moves_of, open_room
from tests.phone import capture, open_phone

pytestmark = pytest.mark.slow
ENDS_YOUR_PART = ("leave", "claim", "end")
NOT_PRESSED = (*ENDS_YOUR_PART, "pause", "rules")
TAPS = 250


def buttons_of(message):
    return [control for control in controls_of(message) if "style" in control]


def is_final(table, button):
    control = Control.parse(button.get("custom_id", ""))
    if control is None or button.get("disabled") or control.action not in ("move", "pick"):
        return control is not None and control.action in ENDS_YOUR_PART
    decision, _, choice = control.argument.partition(":")
    game, seat, move = table.game, int(decision.partition(".")[0]), decode_move(choice.rpartition("=")[2])
    after = game.load(table.record.state)
    game.apply(after, seat, move)
    goes_on = game.turn(after) == game.turn(table.state) and tuple(game.actors(after)) == table.actors == (seat,)
    return not (goes_on and game.can_undo(table.state, after, seat, move))


def overlap(one, other):
    return one[0] < other[1] and other[0] < one[1] and one[2] < other[3] and other[2] < one[3]


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(
    ("game", "people", "computers", "options"),
    [
        ("lam2", 1, 1, {"deck": "combined"}),
        ("lam2", 3, 0, {}),
        ("terrors", 1, 1, {"havens": True}),
        ("terrors", 2, 0, {}),
    ],
)
async def test_no_final_move_lands_under_the_finger(fake_redis, monkeypatch, game, people, computers, options, seed):
    rng, taps = Random(seed), []
    async with open_room(monkeypatch) as room:
        players = room.people(people)
        await room.begin(game, players, computers, **options)
        for _ in range(TAPS):
            table = await room.loaded()
            if not table.actors:
                break
            person = next((one for one in players if table.is_called(table.require_seat(one.id))), None)
            if person is None:
                await room.skip(2)
                continue
            dm = room.dm(person)
            usable = [
                (position, button)
                for position, button in enumerate(buttons_of(dm))
                if not button.get("disabled") and button.get("custom_id", "end").partition(":")[0] not in NOT_PRESSED
            ]
            if (picks := [move for move in moves_of(dm) if move[1]]) and rng.random() < 0.35:
                await room.move(person, dm, rng.choice(picks))
                continue
            (position, button), before = rng.choice(usable), capture(room, dm, person)
            after = (await room.click(person, dm, custom_id=button["custom_id"])).response
            table = await room.loaded()
            finals = {at: other["label"] for at, other in enumerate(buttons_of(after)) if is_final(table, other)}
            taps.append((before, position, button["label"], capture(room, after, person), finals))
    async with open_phone() as phone:
        befores, afters = (await phone.buttons([tap[0] for tap in taps]), await phone.buttons([tap[3] for tap in taps]))
    traps = {
        (pressed, label)
        for (_, position, pressed, _, finals), was, now in zip(taps, befores, afters, strict=True)
        for at, label in finals.items()
        if overlap(was[position], now[at])
    }
    assert len(taps) > 30 and not traps
