import asyncio

from bot.runtime import rate_limit
from bot.runtime.rate_limit import RateLimit


async def test_a_process_keeps_to_its_share_of_the_limit(monkeypatch):
    now, times = [0.0], []

    async def sleep(seconds):
        now[0] += seconds

    monkeypatch.setattr(rate_limit.time, "perf_counter", lambda: now[0])
    monkeypatch.setattr(asyncio, "sleep", sleep)
    half = RateLimit(50, share=0.5)
    assert not half.is_busy_for(0)
    for _ in range(300):
        await half.wait()
        times.append(now[0])
    assert all(later - earlier >= 1 for earlier, later in zip(times, times[25:], strict=False))
    assert half.is_busy_for(0) and not half.is_busy_for(7)
    now[0] += 10
    assert not half.is_busy_for(0)


async def test_servers_take_turns_and_within_one_its_urgent_calls_go_first(monkeypatch):
    monkeypatch.setattr(rate_limit, "WINDOW", 0.002)
    limit, order = RateLimit(1, share=1), []

    async def call(guild, urgent):
        await limit.wait(guild, urgent)
        order.append((guild, urgent))

    await asyncio.gather(*(call(1, False) for _ in range(20)), call(1, True), call(2, False), call(2, False))
    assert order[1:5] == [(1, True), (2, False), (1, False), (2, False)] and len(order) == 23


def test_retries_stop_long_before_discords_ban():
    whole = RateLimit(50, share=1)
    for _ in range(1999):
        whole.note_refusal()
    assert not whole.refused_too_often
    whole.note_refusal()
    assert whole.refused_too_often


async def test_near_the_limit_a_new_table_is_refused_and_running_ones_go_on(room, monkeypatch):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada)
    monkeypatch.setattr(RateLimit, "is_busy_for", lambda limit, guild: True)
    other = room.guild.create_text_channel("other")
    assert await room.refusal(ada.slash(other, "lam2 start")) == "busy"
    await room.click(ada, room.dm(ada), "Draw")
    assert room.to_move([ada, bram]) is bram
