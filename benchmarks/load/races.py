"""A race's calls to Discord, counted by running the real schedule and reconciler on a clock that skips ahead."""

from benchmarks.load.stage import Kind, PaperCalls, Stage, new_id, strangers
from bot.store.records import Player
from bot.tables import schedule

SHERLOCK = Kind("sherlock, 4 players", "sherlock", 4)


async def calls_and_seconds(stage: Stage, games: int) -> tuple[float, float]:
    """The means for a whole game between `normal` computers, at the default pace, with a result DM for each seat."""
    calls, seconds = PaperCalls(), 0.0
    for seed in range(games):
        table = await stage.deal(SHERLOCK, (new_id(), new_id()), strangers(SHERLOCK.players), seed)
        table.record.players = [Player(name=f"Automaton {seat}") for seat in range(SHERLOCK.players)]
        table.restart_countdown()
        started = table.now
        await calls.sync(table)
        while (due := schedule.next_due(table)) is not None:
            # The computers stand in for people, whose taps would keep the race from pausing.
            table.now, table.record.silent_rounds = due.at, 0
            schedule.perform(table, due.duty, outage=0)
            await calls.sync(table)
        seconds += table.now - started
    return calls.calls / games + SHERLOCK.players, seconds / games
