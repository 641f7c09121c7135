import pytest

from bot.players.erasure import Erasure
from bot.store.titles import Title
from tests.cogs.parlour.helpers import award, keys_holding

CUP = Title(id="cup", kind="tournament", game="lam2", name="Winter Cup", won_at=10)
ADA, BRAM, HERE, THERE = 7001001, 7002002, 8001001, 8002002


@pytest.fixture
async def titles(room):
    for guild in (HERE, THERE):
        for user in (ADA, BRAM):
            await award(room, guild, user, CUP)
    return room.bot.store.titles


async def test_a_title_counts_once_and_the_latest_comes_first(room, titles):
    later = CUP.model_copy(update={"id": "another", "won_at": 20})
    for title in (CUP.model_copy(update={"won_at": 30}), later, later):
        await award(room, HERE, ADA, title)
    assert await titles.of(HERE, ADA) == [later, CUP] and await titles.of(THERE, ADA) == [CUP]


async def test_titles_go_with_their_holder_and_with_their_server(room, titles):
    erasure = Erasure(room.bot.store, room.bot.tournaments)
    await erasure.user(ADA)
    assert await keys_holding(room, ADA) == [] and HERE in await room.bot.store.servers.all()
    await erasure.server(HERE)
    assert await keys_holding(room, HERE) == [] and await titles.of(THERE, BRAM) == [CUP]
