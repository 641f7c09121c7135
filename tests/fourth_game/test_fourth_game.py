from random import Random

import pytest

from tests.fourth_game import cog
from tests.fourth_game.rules import Matchsticks
from tests.harness import labels_of, reply_of
from tests.rules.properties import check_game


@pytest.mark.parametrize("seed", range(3))
def test_it_keeps_the_shared_properties(seed):
    state, _ = check_game(Matchsticks(), 2, seed, census=lambda state: 0 <= state.sticks <= 10, audit_share=1)
    assert state.sticks == 0


async def test_it_is_hosted_through_the_common_lobby_with_computers_results_and_replay(room):
    await cog.setup(room.bot)
    await room.bot.sync_commands()
    (ada,) = room.people(1)
    await room.begin("matchsticks", [ada], computers=1, first=ada)
    await room.click(ada, room.dm(ada), "Take 2")
    await room.skip(2)
    await room.play_out([ada], Random(1))
    assert sorted((await room.loaded()).record.places) == [1, 2] and "Rematch" in labels_of(room.dm(ada))
    assert "Matchsticks" in reply_of(await ada.click(room.table(), label="Replay"))
