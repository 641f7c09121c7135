"""One pass over a table's messages, making each show the loaded state with as few calls as it can."""

from collections.abc import Callable
from dataclasses import replace

import discord

from bot.clock import MINUTE
from bot.store.records import Posted
from bot.store.tables import Edited
from bot.tables.table import Table
from cogs.common.screens import shared
from cogs.common.screens.context import Context
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.screen import Screen
from cogs.common.sync import failures, messages
from cogs.common.sync.calls import UNKNOWN, DiscordCalls
from rules.game import Seat

TABLE_SLOT = "table"
"""The public message. Each seat's slot is named by its number."""
OLD_AGE = 55 * MINUTE
"""Discord rations edits to messages over an hour old."""

# Marks that stand in for a digest.
RESTING = "resting"
OVER = "over"
DELETED = "deleted"
BRING_DOWN = "bring-down"


def browsing_mark(table: Table) -> str:
    """For a page of the hand that the player's own click brought up. It stays until the table next changes."""
    return f"browsing-{table.stored.version}"


def dm_mark(table: Table, seat: Seat, screen: Screen | None) -> str:
    """`screen` is the hand with its controls, or None for a DM that is folded and so needs no more edits."""
    if screen is not None:
        return messages.screen_digest(screen, messages.picture_name(screen.picture))
    if table.record.phase == "closed":
        return OVER
    return RESTING + "-away" * table.players[seat].away


class Canvas:
    """Changes `table.stored.posted` as it goes, so that what was done is known even if a later call fails."""

    def __init__(self, calls: DiscordCalls, screens: AnyScreens, table: Table) -> None:
        self._calls = calls
        self._screens = screens
        self._table = table
        self._posted = table.stored.posted
        self.race_disturbed = False
        """An open race's message had to be posted again."""
        self.edits: list[Edited] = []
        """Those that would be wrong if they landed after a newer one."""
        self.settled: list[Edited] = []

    def seats(self) -> list[Seat]:
        """The seats that have private messages, with those who must act first."""
        table = self._table
        if table.record.state is None or table.game.real_time:
            return []
        people = [seat for seat, player in enumerate(table.players) if player.user is not None]
        return sorted(people, key=lambda seat: seat not in table.actors)

    async def settle_doubts(self) -> None:
        table = self._table
        for doubt in table.stored.doubts:
            posted = self._posted.get(doubt.slot)
            if posted is not None and posted.message == doubt.message and not posted.fallback:
                if posted.digest not in (DELETED, BRING_DOWN):
                    posted.digest = UNKNOWN
                    # One process paints a race, in order, and its picture must not be sent twice.
                    posted.picture = posted.picture if table.game.real_time else UNKNOWN
            elif posted is not None and doubt.slot == TABLE_SLOT:
                if doubt.message < posted.message and (doubt.message, doubt.sheet) not in posted.leftovers:
                    posted.leftovers += ((doubt.message, doubt.sheet),)
            elif posted is not None:
                update = {"channel": doubt.channel, "message": doubt.message, "digest": UNKNOWN, "picture": UNKNOWN}
                folded = shared.folded_screen(self._screens, table, int(doubt.slot))
                await self._edit(posted.model_copy(update=update), folded, RESTING)
            self.settled.append(doubt)

    async def paint_table(self) -> None:
        painting = self._table.stored.painting
        sheet, screen = shared.public_screen(self._screens, self._table)
        try:
            await self._show_table(sheet, screen)
        except discord.HTTPException as error:
            if error.code in failures.WORDS_REFUSED and not painting.nameless:
                painting.nameless = True
                await self.paint_table()
                return
            if error.code not in failures.UPLOAD_REFUSED or screen.picture is None:
                raise
            await self._show_table(sheet, replace(screen, picture=None))
            painting.text_only = True
        if not (posted := self._posted[TABLE_SLOT]).seeded:
            await self._calls.seed(posted, screen.reactions)

    async def paint_seat(self, seat: Seat) -> None:
        posted = self._posted.get(str(seat))
        if posted is None or not posted.fallback:
            try:
                await self._show_dm(seat, posted)
                return
            except discord.HTTPException as error:
                if error.status not in failures.LASTING_STATUSES:
                    raise
            # Remembered for the rest of the game, since Discord counts refused calls against the bot.
            channel, now = self._table.stored.id.channel, self._table.now
            last = self._posted[str(seat)].message if str(seat) in self._posted else 0
            posted = Posted(channel=channel, message=last, sheet="", digest=DELETED, at=now, fallback=True)
            self._posted[str(seat)] = posted
        await self._show_mention(seat, posted)

    async def _show_table(self, sheet: str, screen: Screen) -> None:
        mark = messages.screen_digest(screen, messages.picture_name(screen.picture))
        posted = self._posted.get(TABLE_SLOT)
        if posted is None or posted.sheet != sheet:
            posted = await self._post_table(sheet, screen, mark, posted)
        elif posted.digest != mark:
            old = self._table.now - posted.at > OLD_AGE or posted.digest == BRING_DOWN
            self.edits.append(Edited.of(TABLE_SLOT, posted))
            if (old and not screen.reactions) or not await self._edit(posted, screen, mark):
                self.race_disturbed = bool(screen.reactions)
                posted = await self._post_table(sheet, screen, mark, posted)
        if posted.digest != mark:
            self.edits.append(Edited.of(TABLE_SLOT, posted))
            await self._calls.edit(posted, screen, mark)
        await self._tidy(posted, lambda earlier: self._summary(earlier) if earlier != sheet else None)

    async def _post_table(self, sheet: str, screen: Screen, mark: str, earlier: Posted | None) -> Posted:
        silent = earlier is not None and (earlier.sheet == sheet or not screen.pings)
        posted = await self._post(TABLE_SLOT, self._table.stored.id.channel, screen, sheet, mark, silent)
        if earlier is not None and earlier.digest != DELETED:
            posted.leftovers += ((earlier.message, earlier.sheet),)
        elif earlier is not None and posted.at - earlier.at < MINUTE:
            posted.deletions = earlier.deletions + 1
        return posted

    def _summary(self, sheet: str) -> str | None:
        return self._screens.finished_sheet(Context(self._table), sheet) if self._table.record.state else None

    async def _show_dm(self, seat: Seat, posted: Posted | None) -> None:
        table, player = self._table, self._table.players[seat]
        sheet, called = str(player.notices), shared.is_called(table, seat)
        if posted is None or posted.sheet != sheet or (called and posted.digest == DELETED):
            if posted is not None and not posted.digest.startswith(RESTING):
                await self._edit(posted, shared.folded_screen(self._screens, table, seat), RESTING)
            assert player.user is not None
            channel = posted.channel if posted else await self._calls.dm_channel(player.user)
            dealing = sheet == "0" and table.record.phase == "playing"
            draw = shared.hand_screen if called else shared.dealt_screen if dealing else shared.folded_screen
            screen = draw(self._screens, table, seat)
            mark = dm_mark(table, seat, screen if called else None)
            posted = await self._post(str(seat), channel, screen, sheet, mark, silent=not (called or dealing))
            if posted.digest == mark:
                return
        if called and posted.digest == browsing_mark(table):
            return
        live = shared.hand_screen(self._screens, table, seat) if called and player.in_dm else None
        mark = dm_mark(table, seat, live)
        if posted.digest != mark:
            self.edits.append(Edited.of(str(seat), posted))
            shown = await self._edit(posted, live or shared.folded_screen(self._screens, table, seat), mark)
            if not shown and live is not None:
                await self._show_dm(seat, posted)

    async def _show_mention(self, seat: Seat, posted: Posted) -> None:
        """A mention stays only for as long as it is news."""
        table = self._table
        sheet = str(table.players[seat].notices)
        wanted = table.record.phase == "playing" and (shared.is_called(table, seat) or sheet == "0")
        if posted.sheet != sheet:
            _retire(posted)
            screen = shared.mention_screen(table, seat)
            posted = await self._post(str(seat), posted.channel, screen, sheet, RESTING, silent=not wanted)
        if not wanted:
            _retire(posted)
        await self._tidy(posted, lambda earlier: None)

    async def _post(self, slot: str, channel: int, screen: Screen, sheet: str, mark: str, silent: bool) -> Posted:
        """Post a slot's next message.

        It is named after the message before it, and not after its content. So if a crash or a lost answer hid that
        it was already posted, it is found and taken over, however far the game has moved on. For the same reason a
        message is posted even when its moment has passed.
        """
        earlier = self._posted.get(slot)
        purpose = (self._table.stored.id, slot, channel, earlier and earlier.message)
        posted = self._posted[slot] = await self._calls.post(channel, screen, sheet, mark, purpose, silent)
        if earlier is not None:
            posted.leftovers, posted.fallback = earlier.leftovers, earlier.fallback
        return posted

    async def _tidy(self, posted: Posted, summary_of: Callable[[str], str | None]) -> None:
        """Shrink each earlier message to its summary, or delete it if it has none."""
        for leftover in posted.leftovers:
            message, sheet = leftover
            if (summary := summary_of(sheet)) is None:
                done = await self._calls.delete(posted.channel, message)
            else:
                earlier = posted.model_copy(update={"message": message, "digest": UNKNOWN, "picture": UNKNOWN})
                done = await self._edit(earlier, Screen(content=summary), OVER) or earlier.digest == DELETED
            if done:
                posted.leftovers = tuple(other for other in posted.leftovers if other != leftover)

    async def _edit(self, posted: Posted, screen: Screen, mark: str) -> bool:
        """False if the message is gone, or is in an archived thread, which only a new message reopens."""
        if posted.digest == DELETED:
            return False
        try:
            await self._calls.edit(posted, screen, mark)
        except discord.HTTPException as error:
            if error.code == failures.MESSAGE_GONE:
                posted.digest = DELETED
            elif error.code != failures.THREAD_ARCHIVED:
                raise
            return False
        return True


def _retire(posted: Posted) -> None:
    if posted.digest != DELETED:
        posted.leftovers += ((posted.message, posted.sheet),)
        posted.digest = DELETED
