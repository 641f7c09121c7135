"""What a table takes in Redis when it is largest, and whether its keys expire once it has ended."""

from dataclasses import dataclass
from functools import partial

from benchmarks.load.stage import LAM2, TERRORS, Kind, PaperCalls, Stage, course, new_id, strangers
from bot.store import keys
from bot.store.tables import BUNDLE_EVERY
from bot.tables.table import Table

MATCH = Kind("lam2, a match of 4 games for 4", "lam2", LAM2.players, (("games", 4),))
KINDS = (
    Kind("lam2, 2 players", "lam2", 2),
    Kind("lam2, 6 players", "lam2", 6),
    Kind("lam2, 10 players, both decks", "lam2", 10, (("deck", "combined"),)),
    MATCH,
    TERRORS,
    Kind("terrors, with Havens", "terrors", 2, (("havens", True),)),
)


@dataclass
class Footprint:
    kind: Kind
    moves: list[int]
    sizes: list[int]
    """In bytes, for each game: the table, its log, and its channel's, server's and players' index keys."""


async def footprint(stage: Stage, kind: Kind, games: int) -> Footprint:
    found = Footprint(kind, [], [])
    for seed in range(games):
        moves, guild, channel = course(kind, seed), new_id(), new_id()
        table = await stage.deal(kind, (guild, channel), strangers(kind.players), seed)
        table_id, partition = table.stored.id, keys.partition_of(guild)
        own = [keys.table(table_id), keys.log(table_id), keys.channel(guild, channel), keys.guild_tables(guild)]
        own += [keys.user_tables(partition, user) for user in table.record.users()]
        sizes = []
        for number, (seat, move) in enumerate(moves, 1):
            table = await stage.tables.change(table_id, number, partial(Table.move, seat=seat, move=move))
            about_to_shrink = table.stored.version % BUNDLE_EVERY == 0
            if number == 1 or number >= len(moves) - 1 or about_to_shrink:
                await PaperCalls().sync(table)
                await stage.save_sync(table, due_now=False)
                replies = await stage.database.call_each([("MEMORY USAGE", key, "SAMPLES", 0) for key in own])
                sizes.append(sum(size or 0 for size in replies))
        found.moves.append(len(moves))
        found.sizes.append(max(sizes))
    return found


async def lasting_keys(stage: Stage) -> tuple[int, list[str]]:
    """How many keys there are, and those that will never expire."""
    names = await stage.database.call("KEYS", "*")
    lives = await stage.database.call_each([("TTL", name) for name in names])
    return len(names), [name.decode() for name, seconds in zip(names, lives, strict=True) if seconds == -1]
