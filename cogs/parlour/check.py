"""`/parlour check`: tries on Discord itself all that a table needs, reads each back, and tidies up."""

from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from typing import Any

import discord
from PIL import Image

from bot.client import Parlour
from cogs.common.input.answers import Answer
from cogs.common.screens import words
from cogs.common.screens.screen import Screen
from cogs.common.sync import failures
from cogs.common.sync.calls import DiscordCalls
from cogs.parlour.settings import require_manager
from rules.text import Text

EMOJI = "🦹"
_Call = Callable[[], Coroutine[Any, Any, object]]


class _NotAsSent(Exception):
    """Discord took the call, but what it then showed was something else."""


@dataclass
class _Trial:
    bot: Parlour
    interaction: discord.Interaction
    calls: DiscordCalls
    message: discord.Message | None = None
    tidying: list[_Call] = field(default_factory=list)

    async def post(self) -> None:
        assert self.interaction.channel_id is not None
        self.message = await self._send(self.interaction.channel_id)

    async def edit(self) -> None:
        text = words.say(Text("A check of the bot, now edited. It will go in a moment."))
        await self._change(partial(self._posted.edit, content=text), lambda shown: shown.content == text)

    async def attach(self) -> None:
        Image.new("RGB", (64, 16)).save(picture := BytesIO(), "JPEG")
        file = discord.File(BytesIO(picture.getvalue()), "check.jpg")
        await self._change(partial(self._posted.edit, attachments=[file]), lambda shown: bool(shown.attachments))

    async def react(self) -> None:
        await self._change(partial(self._posted.add_reaction, EMOJI), lambda shown: bool(shown.reactions))

    async def open_thread(self) -> None:
        here = self.interaction.channel
        place = here.parent if isinstance(here, discord.Thread) else here
        if not isinstance(place, discord.TextChannel):
            raise _NotAsSent
        kind = discord.ChannelType.news_thread if place.is_news() else discord.ChannelType.public_thread
        name = words.label(Text("Midnight Parlour check"))
        thread = await self.calls.call(partial(place.create_thread, name=name, type=kind, auto_archive_duration=60))
        # Deleting it would take Manage Threads.
        self.tidying.append(partial(thread.edit, archived=True))
        await self._send(thread.id)

    async def send_dm(self) -> None:
        await self._send(await self.calls.dm_channel(self.interaction.user.id))

    async def tidy(self) -> bool:
        left = len(self.tidying)
        for undo in reversed(self.tidying):
            with suppress(*failures.DISCORD_FAILED):
                await self.calls.call(undo)
                left -= 1
        return not left

    @property
    def _posted(self) -> discord.Message:
        assert self.message is not None
        return self.message

    async def _send(self, channel: int) -> discord.Message:
        place, text = (
            self.bot.get_partial_messageable(channel),
            words.say(Text("A check of the bot. It will go in a moment.")),
        )
        message = await self.calls.call(partial(place.send, text, silent=True))
        self.tidying.append(message.delete)
        await self._read_back(message, lambda shown: shown.content == text)
        return message

    async def _change(self, change: _Call, took: Callable[[discord.Message], bool]) -> None:
        await self._read_back(self._posted, took, await self.calls.call(change))

    async def _read_back(
        self, message: discord.Message, took: Callable[[discord.Message], bool], answer: object = None
    ) -> None:
        if message.guild is not None and not self.interaction.app_permissions.read_message_history:
            # Then the call's own answer is all that there is to go by, and the reactions' line names what is missing.
            shown = answer if isinstance(answer, discord.Message) else message
        else:
            shown = await self.calls.call(message.fetch)
        if not took(shown):
            raise _NotAsSent


async def check(bot: Parlour, interaction: discord.Interaction) -> Answer:
    require_manager(interaction)
    trial = _Trial(bot, interaction, DiscordCalls(bot, interaction.guild_id or 0))
    lines = []
    try:
        for step, name, remedy, needs_message in _steps(trial):
            if needs_message and trial.message is None:
                lines.append(Text("➖ {step}: not tried, with no message to try it on.", step=name))
                continue
            try:
                await step()
                lines.append(Text("✅ {step}", step=name))
            except (_NotAsSent, *failures.DISCORD_FAILED) as error:
                lines.append(_failure(name, error, remedy))
    finally:
        tidied = await trial.tidy()
    ending = (
        Text("I have removed my messages and archived my thread.")
        if tidied
        else Text("I could not remove all that I made. It is safe to delete.")
    )
    return Answer(
        Screen((words.say(Text("**What I can do here**")), *map(words.say, lines), words.small(words.say(ending))))
    )


def _steps(trial: _Trial) -> list[tuple[Callable[[], Awaitable[None]], Text, Text, bool]]:
    post = Text(
        "Give me View Channel and Send Messages here, or in a thread Send Messages in Threads. "
        "In a private thread, mention me once to add me to it."
    )
    threads = Text(
        "Give me Create Public Threads and Send Messages in Threads, in a text channel. "
        "Until then a channel holds one table."
    )
    dms = Text(
        "Allow direct messages in this server's Privacy Settings. Until then I mention you, and you press **My hand**."
    )
    return [
        (trial.post, Text("Post a message"), post, False),
        (
            trial.edit,
            Text("Edit it"),
            Text("Something may be deleting my messages: look at AutoMod and other bots."),
            True,
        ),
        (
            trial.attach,
            Text("Attach a picture"),
            Text("Give me Attach Files. Until then games are played in text."),
            True,
        ),
        (
            trial.react,
            Text("Add a reaction"),
            Text("Give me Add Reactions and Read Message History, which races need."),
            True,
        ),
        (trial.open_thread, Text("Open a thread"), threads, False),
        (trial.send_dm, Text("Send you a DM"), dms, False),
    ]


def _failure(step: Text, error: Exception, remedy: Text) -> Text:
    if failures.code_of(error) == failures.QUARANTINED:
        remedy = Text("Discord has quarantined me as spam. Whoever hosts me must appeal to Discord's support.")
    elif not isinstance(error, _NotAsSent) and failures.status_of(error) not in failures.LASTING_STATUSES:
        remedy = Text("Discord did not answer properly. Try again in a minute.")
    if isinstance(error, _NotAsSent):
        return Text("❌ {step}. {remedy}", step=step, remedy=remedy)
    return Text("❌ {step} ({why}). {remedy}", step=step, why=failures.describe(error), remedy=remedy)
