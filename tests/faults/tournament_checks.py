"""What must be true of a tournament afterwards. Each check yields its findings, which start with a kind."""

from collections import Counter

from discord.utils import snowflake_time

from bot.store.tournaments import FORFEIT
from cogs.parlour.tournaments.context import TournamentContext
from cogs.parlour.tournaments.screens import live_screen
from tests.faults.reading import is_live, is_notice, tournament_of

IN_FLIGHT = 10
"""Seconds for which a call may still be on its way after a rollback."""


def tournament_ended(record):
    if record.ending != "finished":
        yield f"stuck: the tournament is in phase {record.phase} after {len(record.rounds)} rounds ({record.ending})"


def tables_opened_once(club, record, tables, lost_times):
    """`tables` are all that Redis has of this tournament. A thread that was made in `lost_times` is excused."""
    wanted = Counter(one.table for pairings in record.rounds for one in pairings if one.number)
    if wanted != Counter(list(tables)):
        yield f"reopened: the pairings have the tables {list(wanted)}, and Redis has {list(tables)}"
    threads = Counter(table_id.channel for table_id in tables)
    yield from (f"reopened: thread {thread} had {count} tables" for thread, count in threads.items() if count > 1)
    for thread in (one for one in club.server.threads if one.parent_id == club.channel.id and one.id not in threads):
        made = snowflake_time(thread.id).timestamp()
        if not any(start - IN_FLIGHT <= made <= end + IN_FLIGHT for start, end in lost_times):
            yield f"reopened: the thread {thread.name!r}, made at {made:.2f}, has no table"


async def results_count_once(store, tournament, tables):
    record, guild = tournament.record, tournament.stored.id.guild
    for number, pairings in enumerate(record.rounds, 1):
        if max(Counter(entrant for one in pairings for entrant in one.entrants).values()) > 1:
            yield f"miscounted: someone played twice in round {number}"
        for pairing in (one for one in pairings if one.table in tables):
            table = tables[pairing.table].record
            counted = zip(pairing.entrants, pairing.places or (), strict=False)
            places = [(record.entrants[entrant].player.user, place) for entrant, place in counted]
            earned = [
                (player.user, FORFEIT if player.away or not table.result else table.result[seat])
                for seat, player in enumerate(table.players)
            ]
            if places != earned:
                yield f"miscounted: {pairing.table} ended as {earned}, and counts as {places}"
    rated = Counter(player.user for table in tables.values() if table.record.places for player in table.players)
    for number, entrant in enumerate(record.entrants):
        user, name = entrant.player.user, entrant.player.name
        standing = await store.standings.lifetime(guild, record.setup.game, user)
        if (games := standing.games if standing else 0) != rated[user]:
            yield f"miscounted: {name} finished {rated[user]} games, and has {games} on record"
        if (titles := len(await store.titles.of(guild, user))) != (number in record.champions):
            yield f"miscounted: {name} has {titles} titles"


def channel_matches(club, tournament, screens):
    screen = live_screen(TournamentContext(screens, tournament))
    messages = [message for message in club.channel.messages if tournament_of(message) == club.id]
    shown = list(filter(is_live, messages))
    if not shown or shown[-1].text.split() != screen.content.split():
        yield f"stale: the tournament shows {shown[-1:]}"
    elif [file.name for file in shown[-1].files] != [screen.picture_name] * bool(screen.picture):
        yield "stale: the tournament has another picture"
    for message in (*shown[:-1], *filter(is_notice, messages)):
        yield f"stale: an earlier message was left behind: {message}"
