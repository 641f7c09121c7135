"""The sandbox as a client meets it over HTTP and websocket."""

import asyncio

import aiohttp
import discord
import pytest

from bot.sandbox import Fault, gateway


@pytest.fixture
def post(sandbox, http, channel):
    async def send():
        async with http.post(f"{sandbox.api_url}/channels/{channel.id}/messages", json={"content": "Hi"}) as response:
            await response.read()
            return response

    return send


async def open_gateway(sandbox, http, op, **data):
    socket = await http.ws_connect(sandbox.gateway.url)
    assert (await socket.receive_json())["op"] == 10
    await socket.send_json({"op": op, "d": {"token": sandbox.token, **data}})
    return socket


async def events(socket):
    """The dispatches so far: a heartbeat's answer queues behind them."""
    await socket.send_json({"op": 1, "d": None})
    frames = []
    while (frame := await socket.receive_json())["op"] != 11:
        frames.append(frame)
    return frames


async def test_gateway_bot_recommends_shards_in_json_that_discord_py_accepts(sandbox, http):
    async with http.get(f"{sandbox.api_url}/gateway/bot") as response:
        body = await response.json()
    assert response.headers["Content-Type"] == "application/json"
    assert (body["url"], body["shards"]) == (sandbox.gateway.url, 4)


async def test_a_wrong_token_and_other_origins_are_refused(sandbox, http):
    for headers, status in [({"Authorization": "Bot wrong"}, 401), ({"Origin": "http://example.test"}, 403)]:
        async with http.get(f"{sandbox.api_url}/users/@me", headers=headers) as response:
            assert response.status == status
    socket = await open_gateway(sandbox, http, 2, token="wrong", intents=1)
    assert (await socket.receive()).data == 4004


@pytest.mark.parametrize(("after", "messages"), [(False, 0), (True, 1)])
async def test_a_fault_strikes_before_or_after_the_effect(sandbox, channel, post, after, messages):
    sandbox.faults.add(Fault("PATCH *", 500))
    sandbox.faults.add(Fault("POST /channels/*", 503, after=after))
    assert ((await post()).status, len(channel.messages)) == (503, messages)
    assert (await post()).status == 200


async def test_a_cut_connection_loses_only_the_answer(sandbox, channel, post):
    sandbox.faults.add(Fault(status=0, after=True))
    with pytest.raises(aiohttp.ClientError):
        await post()
    assert len(channel.messages) == 1


async def test_the_global_limit_spares_answers_to_interactions(sandbox, http, post):
    sandbox.faults.global_limit = 2
    responses = [await post() for _ in range(3)]
    assert [response.status for response in responses] == [200, 200, 429]
    assert (await responses[2].json())["global"] and responses[2].headers["Via"]
    async with http.post(f"{sandbox.api_url}/interactions/1/token/callback", json={"type": 6}) as response:
        assert response.status == 404
    assert (sandbox.record.limited, sandbox.record.answers, sandbox.record.invalid) == (3, 1, 1)


async def test_the_channel_limit_is_announced_in_headers(sandbox, post):
    sandbox.faults.channel_limit = (2, 60)
    responses = [await post() for _ in range(3)]
    assert [(r.status, r.headers["X-RateLimit-Remaining"]) for r in responses] == [(200, "1"), (200, "0"), (429, "0")]


async def test_reactions_have_a_limit_of_their_own(sandbox, http, post, channel):
    sandbox.faults.channel_limit, sandbox.faults.reaction_limit = (5, 60), (1, 60)
    await post()
    address = f"{sandbox.api_url}/channels/{channel.id}/messages/{channel.messages[0].id}/reactions/🔔/@me"
    headers = {"Authorization": f"Bot {sandbox.token}"}
    assert [(await http.put(address, headers=headers)).status for _ in range(2)] == [204, 429]
    assert (await post()).status == 200


async def test_latency_delays_a_call_before_it_takes_effect(sandbox, post, channel):
    sandbox.faults.latency = (0.4, 0.4)
    posting = asyncio.ensure_future(post())
    await asyncio.sleep(0.1)
    assert not channel.messages
    assert (await posting).status == 200 and channel.messages


async def test_a_session_hears_only_its_shard_and_its_intents(sandbox, http, bot, channel, ada):
    elsewhere = sandbox.add_server().add_channel()
    intents = discord.Intents(guild_messages=True).value
    socket = await open_gateway(sandbox, http, 2, intents=intents, shard=[0, 2])
    assert [frame["t"] for frame in await events(socket)] == ["READY"]
    ada.react(bot.send(channel, "Heard"), "🔔")
    bot.send(elsewhere, "Another shard's")
    bot.send(ada.dm, "Another intent's")
    assert [frame["d"]["content"] for frame in await events(socket)] == ["Heard"]


@pytest.mark.parametrize(("missed", "expected"), [(2, ["0", "1", "RESUMED"]), (4, [False])])
async def test_resume_replays_in_order_unless_too_much_was_missed(
    sandbox, http, bot, channel, monkeypatch, missed, expected
):
    monkeypatch.setattr(gateway, "BACKLOG", 3)
    socket = await open_gateway(sandbox, http, 2, intents=discord.Intents(guild_messages=True).value)
    [ready] = await events(socket)
    sandbox.gateway.drop()
    assert (await socket.receive()).data == 4000
    for number in range(missed):
        bot.send(channel, str(number))
    socket = await open_gateway(sandbox, http, 6, session_id=ready["d"]["session_id"], seq=ready["s"])
    replayed = [
        frame["d"].get("content", frame["t"]) if frame["op"] == 0 else frame["d"] for frame in await events(socket)
    ]
    assert replayed == expected
