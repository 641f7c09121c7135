"""Real discord.py processes take the sandbox for Discord."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from bot.sandbox import Fault, RefusedError, Sandbox, UnansweredError

pytestmark = pytest.mark.slow


@asynccontextmanager
async def tiny_bot(sandbox, *arguments):
    script = Path(__file__).with_name("tiny_bot.py")
    process = await asyncio.create_subprocess_exec(
        sys.executable, script, *arguments, env=os.environ | sandbox.environment
    )
    try:
        yield process
    finally:
        process.kill()
        await process.wait()


async def test_a_bot_serves_commands_controls_files_threads_and_dms():
    async with Sandbox() as sandbox, tiny_bot(sandbox, "one"):
        server = sandbox.add_server()
        channel, ada, bram = server.add_channel(), server.add_user("Ada"), server.add_user("Bram")
        await sandbox.ready()

        table = await ada.slash(channel, "toy post").reply()
        assert (table.text, table.picture.alt, sandbox.read(table.picture)) == ("one\nTable", "A table", b"picture")
        assert (await bram.click(table, "Press")).kind == "update"
        assert sandbox.refresh(table).content == "one got press"
        await bram.select(table, "Tea")
        assert (await ada.sees(channel, "one got tea")).picture == table.picture

        secret = await ada.slash(channel, "toy post", private=True).reply()
        assert secret.only_for == ada.id
        assert [len(user.messages(channel)) for user in (ada, bram)] == [2, 1]
        with pytest.raises(RefusedError):
            bram.click(secret, "Press")

        assert (await ada.slash(channel, "toy whisper", member=bram).reply()).text == "Sent"
        assert (bram.find(bram.dm).text, ada.messages(bram.dm)) == ("Psst", [])
        bram.close_dms()
        assert (await ada.slash(channel, "toy whisper", member=bram).reply()).text == "Refused with 50007"

        assert (await ada.slash(channel, "toy read", file=("my pack.toml", b"x")).reply()).text == "my pack.toml: x"
        offered = await ada.autocomplete(channel, "toy drink", "kind", "t")
        assert [choice["value"] for choice in offered.choices] == ["tea", "toddy"]
        await ada.slash(channel, "toy drink", kind="tea")
        assert [(thread.name, thread.messages[0].text) for thread in server.threads] == [("tea", "Poured")]

        assert not ada.find(channel, "not meant to hear")
        assert sandbox.record.answered == sandbox.record.interactions == len(sandbox.record.response_times) == 9


async def test_a_bot_serves_deferred_clicks_member_menus_roles_and_commands_in_dms():
    async with Sandbox() as sandbox, tiny_bot(sandbox, "one"):
        server = sandbox.add_server()
        channel, ada, bram = server.add_channel(), server.add_user("Ada"), server.add_user("Bram")
        await sandbox.ready()

        for place, private in [(channel, False), (channel, True), (ada.dm, False)]:
            table = await ada.slash(place, "toy post", private=private).reply()
            click = ada.click(table, "Redraw")
            followup = await click.reply()
            assert (click.kind, followup.text, followup.only_for) == ("deferred", "Only for you", ada.id)
            redrawn = sandbox.refresh(table)
            assert (redrawn.text, redrawn.files, redrawn.only_for) == ("Redrawn", [redrawn.picture], table.only_for)
            assert (redrawn.picture.alt, sandbox.read(redrawn.picture)) == ("The next table", b"redrawn")

        table = await ada.slash(channel, "toy post").reply()
        assert (await ada.select(table, bram, ada).reply()).text == "Invited Bram and Ada"
        assert (await ada.member_command(channel, "Challenge", bram).reply()).text == "Ada challenges Bram"
        role = server.add_role("Night owls")
        assert (await ada.slash(channel, "summon", role=role).reply()).text == "Summoned Night owls"

        assert (ada.member_commands(channel), ada.member_commands(ada.dm)) == (["Challenge"], [])
        with pytest.raises(RefusedError, match="no command /summon here"):
            ada.slash(ada.dm, "summon", role=role)
        assert sandbox.record.failures == []


async def test_servers_reach_their_own_shard_and_dms_reach_shard_zero():
    async with Sandbox() as sandbox, tiny_bot(sandbox, "zero", "0/2"), tiny_bot(sandbox, "one", "1/2"):
        first, second = sandbox.add_server(), sandbox.add_server()
        ada = second.admit(first.add_user("Ada"))
        here, there = first.add_channel(), second.add_channel()
        await sandbox.ready(2)

        assert (await ada.slash(here, "toy post").reply()).content == "zero"
        assert (await ada.slash(there, "toy post").reply()).content == "one"
        await ada.slash(there, "toy whisper", member=ada)
        await ada.click(await ada.sees(ada.dm, "Psst"), "Press")
        assert ada.find(ada.dm).text == "zero got press"

        async with tiny_bot(sandbox, "upgrade", "1/2"):
            await sandbox.ready(3)
            ada.react(ada.find(there, "Table"), "🔔")
            await ada.sees(there, "one saw 🔔")
            await ada.sees(there, "upgrade saw 🔔")
        assert sorted(identify.shard for identify in sandbox.record.identifies) == [0, 1, 1]


async def test_a_bot_rides_out_gateway_and_rest_faults():
    async with Sandbox() as sandbox, tiny_bot(sandbox, "one"):
        server = sandbox.add_server()
        channel, ada = server.add_channel(), server.add_user("Ada")
        await sandbox.ready()
        table = await ada.slash(channel, "toy post").reply()

        def sightings(emoji):
            return sum(emoji in message.text for message in channel.messages)

        sandbox.gateway.suspend()
        ada.react(table, "🔔")
        sandbox.gateway.restore()
        await ada.sees(channel, "saw 🔔")
        assert (sandbox.record.resumes, len(sandbox.record.identifies)) == (1, 1)

        sandbox.gateway.drop(replay=2)
        await channel.until(lambda: sightings("🔔") == 2)

        sandbox.gateway.drop(resumable=False)
        ada.react(table, "👻")
        await sandbox.ready()
        assert len(sandbox.record.identifies) == 2

        sandbox.faults.add(Fault("POST /channels/*", 429, retry_after=0.05))
        sandbox.faults.add(Fault("POST /channels/*", 502, after=True))
        sandbox.record.reset()
        ada.react(table, "🎩")
        await sandbox.until(lambda: sandbox.record.statuses[200])
        assert [call.status for call in sandbox.record.calls] == [429, 502, 200]
        assert (sightings("🎩"), sightings("👻")) == (1, 0)

        sandbox.faults.double_events = 1
        ada.react(table, "🐈")
        await channel.until(lambda: sightings("🐈") == 2)
        sandbox.faults.clear()

        sandbox.faults.add(Fault("* /interactions/*", delay=3.05))
        with pytest.raises(UnansweredError):
            await ada.click(table, "Press")
        await sandbox.until(lambda: sandbox.record.statuses[404])
        assert sandbox.record.failures[-1].error.startswith("10062")
