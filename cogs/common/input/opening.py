"""Opening a table: the checks before it, where it goes, and making sure that it can be seen."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial

import discord

from bot import clock
from bot.client import Parlour
from bot.store.errors import StoreDown, Unreadable
from bot.store.messages import TABLE_SLOT
from bot.store.pings import Ping
from bot.store.records import Player, Setup, digest
from bot.store.sequels import Origin
from bot.tables import invitations, limits, lobby
from bot.tables.service import ChannelTaken, NoTable
from bot.tables.shelf import Shelf
from bot.tables.table import Table
from cogs.common.input import languages, members, places
from cogs.common.input.answers import Answer, reply
from cogs.common.input.places import Place
from cogs.common.screens import lobby_pages, reader, words
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.names import Names
from rules.game import Event, Refusal
from rules.text import Text

POSTING_SECONDS = 5
"""How long an answer waits to learn whether the table could be posted."""


@dataclass(slots=True)
class Opening:
    """A table that someone asks for."""

    screens: AnyScreens
    setup: Setup
    place: Place
    host: Player
    request: discord.Interaction
    thread: bool = False
    moves_aside: bool = False
    """If the channel has a table, this one goes to a thread without asking."""
    guests: tuple[Player, ...] = ()
    """Those whom a thread is named for, beside the host."""
    prepare: Callable[[Table], None] | None = None
    origin: Origin | None = None
    pictures: bool = True
    """Stands in for the permission where that is unknown."""


async def open_table(
    bot: Parlour,
    interaction: discord.Interaction,
    screens: AnyScreens,
    setup: Setup | None = None,
    thread: bool = False,
    learning: bool = False,
    invite: discord.Member | discord.User | None = None,
) -> Answer:
    """Where the interaction is. With `learning`, a game against one easy computer begins, and explains itself.

    That game has the house cards, which its lessons were written for.
    """
    place, user = Place.of(interaction), interaction.user.id
    setup = setup or await Shelf(bot.store, place.guild, screens.game).setup(with_default=not learning)
    host = await members.player_for(bot, interaction, place.guild, setup.game)
    opening, ping = Opening(screens, setup, place, host, interaction, thread), None
    if learning:
        host.novice = host.hints = opening.moves_aside = True
        opening.setup = setup.model_copy(update={"timer": 0, "first": user, "computers": 1, "level": "easy"})
        opening.prepare = partial(lobby.begin, user=user)
    elif invite is not None:
        guest = await members.guest_for(bot, interaction, invite)
        opening.guests, opening.moves_aside = (guest,), True
        opening.prepare = partial(invitations.invite, user=user, guest=guest)
        ping = Ping(place.guild, user, invite.id, interaction.id)
    try:
        async with members.pinging(bot, ping, opening.guests[0].name) if ping else nullcontext():
            table = await carry_out(bot, opening)
    except ChannelTaken as taken:
        if opening.moves_aside:
            raise
        await bot.store.drafts.save(place.guild, draft := digest(interaction.id), setup)
        return Answer(lobby_pages.taken_screen(taken.table, draft))
    return _opened(opening, table)


async def carry_out(bot: Parlour, opening: Opening) -> Table:
    """Raises `ChannelTaken` if there is a table already and this one does not, or cannot, move aside."""
    place, screens, setup = opening.place, opening.screens, opening.setup
    if bot.rate_limit.is_busy_for(place.guild):
        raise Refusal("busy", Text("Every seat in the parlour is taken just now. Please try again in a minute."))
    await limits.require_room_for_table(bot.store.tables, place.guild, opening.host.user)
    settings = await bot.store.server_settings.get(place.guild)
    packs = await Shelf(bot.store, place.guild, screens.game).packs_of(setup)
    parent = await _parent_of_thread(bot, opening, settings.threads)
    place.require_permissions(screens, new_thread=parent is not None)
    channel, language = place.channel, languages.shared(settings, opening.request)
    if parent is not None:
        # The bot cannot delete a thread, so it makes one only when nothing else is likely to fail.
        await bot.store.tables.require_writable(place.guild)
        people = Names((opening.host, *opening.guests)).plain
        with reader.reading(language):
            channel = await places.new_thread(bot, parent, screens.title, people, setup.timer)

    def prepare(table: Table) -> None:
        table.record.own_thread, table.record.language = parent is not None, language
        if opening.prepare is not None:
            opening.prepare(table)

    pictures = bot.settings.pictures and settings.pictures and getattr(place.rights, "attach_files", opening.pictures)
    try:
        table = await bot.tables.open(
            place.guild, channel, opening.request.id, opening.host, setup, packs, pictures, prepare, opening.origin
        )
        return await _posted(bot, table)
    except (Refusal, StoreDown):
        if parent is not None:
            await places.put_thread_away(bot, channel)
        raise


def _opened(opening: Opening, table: Table) -> Answer:
    place, channel = opening.place, table.stored.id.channel
    if table.record.phase != "lobby":
        begun = Text("Your game has begun in {channel}.", channel=words.channel(channel))
        where = Text("Your turn is in your DMs, and under **My hand**.")
        return Answer(lobby_pages.pointing_to(table, begun, *([] if table.game.real_time else [where])))
    if channel != place.channel:
        text = Text("Your table is open in {channel}, and you are its host.", channel=words.channel(channel))
        return Answer(lobby_pages.pointing_to(table, text))
    tip = Text("Is this channel busy? Next time, turn on the command's **thread** option to race away from the chat.")
    in_the_way = opening.screens.reactions and not place.in_thread
    return reply(Text("Your table is open, and you are its host."), *([tip] if in_the_way else []))


async def _parent_of_thread(bot: Parlour, opening: Opening, always: bool) -> discord.TextChannel | None:
    """None if the table stays where it was asked for."""
    place = opening.place
    if opening.thread:
        if (parent := await places.thread_parent(bot, place)) is None:
            raise Refusal("no-threads", Text("I cannot open a thread here. Start the game in a text channel."))
        return parent
    if always and (parent := await places.thread_parent(bot, place)) is not None and parent.id == place.channel:
        return parent
    if (holder := await _table_in(bot, place)) is None or holder.stored.id.serial == bot.tables.serial(
        opening.request.id
    ):
        return None
    countdown = holder.record.countdown
    moves_aside = always or opening.moves_aside or (countdown is not None and countdown.idle)
    if moves_aside and not place.missing(opening.screens, new_thread=True):
        return await places.thread_parent(bot, place)
    return None


async def _table_in(bot: Parlour, place: Place) -> Table | None:
    with suppress(NoTable, Unreadable):
        if (table_id := await bot.store.tables.in_channel(place.guild, place.channel)) is not None:
            return await bot.tables.load(table_id)
    return None


async def _posted(bot: Parlour, table: Table) -> Table:
    """The table once its message is there. One that Discord forbids is taken away again."""
    table_id = table.stored.id
    await bot.display.synced(table_id, POSTING_SECONDS)
    with suppress(StoreDown):
        table = await bot.tables.load(table_id)
    if TABLE_SLOT in table.stored.posted or not (table.stored.sync.refusals or table.record.phase == "closed"):
        return table
    await bot.tables.close(table_id, Event("not-allowed", Text("I could not post the table.")))
    await bot.store.tables.erase(table.stored, clock.now())
    raise Refusal(
        "cannot-post",
        Text(
            "Discord does not let me post there, so no table is open. In a private thread, mention me to add me. "
            "Otherwise start the game in a text channel that I can see."
        ),
    )
