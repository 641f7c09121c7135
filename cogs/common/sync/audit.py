"""Reads a table's messages back from Discord. After a rollback, the store's record of them is rolled back too."""

import asyncio
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import discord

from bot.store.messages import TABLE_SLOT, UNKNOWN, Showing, result_slot, turn_slot
from bot.store.records import TableId
from bot.store.synced import Synced
from bot.tables.table import Table
from cogs.common.screens import reader, words
from cogs.common.screens.controls import Control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.screen import Button, Screen
from cogs.common.sync import failures
from cogs.common.sync.calls import DiscordCalls
from cogs.common.sync.wanted import dm_channel, slots, wanted_in

PAGE = 100
LASTING_ACTIONS = {"page", "refresh", "rules", "replay", "rematch", "tournament-page"}
"""Those of folded DMs and results, which stay right for ever."""


@dataclass(slots=True)
class Audit:
    strays: list[discord.Message] = field(default_factory=list)
    """They belong to this table, and are newer than any message that the store knows of."""
    differs: bool = False
    """A message does not show what the store says that it does."""
    unread: bool = False
    """A message is gone, or the bot may not read it."""

    @property
    def rolled_back(self) -> bool:
        return self.differs or bool(self.strays)


async def audit(calls: DiscordCalls, screens: AnyScreens, table: Table) -> Audit:
    """One call for the channel and one for each person's DMs, or two where much has been written since."""
    posted, found = table.stored.posted, Audit()
    live = [slot for slot in (TABLE_SLOT, *map(turn_slot, filter(table.is_called, table.actors))) if slot in posted]
    newest = {one.channel: one.message for one in sorted(posted.values(), key=lambda one: one.message)}
    starts = newest | {posted[slot].channel: posted[slot].message for slot in reversed(live)}
    pages = await asyncio.gather(*(_read(calls, channel, start) for channel, start in starts.items()))
    read = {message.id: message for page in pages for message in page}
    found.strays = [one for one in read.values() if one.id > newest[one.channel.id] and _is_of(table, one, calls)]
    for slot in set(live).intersection(slots(table)):
        wanted = wanted_in(slot, screens, table)
        known_right = (posted[slot].key, posted[slot].shows) == (wanted.key, wanted.draft.content)
        if not known_right or posted[slot].shows.kind != Showing.SCREEN:
            continue
        if (message := read.get(posted[slot].message)) is None:
            found.unread = True
        elif _controls_of(message) != _controls_in(screen := wanted.draft.make()):
            found.differs = True
        elif slot == TABLE_SLOT or wanted.user is not None:
            # A mention is not kept true to the word.
            found.differs |= message.content.split() != screen.content.split()
    if table.record.phase == "lobby" and TABLE_SLOT in posted and (shown := read.get(posted[TABLE_SLOT].message)):
        # Even a lobby whose last edit is not on record cannot be showing a game.
        found.differs |= "join" not in _actions_of(shown)
    if (found.rolled_back or found.unread) and table.record.state is None and TABLE_SLOT in posted:
        found.strays += await _dms_of_a_lost_deal(calls, table)
    return found


async def delete_strays(calls: DiscordCalls, found: Audit) -> None:
    """Discord refuses the nonce of a deleted message, so none of them is taken for a later post."""
    for message in found.strays:
        with _unless_refused():
            await calls.delete(message.channel.id, message.id)


async def sweep(calls: DiscordCalls, screens: AnyScreens, table: Table) -> None:
    """Once a table has closed, remove whatever of it still looks live, though the store has no record of that."""
    posted, strays = table.stored.posted, list[discord.Message]()
    results = {posted[slot].message for slot in map(result_slot, table.record.people) if slot in posted}
    if (last := posted.get(TABLE_SLOT)) is None:
        return
    for message in await _newest(calls, last.channel):
        if message.id == last.message:
            if _controls_of(message) != _controls_in(wanted_in(TABLE_SLOT, screens, table).draft.make()):
                last.shows, last.picture = UNKNOWN, None
        elif message.id not in results and _is_of(table, message, calls):
            # A round of a race names no table, so a later one is another table's.
            open_round = message.id < last.message and _is_round(screens, table, message)
            strays += [message] if _actions_of(message) or open_round else []
    for seat, player in enumerate(table.players):
        dms = await _dms_of(calls, table, player.user, keep=results) if player.user is not None else []
        strays += [message for message in dms if _offers_moves(message) or _is_undone_result(table, seat, message)]
    await delete_strays(calls, Audit(strays))


async def delete_newer_messages(calls: DiscordCalls, stored: Synced, keep: Collection[int]) -> None:
    """Those that name this id, though the store has never heard of them."""
    newest = max(one.message for one in stored.posted.values())
    for message in await _read(calls, stored.id.channel, newest + 1):
        named = _tables_named(message)
        if message.id > newest and message.id not in keep and stored.id in named and calls.posted_by_us(message):
            with _unless_refused():
                await calls.delete(message.channel.id, message.id)


async def delete_unconfirmed_dms(calls: DiscordCalls, table: Table, user: int) -> None:
    """A post whose answer was lost is found by repeating it. Once DMs are refused, only reading them can find it."""
    known = {one.message for slot in table.stored.posted.values() for one in (slot.as_leftover, *slot.leftovers)}
    dms = await _dms_of(calls, table, user, keep=known)
    await delete_strays(calls, Audit(list(filter(_offers_moves, dms))))


async def _dms_of(calls: DiscordCalls, table: Table, user: int, keep: Collection[int]) -> list[discord.Message]:
    channel = dm_channel(table, user) or await calls.known_dm_channel(user)
    newest = await _newest(calls, channel) if channel else []
    return [message for message in newest if message.id not in keep and _is_of(table, message, calls)]


def _offers_moves(message: discord.Message) -> bool:
    return bool(_actions_of(message) - LASTING_ACTIONS)


def _is_undone_result(table: Table, seat: int, message: discord.Message) -> bool:
    """A table ends once, so a rollback undid any earlier end. The result of a game within a match has Replay alone."""
    told = table.stored.posted.get(result_slot(seat))
    return told is not None and message.id < told.message and _actions_of(message) > {"replay"}


async def _dms_of_a_lost_deal(calls: DiscordCalls, table: Table) -> list[discord.Message]:
    strays: list[discord.Message] = []
    for user in (player.user for player in table.players if player.user is not None):
        with _unless_refused():
            channel = dm_channel(table, user) or await calls.dm_channel(user)
            since = await _read(calls, channel, table.stored.posted[TABLE_SLOT].message)
            strays += [message for message in since if _is_of(table, message, calls)]
    return strays


async def _newest(calls: DiscordCalls, channel: int) -> list[discord.Message]:
    with _unless_refused():
        return await calls.history(channel, PAGE)
    return []


async def _read(calls: DiscordCalls, channel: int, start: int) -> list[discord.Message]:
    """The messages from `start` on. Where there are many, the first page and the last."""
    found: list[discord.Message] = []
    with _unless_refused():
        found = await calls.history(channel, PAGE, after=start - 1)
        if len(found) == PAGE:
            found += await calls.history(channel, PAGE)
    return found


@contextmanager
def _unless_refused() -> Iterator[None]:
    """What Discord refuses for good must not hold up the table."""
    try:
        yield
    except discord.HTTPException as error:
        if error.status not in failures.LASTING_STATUSES:
            raise


def _is_of(table: Table, message: discord.Message, calls: DiscordCalls) -> bool:
    named = _tables_named(message)
    # A round of a race and some mentions have no controls, but a channel has only one table.
    unnamed = not named and message.channel.id == table.stored.id.channel
    return calls.posted_by_us(message) and (unnamed or table.stored.id in named)


def _is_round(screens: AnyScreens, table: Table, message: discord.Message) -> bool:
    """Not by its reactions, since a process may have died before it added any."""
    with reader.of_message(table, None):
        return screens.how_to_react is not None and words.say(screens.how_to_react) in message.content


def _tables_named(message: discord.Message) -> set[TableId | None]:
    return {control.table for control in map(Control.parse, _controls_of(message)) if control}


def _actions_of(message: discord.Message) -> set[str]:
    return {control.action for control in map(Control.parse, _controls_of(message)) if control}


def _controls_of(message: discord.Message) -> list[str]:
    items = (item for row in message.components if isinstance(row, discord.ActionRow) for item in row.children)
    return [item.custom_id for item in items if item.custom_id]


def _controls_in(screen: Screen) -> list[str]:
    items = (item for row in screen.rows for item in (row if isinstance(row, tuple) else [row]))
    return [item.control for item in items if not (isinstance(item, Button) and item.style == "link")]
