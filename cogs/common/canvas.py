"""One pass over a table's messages, making each show the loaded state with as few calls as it can."""

from dataclasses import replace
from typing import Any

import discord

from bot.clock import MINUTE
from bot.store.records import Posted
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

    def seats(self) -> list[Seat]:
        """The seats that have private messages, with those who must act first."""
        sitting = self._sitting
        if sitting.table.state is None or sitting.game.real_time:
            return []
        people = [seat for seat, player in enumerate(sitting.players) if player.user is not None]
        return sorted(people, key=lambda seat: seat not in sitting.actors)

    async def paint_table(self) -> None:
        painting = self._sitting.stored.painting
        sheet, screen = frames.public_screen(self._face, self._sitting)
        try:
            await self._show_table(sheet, screen)
        except discord.HTTPException as error:
            if error.code in failures.WORDS_REFUSED and not painting.nameless:
                painting.nameless = True
                await self.paint_table()
            elif error.code in failures.UPLOAD_REFUSED and screen.picture is not None:
                await self._show_table(sheet, replace(screen, picture=None))
                painting.text_only = True
            else:
                raise

    async def paint_seat(self, seat: Seat) -> None:
        posted = self._posted.get(str(seat))
        if posted is None or not posted.fallback:
            try:
                await self._show_dm(seat, posted)
                return
            except discord.HTTPException as error:
                if error.code not in failures.DM_REFUSED:
                    raise
            # Remembered for the rest of the game, since Discord counts refused calls against the bot.
            channel, now = self._sitting.stored.id.channel, self._sitting.now
            posted = Posted(channel=channel, message=0, sheet="", digest=DELETED, at=now, fallback=True)
            self._posted[str(seat)] = posted
        await self._show_mention(seat, posted)

    async def _show_table(self, sheet: str, screen: Screen) -> None:
        mark = messages.screen_digest(screen, messages.picture_name(screen.picture))
        posted = self._posted.get(TABLE_SLOT)
        if posted is not None:
            await self._delete_replaced(posted)
        if posted is None or posted.sheet != sheet:
            shrunk = posted is None or await self._shrink(posted)
            posted = await self._post_table(sheet, screen, mark, posted, delete_earlier=not shrunk)
        elif posted.digest != mark:
            old = self._sitting.now - posted.at > OLD_AGE or posted.digest == BRING_DOWN
            if (old and not screen.reactions) or not await self._edit(posted, screen, mark):
                self.race_disturbed = bool(screen.reactions)
                posted = await self._post_table(sheet, screen, mark, posted, delete_earlier=True)
        if posted.digest != mark:
            await self._courier.edit(posted, screen, mark)
        if not posted.seeded:
            await self._courier.seed(posted, screen.reactions)
        await self._delete_replaced(posted)

    async def _post_table(
        self, sheet: str, screen: Screen, mark: str, earlier: Posted | None, delete_earlier: bool
    ) -> Posted:
        table_id = self._sitting.stored.id
        again = earlier is not None and earlier.sheet == sheet
        silent = earlier is not None and (again or not screen.pings)
        purpose = (table_id, TABLE_SLOT, sheet, earlier and earlier.message)
        posted = await self._courier.post(table_id.channel, screen, sheet, mark, purpose, silent)
        if earlier is not None and delete_earlier and earlier.digest != DELETED:
            posted.replaces = earlier.message
        self._posted[TABLE_SLOT] = posted
        return posted

    async def _shrink(self, posted: Posted) -> bool:
        """Fold an earlier sheet's message. False if it is to be deleted instead."""
        scene: Scene[Any] = Scene(self._sitting)
        summary = self._face.finished_sheet(scene, posted.sheet)
        if summary is not None and posted.digest != OVER:
            await self._edit(posted, Screen(content=summary), OVER)
        return summary is not None

    async def _delete_replaced(self, posted: Posted) -> None:
        if posted.replaces is not None:
            await self._courier.delete(posted.channel, posted.replaces)
            posted.replaces = None

    async def _show_dm(self, seat: Seat, posted: Posted | None) -> None:
        sitting, player = self._sitting, self._sitting.players[seat]
        sheet, called = str(player.notices), frames.is_called(sitting, seat)
        new_call = posted is not None and called and (posted.sheet != sheet or posted.digest == DELETED)
        if posted is None or new_call:
            if sitting.table.phase == "closed":
                return
            if posted is not None and not posted.digest.startswith(RESTING):
                await self._edit(posted, frames.folded_screen(self._face, sitting, seat), RESTING)
            assert player.user is not None
            channel = posted.channel if posted else await self._courier.dm_channel(player.user)
            screen = (frames.hand_screen if called else frames.dealt_screen)(self._face, sitting, seat)
            mark = dm_mark(sitting, seat, screen if called else None)
            purpose = (sitting.stored.id, seat, sheet, posted and posted.message)
            posted = await self._courier.post(channel, screen, sheet, mark, purpose, silent=False)
            self._posted[str(seat)] = posted
            if posted.digest != UNKNOWN:
                return
        live = frames.hand_screen(self._face, sitting, seat) if called and player.in_dm else None
        mark = dm_mark(sitting, seat, live)
        if posted.digest != mark:
            shown = await self._edit(posted, live or frames.folded_screen(self._face, sitting, seat), mark)
            if not shown and live is not None:
                await self._show_dm(seat, posted)

    async def _show_mention(self, seat: Seat, posted: Posted) -> None:
        """A mention stays only for as long as it is news."""
        sitting = self._sitting
        sheet = str(sitting.players[seat].notices)
        wanted = sitting.table.phase == "playing" and (frames.is_called(sitting, seat) or sheet == "0")
        if posted.digest != DELETED and (not wanted or posted.sheet != sheet):
            await self._courier.delete(posted.channel, posted.message)
            posted.digest = DELETED
        if wanted and posted.sheet != sheet:
            screen, purpose = frames.mention_screen(sitting, seat), (sitting.stored.id, seat, sheet, "mention")
            posted = await self._courier.post(posted.channel, screen, sheet, RESTING, purpose, silent=False)
            posted.fallback = True
            self._posted[str(seat)] = posted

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
