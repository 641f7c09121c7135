"""A race's calls to Discord, counted by running the real schedule and painter on a clock that skips ahead."""

from benchmarks.load.stage import Kind, PaperCourier, Stage, new_id
from bot.store.records import Player
from bot.tables import schedule

SHERLOCK = Kind("sherlock, 4 players", "sherlock", 4)


async def calls_and_seconds(stage: Stage, games: int) -> tuple[float, float]:
    """The means for a whole game between `normal` computers, at the default pace."""
    courier, seconds = PaperCourier(), 0.0
    for seed in range(games):
        computers = [Player(name=f"Automaton {seat}") for seat in range(SHERLOCK.players)]
        sitting = await stage.deal(SHERLOCK, (new_id(), new_id()), computers, seed)
        started = sitting.now
        await courier.paint(sitting)
        while (due := schedule.next_due(sitting)) is not None:
            sitting.now = due.at
            schedule.perform(sitting, due.duty, outage=0)
            await courier.paint(sitting)
        seconds += sitting.now - started
    return courier.calls / games, seconds / games
