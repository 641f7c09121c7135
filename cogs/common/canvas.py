"""One pass over a table's messages, making each show the loaded state with as few calls as it can."""

from collections.abc import Callable
from dataclasses import replace

import discord

from bot.clock import MINUTE
from bot.store.records import Posted
from bot.store.tables import Edited
from bot.tables.sitting import Sitting
from cogs.common import failures, frames, messages
from cogs.common.courier import UNKNOWN, Courier
from cogs.common.face import AnyFace
from cogs.common.scene import Scene
from cogs.common.screen import Screen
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


def browsing_mark(sitting: Sitting) -> str:
    """For a page of the hand that the player's own click brought up. It stays until the table next changes."""
    return f"browsing-{sitting.stored.version}"


def dm_mark(sitting: Sitting, seat: Seat, screen: Screen | None) -> str:
    """`screen` is the hand with its controls, or None for a DM that is folded and so needs no more edits."""
    if screen is not None:
        return messages.screen_digest(screen, messages.picture_name(screen.picture))
    if sitting.table.phase == "closed":
        return OVER
    return RESTING + "-away" * sitting.players[seat].away


class Canvas:
    """Changes `sitting.stored.posted` as it goes, so that what was done is known even if a later call fails."""

    def __init__(self, courier: Courier, face: AnyFace, sitting: Sitting) -> None:
        self._courier = courier
        self._face = face
        self._sitting = sitting
        self._posted = sitting.stored.posted
        self.race_disturbed = False
        """An open race's message had to be posted again."""
        self.edits: list[Edited] = []
        """Those that would be wrong if they landed after a newer one."""
        self.settled: list[Edited] = []

    def seats(self) -> list[Seat]:
        """The seats that have private messages, with those who must act first."""
        sitting = self._sitting
        if sitting.table.state is None or sitting.game.real_time:
            return []
        people = [seat for seat, player in enumerate(sitting.players) if player.user is not None]
        return sorted(people, key=lambda seat: seat not in sitting.actors)

    async def settle_doubts(self) -> None:
        sitting = self._sitting
        for doubt in sitting.stored.doubts:
            posted = self._posted.get(doubt.slot)
            if posted is not None and posted.message == doubt.message and not posted.fallback:
                if posted.digest not in (DELETED, BRING_DOWN):
                    posted.digest = UNKNOWN
                    # One process paints a race, in order, and its picture must not be sent twice.
                    posted.picture = posted.picture if sitting.game.real_time else UNKNOWN
            elif posted is not None and doubt.slot == TABLE_SLOT:
                if doubt.message < posted.message and (doubt.message, doubt.sheet) not in posted.leftovers:
                    posted.leftovers += ((doubt.message, doubt.sheet),)
            elif posted is not None:
                update = {"channel": doubt.channel, "message": doubt.message, "digest": UNKNOWN, "picture": UNKNOWN}
                folded = frames.folded_screen(self._face, sitting, int(doubt.slot))
                await self._edit(posted.model_copy(update=update), folded, RESTING)
            self.settled.append(doubt)

    async def paint_table(self) -> None:
        painting = self._sitting.stored.painting
        sheet, screen = frames.public_screen(self._face, self._sitting)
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
            await self._courier.seed(posted, screen.reactions)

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
            channel, now = self._sitting.stored.id.channel, self._sitting.now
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
            old = self._sitting.now - posted.at > OLD_AGE or posted.digest == BRING_DOWN
            self.edits.append(Edited.of(TABLE_SLOT, posted))
            if (old and not screen.reactions) or not await self._edit(posted, screen, mark):
                self.race_disturbed = bool(screen.reactions)
                posted = await self._post_table(sheet, screen, mark, posted)
        if posted.digest != mark:
            self.edits.append(Edited.of(TABLE_SLOT, posted))
            await self._courier.edit(posted, screen, mark)
        await self._tidy(posted, lambda earlier: self._summary(earlier) if earlier != sheet else None)

    async def _post_table(self, sheet: str, screen: Screen, mark: str, earlier: Posted | None) -> Posted:
        silent = earlier is not None and (earlier.sheet == sheet or not screen.pings)
        posted = await self._post(TABLE_SLOT, self._sitting.stored.id.channel, screen, sheet, mark, silent)
        if earlier is not None and earlier.digest != DELETED:
            posted.leftovers += ((earlier.message, earlier.sheet),)
        elif earlier is not None and posted.at - earlier.at < MINUTE:
            posted.deletions = earlier.deletions + 1
        return posted

    def _summary(self, sheet: str) -> str | None:
        return self._face.finished_sheet(Scene(self._sitting), sheet) if self._sitting.table.state else None

    async def _show_dm(self, seat: Seat, posted: Posted | None) -> None:
        sitting, player = self._sitting, self._sitting.players[seat]
        sheet, called = str(player.notices), frames.is_called(sitting, seat)
        if posted is None or posted.sheet != sheet or (called and posted.digest == DELETED):
            if posted is not None and not posted.digest.startswith(RESTING):
                await self._edit(posted, frames.folded_screen(self._face, sitting, seat), RESTING)
            assert player.user is not None
            channel = posted.channel if posted else await self._courier.dm_channel(player.user)
            dealing = sheet == "0" and sitting.table.phase == "playing"
            draw = frames.hand_screen if called else frames.dealt_screen if dealing else frames.folded_screen
            screen = draw(self._face, sitting, seat)
            mark = dm_mark(sitting, seat, screen if called else None)
            posted = await self._post(str(seat), channel, screen, sheet, mark, silent=not (called or dealing))
            if posted.digest == mark:
                return
        if called and posted.digest == browsing_mark(sitting):
            return
        live = frames.hand_screen(self._face, sitting, seat) if called and player.in_dm else None
        mark = dm_mark(sitting, seat, live)
        if posted.digest != mark:
            self.edits.append(Edited.of(str(seat), posted))
            shown = await self._edit(posted, live or frames.folded_screen(self._face, sitting, seat), mark)
            if not shown and live is not None:
                await self._show_dm(seat, posted)

    async def _show_mention(self, seat: Seat, posted: Posted) -> None:
        """A mention stays only for as long as it is news."""
        sitting = self._sitting
        sheet = str(sitting.players[seat].notices)
        wanted = sitting.table.phase == "playing" and (frames.is_called(sitting, seat) or sheet == "0")
        if posted.sheet != sheet:
            _retire(posted)
            screen = frames.mention_screen(sitting, seat)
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
        purpose = (self._sitting.stored.id, slot, channel, earlier and earlier.message)
        posted = self._posted[slot] = await self._courier.post(channel, screen, sheet, mark, purpose, silent)
        if earlier is not None:
            posted.leftovers, posted.fallback = earlier.leftovers, earlier.fallback
        return posted

    async def _tidy(self, posted: Posted, summary_of: Callable[[str], str | None]) -> None:
        """Shrink each earlier message to its summary, or delete it if it has none."""
        for leftover in posted.leftovers:
            message, sheet = leftover
            if (summary := summary_of(sheet)) is None:
                done = await self._courier.delete(posted.channel, message)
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
            await self._courier.edit(posted, screen, mark)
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
