"""The real bot under simcord, as its players see it. Every test also checks that nothing was logged as an error."""

import asyncio
import json
import logging
from contextlib import asynccontextmanager

import discord
import simcord

from bot import clock
from bot.client import Parlour
from bot.runtime import outages
from bot.settings import Settings
from bot.store.messages import TABLE_SLOT
from bot.store.records import TableId
from bot.tables import quick_steps
from cogs import locales
from cogs.common.input import answers
from cogs.common.sync.executor import Executor
from rules.text import Text, Wording

MOVE_CONTROLS = ("move:", "pick:")


def text_of(message):
    return message.content or ""


def controls_of(message):
    """Buttons and menus as Discord's own dictionaries."""
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def labels_of(message):
    return [control["label"] for control in controls_of(message) if "label" in control]


def moves_of(message):
    """Each way to move as (control id, menu value or None)."""
    return [
        (control["custom_id"], option and option["value"])
        for control in controls_of(message)
        if control.get("custom_id", "").startswith(MOVE_CONTROLS) and not control.get("disabled")
        for option in control.get("options", [None])
    ]


def reply_of(result):
    """The text of a private answer."""
    assert result.response is not None and result.response.ephemeral
    return text_of(result.response)


class Room:
    """One server with one channel. People are simcord members."""

    def __init__(self, env, settings, monkeypatch):
        self.env, self.settings = env, settings
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.skipped = 0.0
        monkeypatch.setattr(clock, "now", lambda: env.now().timestamp() + self.skipped)
        self._monkeypatch, self._table_messages, post = monkeypatch, set(), Executor._post

        async def noting_tables(executor, slot, *arguments):
            fresh = await post(executor, slot, *arguments)
            if slot == TABLE_SLOT:
                self._table_messages.add(executor._posted[slot].message)
            return fresh

        monkeypatch.setattr(Executor, "_post", noting_tables)
        self.locale, self.locales, interaction = "en-US", {}, simcord.interactions.base_payload
        """The language of everyone's app, and by user the exceptions."""

        def with_locale(backend, **details):
            record, payload = interaction(backend, **details)
            return record, payload | {"locale": self.locales.get(details["user_id"], self.locale)}

        monkeypatch.setattr(simcord.interactions, "base_payload", with_locale)

    def word(self, english):
        """A button's label in the room's language."""
        return Wording(language=locales.language(locales.nearest(self.locale)))(Text(english))

    @property
    def bot(self):
        return self.env.bot

    def person(self, name, moderator=False):
        rights = discord.Permissions(manage_messages=True, manage_guild=True)
        roles = [self.guild.create_role("Moderator", permissions=rights)] if moderator else []
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    def people(self, count):
        names = ["Ada", "Bram", "Cora", "Dorian", "Edith", "Fagin", "Gwen", "Hugo", "Iris", "Jude"]
        return [self.person(name) for name in names[:count]]

    def public(self, channel=None):
        return [message for message in (channel or self.channel).history() if message.author.bot]

    def table(self, channel=None):
        """The newest of the table's own messages, which leaves out mentions and notices."""
        return [message for message in self.public(channel) if message.id in self._table_messages][-1]

    def dms(self, person):
        return person.user.dm_channel.history()

    def dm(self, person):
        return self.dms(person)[-1]

    async def click(self, person, message, label=None, custom_id=None):
        return await self._actor(person, message).click(message, label=label, custom_id=custom_id)

    async def pick(self, person, message, custom_id, value):
        """`custom_id` may be just the start of a menu's id."""
        menu = next(c["custom_id"] for c in controls_of(message) if c.get("custom_id", "").startswith(custom_id))
        return await self._actor(person, message).select(message, [value], custom_id=menu)

    async def move(self, person, message, move=None):
        """Make one of `moves_of(message)`, by default the first."""
        custom_id, value = move or moves_of(message)[0]
        if value is None:
            result = await self.click(person, message, custom_id=custom_id)
        else:
            result = await self.pick(person, message, custom_id, value)
        if result.response is not None and self.word("Continue") in labels_of(result.response):
            return await self.click(person, result.response, self.word("Continue"))
        return result

    async def take_turn(self, person):
        """Moves in the DM, a draw where there is one, until it is someone else's turn."""
        while moves := moves_of(self.dm(person)):
            await self.move(
                person, self.dm(person), next((move for move in moves if move[0].endswith(":draw")), moves[0])
            )

    async def open(self, game, people, computers=0, channel=None, **options):
        await people[0].slash(channel or self.channel, f"{game} start", **options)
        for person in people[1:]:
            await person.click(self.table(channel), label=self.word("Join"))
        for _ in range(computers):
            await people[0].click(self.table(channel), label=self.word("Add computer"))

    async def begin(self, game, people, computers=0, channel=None, **options):
        await self.open(game, people, computers, channel, **options)
        await people[0].click(self.table(channel), label=self.word("Begin"))

    def to_move(self, people):
        return next((person for person in people if self.dms(person) and moves_of(self.dm(person))), None)

    async def play_out(self, people, rng, until=lambda: False):
        """Random moves in the DMs, until the table offers a rematch."""
        for _ in range(3000):
            if until() or self.word("Rematch") in labels_of(self.table()):
                return
            if person := self.to_move(people):
                await self.move(person, self.dm(person), rng.choice(moves_of(self.dm(person))))
            else:
                await self.skip(2)
        raise AssertionError("the game did not end")

    async def loaded(self, channel=None):
        """Behind the players' backs: the table that the newest public message belongs to."""
        ids = [control.get("custom_id", "::").split(":")[1] for control in controls_of(self.table(channel))]
        if any(ids):
            return await self.bot.tables.load(TableId.parse(next(filter(None, ids))))
        found = await self.bot.store.tables.in_channel(self.guild.id, (channel or self.channel).id)
        return await self.bot.tables.load(found)

    async def change(self, edit):
        """Behind the players' backs: commit an edit, and wait for all that follows from it."""
        stored = (await self.loaded()).stored
        with self.env._bot_scope():
            changing = asyncio.create_task(self.bot.tables.change(stored.id, ("test", stored.version), edit))
        await self.env.settle()
        return await changing

    async def refusal(self, action):
        """The reason for which a click or command was refused, or None if it was not."""
        logger, reasons = logging.getLogger(answers.__name__), []
        handler = logging.Handler()
        handler.emit = lambda record: reasons.append(getattr(record, "reason", None))
        logger.addHandler(handler)
        logger.setLevel(logging.DEBUG)
        try:
            await action
        finally:
            logger.removeHandler(handler)
            logger.setLevel(logging.NOTSET)
        return next(filter(None, reasons), None)

    async def events(self, channel=None):
        """The kinds of all that has happened at the table."""
        log = await self.bot.store.tables.log((await self.loaded(channel)).stored.id)
        return [event.kind for entry in log for event in entry.events]

    async def skip(self, seconds):
        """Jump ahead as if the bot had been running all along, and do what is due."""
        with self._monkeypatch.context() as patch:
            patch.setattr(outages, "SILENCE", 10**9)
            await self.jump(seconds)

    async def jump(self, seconds):
        """Jump ahead with the bot standing still, as on a laptop that sleeps. `seconds` is at least 1."""
        self.skipped += seconds - 0.25
        await self.env.advance_time(0.25)

    async def restart(self):
        """A new process, which keeps only what is in Redis."""
        await self.env.restart_bot(Parlour(self.settings))

    def limited_calls(self):
        """Calls that count against Discord's limit, which answers to interactions do not."""
        return [call for call in self.env.http_requests if not call.path.startswith(("/interactions", "/webhooks"))]

    def sent_to(self, channel):
        """All that was ever sent or edited there by a rate-limited call, as JSON."""
        prefix = f"/channels/{channel.id}/"
        return [json.dumps(c.json, ensure_ascii=False) for c in self.limited_calls() if c.path.startswith(prefix)]

    def _actor(self, person, message):
        channel_id = message.channel_id if hasattr(message, "channel_id") else message.channel.id
        return person if self.env.backend.get_channel(channel_id).guild_id else person.user


@asynccontextmanager
async def open_room(monkeypatch, quiet_seconds=0, **settings):
    """Without `quiet_seconds`, the table's message shows each step of a turn at once."""
    monkeypatch.setattr(quick_steps, "QUIET_SECONDS", quiet_seconds)
    defaults = {"memory": "redis_url" not in settings, "rate_limit": 0, "computer_pause": 0, "pictures": False}
    chosen = Settings.isolated(**defaults | settings)
    # Not simcord.run: a fixture is set up and torn down in different contexts.
    env = simcord.Env(Parlour(chosen), settle_timeout=60)
    await env.start()
    try:
        yield Room(env, chosen, monkeypatch)
    finally:
        await env.shutdown()
        env.bot.pool.close()
        env.bot.check_pool.close()
        await env.bot.store.database.redis.aclose()
    env.raise_errors()
