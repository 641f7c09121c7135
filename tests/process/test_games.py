"""`parlour run` as a real process, over loopback HTTP and websocket, on a real Redis."""

from random import Random

import pytest

from cogs.common.screens.paging import PAGE_PREFIX
from tests.cogs.sherlock.reading import answers_in_payload
from tests.harness import MOVE_CONTROLS
from tests.process.processes import parlour

pytestmark = pytest.mark.slow
PATIENCE = 40


async def begin(game, channel, people, **options):
    await people[0].slash(channel, f"{game} start", **options)
    lobby = await people[0].sees(channel, button="Begin")
    for person in people[1:]:
        await person.click(lobby, "Join")
    await people[0].click(lobby, "Begin")


def turn_of(people):
    """Somebody who can move, with their DM and its controls."""
    for person in people:
        for dm in person.messages(person.dm)[-1:]:
            if controls := [control for control in dm.controls if control.id.startswith(MOVE_CONTROLS)]:
                return person, dm, controls
    return None


async def move(turn, rng):
    """Gives the refusal, or None once the DM has changed in place. An answer with a picture is deferred first."""
    person, dm, controls = turn
    control = rng.choice(controls)
    values = [value for value in control.options if not value.startswith(PAGE_PREFIX)]
    action = await (person.select(dm, rng.choice(values), menu=control) if values else person.click(dm, control))
    if action.kind in ("message", "thinking"):
        return await action.reply()

    def changed():
        return next(
            (now for now in person.messages(person.dm) if now.id == dm.id and now.controls != dm.controls), None
        )

    await person.dm.until(lambda: action.replies or changed(), PATIENCE)
    if (page := changed()) and page.button("Continue"):
        await person.click(page, "Continue")
    return next(iter(action.replies), None)


def seat(sandbox, count):
    server = sandbox.add_server()
    return server.add_channel(), [server.add_user(name) for name in ("Ada", "Bram", "Cora")[:count]]


async def test_a_game_survives_kill_9_and_is_finished_by_the_next_process(sandbox, real_redis):
    (channel, people), rng = seat(sandbox, 3), Random(1)
    async with parlour("run", REDIS_URL=real_redis.url) as first:
        await sandbox.ready()
        await begin("lam2", channel, people)
        for _ in range(20):
            assert not await move(await sandbox.until(lambda: turn_of(people), PATIENCE), rng)
        first.process.kill()
        await first.exit_status()
    table = channel.messages[-1]

    async with parlour("run", REDIS_URL=real_redis.url) as second:
        await sandbox.until(lambda: len(sandbox.record.identifies) == 2, PATIENCE)
        await sandbox.ready()
        while True:
            await sandbox.until(lambda: turn_of(people) or people[0].find(channel, button="Rematch"), PATIENCE)
            if not (turn := turn_of(people)):
                break
            assert not await move(turn, rng)
        await channel.until(lambda: sandbox.refresh(table) is None)
        (result,) = channel.messages
        assert result.picture is not None
        assert "Sent the slash commands" in first.log and "Sent the slash commands" not in second.log
        assert "Traceback" not in first.log + second.log


async def test_a_whole_race_is_played_by_reactions(sandbox, real_redis):
    channel, (ada, bram) = seat(sandbox, 2)
    async with parlour("run", REDIS_URL=real_redis.url):
        await sandbox.ready()
        await begin("sherlock", channel, [ada, bram], pace=1)
        ready = await ada.sees(channel, button="Ready")
        for person in (ada, bram):
            await person.click(ready, "Ready")
        for number in range(1, 6):
            message = await ada.sees(channel, f"suspects** · Round {number}", timeout=PATIENCE)

            def solved(message=message):
                return answers_in_payload(sandbox.refresh(message).payload)

            (right,) = await sandbox.until(solved, PATIENCE)
            bram.react(message, right)
            ada.react(message, right)
        assert f"**Ada** had {right} right, but second" in (await ada.sees(channel, "**Bram** wins!")).text


async def test_a_click_is_answered_in_time_while_redis_hangs(sandbox, real_redis):
    (channel, people), rng = seat(sandbox, 2), Random(2)
    async with parlour("run", REDIS_URL=real_redis.url):
        await sandbox.ready()
        await begin("lam2", channel, people)
        turn = await sandbox.until(lambda: turn_of(people))
        real_redis.freeze()
        try:
            refusal = await move(turn, rng)
        finally:
            real_redis.thaw()
        assert "cannot reach my records" in refusal.text
        assert not await move(turn, rng)
