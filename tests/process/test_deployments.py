"""The real bot, playing on each kind of Redis and through a restore."""

import re
import shutil
import subprocess

import pytest

from tests.process.playing import Game
from tests.process.processes import ROOT, parlour
from tests.servers import RedisCluster, TlsRedisServer

pytestmark = pytest.mark.slow


def follow_the_manual(heading, data):
    """Run the first commands under a heading of docs/hosts/operating.md."""
    manual = (ROOT / "docs/hosts/operating.md").read_text("utf-8")
    commands = re.search(rf"(?s)\n## {heading}\n.*?```sh\n(.*?)```", manual)[1]
    if not shutil.which("redis-cli"):
        commands = commands.replace("redis-cli", "valkey-cli")
    subprocess.run(["sh", "-ec", f'data="$1"\n{commands}', "sh", data], check=True)


async def test_a_game_is_played_over_tls(sandbox, tmp_path):
    with TlsRedisServer(tmp_path / "server", requirepass="p@ss/word") as server:
        async with parlour("run", REDIS_URL=server.url) as bot:
            game = Game(sandbox)
            await sandbox.ready()
            await game.begin()
            before = await game.cards(game.ada)
            await game.draw(game.ada, then=game.bram)
            assert await game.cards(game.ada) != before
    assert "ERROR" not in bot.log


async def test_games_are_played_on_every_node_of_a_cluster(sandbox, tmp_path):
    with RedisCluster(tmp_path / "servers") as cluster:

        def holds_a_table(node):
            with node.client() as client:
                return client.keys("parlour:*:table:*")

        async with parlour("run", REDIS_URL=cluster.url) as bot:
            games = [Game(sandbox) for _ in range(60)]
            await sandbox.ready()
            while not all(map(holds_a_table, cluster.nodes)):
                game = games.pop()
                await game.begin()
                await game.draw(game.ada, then=game.bram)
    assert "ERROR" not in bot.log


async def test_a_restored_backup_brings_back_a_game_in_progress(sandbox, tmp_path):
    data = tmp_path / "data"
    async with parlour("run"):
        game = Game(sandbox)
        await sandbox.ready()
        await game.begin()
        await game.draw(game.ada, then=game.bram)
        at_backup = await game.cards(game.bram)
        follow_the_manual("Backup", data)
        await game.draw(game.bram, then=game.ada)
        assert await game.cards(game.bram) != at_backup

    follow_the_manual("Restore", data)

    async with parlour("run") as bot:
        await bot.says("has connected")
        assert await game.cards(game.bram) == at_backup
        await game.bram.sees(game.bram.dm, "interruption", button="Draw")
        assert not game.ada.find(game.ada.dm, button="Draw")
        await game.draw(game.bram, then=game.ada)
        assert await game.cards(game.bram) != at_backup
    assert "ERROR" not in bot.log
