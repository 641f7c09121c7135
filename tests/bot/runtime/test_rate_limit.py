import asyncio

from bot.runtime import rate_limit
from bot.runtime.rate_limit import RateLimit
from tests.harness import reply_of


async def test_a_process_keeps_to_its_share_of_the_limit(monkeypatch):
    now, times = [0.0], []

    async def sleep(seconds):
        now[0] += seconds

    monkeypatch.setattr(rate_limit.time, "perf_counter", lambda: now[0])
    monkeypatch.setattr(asyncio, "sleep", sleep)
    half = RateLimit(50, share=0.5)
    assert not half.busy
    for _ in range(300):
        await half.wait()
        times.append(now[0])
    assert all(later - earlier >= 1 for earlier, later in zip(times, times[25:], strict=False))
    assert half.busy
    now[0] += 10
    assert not half.busy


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
    monkeypatch.setattr(RateLimit, "busy", True)
    other = room.guild.create_text_channel("other")
    assert "try again in a minute" in reply_of(await ada.slash(other, "lam2 start"))
    await room.click(ada, room.dm(ada), "Draw")
    assert room.to_move([ada, bram]) is bram
