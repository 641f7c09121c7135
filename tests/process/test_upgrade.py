"""Games that the last release began go on under today's code, by the buttons on its own messages."""

import shutil
import subprocess
from random import Random

import pytest

from tests.harness import MOVE_CONTROLS
from tests.process.processes import ROOT, parlour
from tests.process.test_games import PATIENCE, begin, move, seat, turn_of

pytestmark = pytest.mark.slow
RELEASE = "be072f3"


@pytest.fixture
def release(tmp_path):
    archive = tmp_path / "release.tar"
    if subprocess.run(["git", "-C", ROOT, "archive", "-o", archive, RELEASE], check=False).returncode:
        pytest.skip("this checkout lacks the release's commit")
    shutil.unpack_archive(archive, tmp_path / "release")
    return tmp_path / "release"


async def test_old_buttons_work_and_each_table_moves_over_to_plain_messages(sandbox, real_redis, release):
    tables, rng = {game: seat(sandbox, 2) for game in ("lam2", "terrors", "sherlock", "lobby")}, Random(1)
    card_games = [tables["lam2"], tables["terrors"]]

    async def play(people, moves):
        for _ in range(moves):
            turn = await sandbox.until(lambda: turn_of(people), PATIENCE)
            await move(turn, rng)

    async with parlour("run", REDIS_URL=real_redis.url, PYTHONPATH=str(release)):
        await sandbox.ready()
        for game in ("lam2", "terrors"):
            await begin(game, *tables[game], timer="1h")
            await play(tables[game][1], 7)
        await begin("sherlock", *tables["sherlock"], pace=1)
        lobby_channel, (host, guest) = tables["lobby"]
        await host.slash(lobby_channel, "terrors start")
        lobby = await host.sees(lobby_channel, button="Join")
        await sandbox.until(lambda: any(len(message.reactions) == 7 for message in tables["sherlock"][0].messages))
        turns = [await sandbox.until(lambda people=people: turn_of(people), PATIENCE) for _, people in card_games]
    assert lobby.payload["embeds"] and all(dm.payload["embeds"] for _, dm, _ in turns)

    async with parlour("run", REDIS_URL=real_redis.url) as today:
        await sandbox.ready()
        for turn, (_, people) in zip(turns, card_games, strict=True):
            assert await move(turn, rng) is None
            await play(people, 6)
        await guest.click(lobby, "Join")
        await guest.sees(lobby_channel, guest.name, button="Begin")

        def moved_over():
            public = [message for channel, _ in tables.values() for message in channel.messages]
            dms = [dm for _, people in card_games for person in people for dm in person.dm.messages]
            live = [dm for dm in dms if any(control.id.startswith(MOVE_CONTROLS) for control in dm.controls)]
            return not any(message.payload["embeds"] for message in [*public, *live])

        await sandbox.until(moved_over, PATIENCE)
        told = [message.content for _, people in card_games for person in people for message in person.dm.messages]
        assert not any("may have been lost" in text for text in told) and " ERROR " not in today.log
