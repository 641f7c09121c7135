"""Makes the calls of a plan, and writes down what each did. What it learns on the way goes into the next plan."""

from abc import ABC, abstractmethod

import discord

from bot import clock
from bot.clock import MINUTE
from bot.store.messages import DELETED, MISPLACED, TABLE_SLOT, UNKNOWN, Edited, Leftover, Posted
from bot.store.synced import Synced
from cogs.common.sync import failures
from cogs.common.sync.calls import DiscordCalls
from cogs.common.sync.plan import Call, Delete, Edit, Post, React, Shrink, Wanted, plan

MOST_PLANS = 5
"""For one slot in one pass. Each surprise, such as a message that is gone, takes one more."""


class Executor(ABC):
    """Changes `stored.posted` as it goes, so that what was done is known even if a later call fails."""

    def __init__(self, calls: DiscordCalls, stored: Synced, now: float, pictures: bool) -> None:
        self._pictures = pictures
        self._calls = calls
        self._stored = stored
        self._now = now
        self._posted = stored.posted
        self.race_disturbed = False
        """An open race's message had to be posted again."""
        self.edits: list[Edited] = []
        """Those that would be wrong if they landed after a newer one."""

    @abstractmethod
    def _wanted(self, slot: str) -> Wanted: ...

    async def _channel_of(self, user: int | None) -> int:
        return self._stored.id.channel

    async def sync(self, slot: str) -> None:
        await self._sync(slot, self._wanted(slot))

    async def _sync(self, slot: str, wanted: Wanted) -> None:
        """Where Discord refuses something for good, make do without it."""
        sync = self._stored.sync
        try:
            await self._follow_plans(slot, wanted)
        except discord.HTTPException as error:
            if wanted.user is not None:
                raise
            if error.code in failures.WORDS_REFUSED and not sync.nameless:
                sync.nameless = True
                await self.sync(slot)
            elif error.code in failures.UPLOAD_REFUSED and slot == TABLE_SLOT and self._pictures and not sync.text_only:
                await self._try_without_pictures(slot)
            else:
                raise

    async def _try_without_pictures(self, slot: str) -> None:
        sync = self._stored.sync
        sync.text_only = True
        try:
            await self._follow_plans(slot, self._wanted(slot))
        except failures.DISCORD_FAILED:
            # So it was not the picture.
            sync.text_only = False
            raise

    async def _follow_plans(self, slot: str, wanted: Wanted) -> None:
        tidied: set[Leftover] = set()
        for _ in range(MOST_PLANS):
            calls = plan(wanted, self._posted.get(slot), self._now)
            # In an archived thread, tidying waits until a new message reopens it.
            calls = [call for call in calls if not (isinstance(call, Shrink | Delete) and call.leftover in tidied)]
            if not calls:
                return
            for call in calls:
                if isinstance(call, Shrink | Delete):
                    tidied.add(call.leftover)
                if not await self._make(slot, wanted, call):
                    break

    async def _make(self, slot: str, wanted: Wanted, call: Call) -> bool:
        """False if it did not go as planned."""
        try:
            match call:
                case Post():
                    return await self._post(slot, wanted, call)
                case Edit():
                    await self._edit(slot, call)
                case Shrink() | Delete():
                    await self._tidy(self._posted[slot], call)
                case React():
                    await self._react(self._posted[slot], call)
        except discord.HTTPException as error:
            if not isinstance(call, Edit) or error.code not in (failures.MESSAGE_GONE, failures.THREAD_ARCHIVED):
                raise
            self._posted[slot].shows = DELETED if error.code == failures.MESSAGE_GONE else MISPLACED
            return False
        return True

    async def _post(self, slot: str, wanted: Wanted, call: Post) -> bool:
        """A post is named after the message before it, and not after its content.

        So if a crash or a lost answer hid that it was already made, it is found and taken over, however far the game
        has moved on.
        """
        earlier, screen = self._posted.get(slot), call.draft.make()
        channel = await self._channel_of(wanted.user)
        sent = await self._calls.post(
            channel, screen, (self._stored.id, slot, channel, earlier and earlier.message), call.silent
        )
        now = clock.now()
        deleted_at_once = earlier is not None and earlier.shows == DELETED and now - earlier.at < MINUTE
        self._posted[slot] = Posted(
            channel=channel,
            message=sent.message,
            key=wanted.key,
            shows=call.draft.content if sent.is_new else UNKNOWN,
            picture=screen.picture_name if sent.is_new else None,
            at=now,
            has_reactions=not wanted.reactions,
            leftovers=_leftovers(earlier, call.leaves),
            deletions=earlier.deletions + 1 if earlier and deleted_at_once and slot == TABLE_SLOT else 0,
            fallback=earlier is not None and earlier.fallback,
        )
        self.race_disturbed |= bool(wanted.reactions) and earlier is not None and earlier.key == wanted.key
        return sent.is_new

    async def _edit(self, slot: str, call: Edit) -> None:
        posted, screen = self._posted[slot], call.draft.make()
        self.edits.append(Edited.of(slot, posted))
        # A call that fails may still have been carried out.
        shown_picture, posted.shows, posted.picture = posted.picture, UNKNOWN, None
        await self._calls.edit(posted.channel, posted.message, screen, shown_picture)
        posted.shows, posted.picture = call.draft.content, screen.picture_name

    async def _tidy(self, posted: Posted, call: Shrink | Delete) -> None:
        channel, message, _ = call.leftover
        try:
            if isinstance(call, Shrink):
                await self._calls.edit(channel, message, call.draft.make(), None)
            else:
                await self._calls.delete(channel, message)
        except discord.HTTPException as error:
            if error.code == failures.THREAD_ARCHIVED:
                return
            closed_dm = channel != self._stored.id.channel and error.status in failures.LASTING_STATUSES
            if error.code != failures.MESSAGE_GONE and not closed_dm:
                raise
        posted.leftovers = tuple(other for other in posted.leftovers if other != call.leftover)
        if call.leftover == posted.as_leftover:
            posted.shows = DELETED

    async def _react(self, posted: Posted, call: React) -> None:
        # If this fails, the next pass edits the message, and so learns whether it is gone.
        shows, posted.shows = posted.shows, UNKNOWN
        await self._calls.react(posted.channel, posted.message, call.emoji)
        posted.shows, posted.has_reactions = shows, True


def _leftovers(earlier: Posted | None, added: Leftover | None) -> tuple[Leftover, ...]:
    return (*(earlier.leftovers if earlier else ()), *([added] if added else []))
