"""Opening a table: the checks before it, and the thread that it may need."""

import re
from functools import partial

import discord

from bot.client import Parlour
from bot.clock import DAY, HOUR, MINUTE
from bot.store.messages import TABLE_SLOT
from bot.store.records import Setup, digest
from bot.tables import limits, lobby
from bot.tables.service import ChannelTaken
from cogs.common.input.answers import Answer, reply
from cogs.common.input.people import as_player
from cogs.common.screens import legacy, safe_text
from cogs.common.screens.controls import address, control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.screen import Button
from cogs.common.sync import failures
from cogs.common.sync.calls import DiscordCalls
from rules.game import Refusal
from rules.packs import Pack, PackError
from rules.text import Duration, Listing, Plural, Text

SHORTEST_TIMER = 10
_TIMER = re.compile(r"(\d{1,6}(?:[.,]\d{1,2})?) ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?)?", re.ASCII)
_UNITS = {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY}
_PERMISSION_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
    "embed_links": "Embed Links",
    "add_reactions": "Add Reactions",
    "read_message_history": "Read Message History",
}


def parse_timer(typed: str) -> int:
    found = _TIMER.fullmatch(" ".join(typed.lower().split()))
    if found is None:
        raise Refusal("timer", Text("I cannot read that timer. Write it like 90, 90s, 10m, 2h or 1d."))
    seconds = round(float(found[1].replace(",", ".")) * _UNITS[(found[2] or "s")[0]])
    if not SHORTEST_TIMER <= seconds <= DAY:
        raise Refusal(
            "timer",
            Text("The timer must be between {least} and {most}.", least=Duration(SHORTEST_TIMER), most=Duration(DAY)),
        )
    return seconds


def require_permissions(interaction: discord.Interaction, screens: AnyScreens, new_thread: bool = False) -> None:
    in_thread = new_thread or isinstance(interaction.channel, discord.Thread)
    needed = ["view_channel", "send_messages_in_threads" if in_thread else "send_messages", "embed_links"]
    needed += ["create_public_threads"] * new_thread + ["add_reactions", "read_message_history"] * bool(
        screens.reactions
    )
    missing = [_PERMISSION_NAMES[name] for name in needed if not getattr(interaction.app_permissions, name)]
    if missing:
        raise Refusal(
            "permissions",
            Plural(
                "I need the {names} permission here. A moderator can grant that.",
                "I need the {names} permissions here. A moderator can grant that.",
                len(missing),
                names=Listing(missing),
            ),
        )


async def open_table(
    bot: Parlour,
    interaction: discord.Interaction,
    screens: AnyScreens,
    setup: Setup | None = None,
    thread: bool = False,
    learning: bool = False,
) -> Answer:
    """With `learning`, a game against one easy computer begins at once, and explains itself."""
    guild, channel, user = interaction.guild_id, interaction.channel_id, interaction.user
    if guild is None or channel is None:
        raise Refusal("no-server", Text("A table needs a channel, so please do that in a server."))
    setup = setup or Setup(game=screens.game.name, timer=0)
    if learning:
        setup = setup.model_copy(update={"timer": 0, "first": user.id, "computers": 1, "level": "easy"})
        thread = thread or await bot.store.tables.in_channel(guild, channel) is not None
    require_permissions(interaction, screens, thread)
    if bot.rate_limit.is_busy_for(guild):
        raise Refusal("busy", Text("Every seat in the parlour is taken just now. Please try again in a minute."))
    await limits.require_room_for_table(bot.store.tables, guild, user.id)
    pack = await _server_pack(bot, guild, screens, setup)
    if thread:
        channel = await _new_thread(bot, interaction, screens)
    host = as_player(user).model_copy(update={"novice": learning})
    pictures = bot.settings.pictures and interaction.app_permissions.attach_files
    try:
        await bot.tables.open(
            guild,
            channel,
            interaction.id,
            host,
            setup,
            pack,
            pictures,
            partial(lobby.begin, user=user.id) if learning else None,
        )
    except PackError as error:
        raise Refusal(
            "pack", Text("That pack cannot be played with these options. {problem}", problem=error.problems[0])
        ) from None
    except ChannelTaken as taken:
        stored, draft = taken.table.stored, digest(interaction.id)
        await bot.store.drafts.save(guild, draft, setup)
        link = address(stored.id, stored.posted[TABLE_SLOT].message if TABLE_SLOT in stored.posted else None)
        buttons = (Button("Go to it", link, "link"), Button("Open mine in a thread", control("thread", None, draft)))
        return Answer(legacy.Screen(content=f"There is already [a table here]({link}).", rows=(buttons,)))
    if thread:
        return reply(f"Your table is open in <#{channel}>, and you are its host.")
    tip = " In a busy channel, `thread: True` keeps chat from moving the reactions." if screens.reactions else ""
    return reply("Your table is open, and you are its host." + ("" if _in_thread(interaction) else tip))


def _in_thread(interaction: discord.Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread)


async def _server_pack(bot: Parlour, guild: int, screens: AnyScreens, setup: Setup) -> Pack | None:
    """Also spells the pack's name in `setup` as its owner did."""
    if setup.pack is None:
        return None
    found = await bot.store.packs.get(guild, screens.game.name, setup.pack)
    if found is None:
        raise Refusal(
            "no-pack",
            Text(
                'This server has no pack called "{name}" for this game. '
                "Use /{game} start, for the house cards or another pack.",
                name=safe_text.clip(setup.pack, 40),
                game=screens.game.name,
            ),
        )
    pack, setup.pack = found.open(screens.game), found.name
    if pack.replaces not in screens.game.sets_for(screens.game.options_type.model_validate(setup.options)):
        fitting = screens.game.options_with(pack.replaces).model_dump(exclude_unset=True)
        advice = " ".join(f"{option}: {value}" for option, value in fitting.items())
        raise Refusal(
            "pack", Text("That pack stands in for a set that these options do not use. Add {options}.", options=advice)
        )
    return pack


async def _new_thread(bot: Parlour, interaction: discord.Interaction, screens: AnyScreens) -> int:
    place = interaction.channel.parent if isinstance(interaction.channel, discord.Thread) else interaction.channel
    if not isinstance(place, discord.TextChannel):
        raise Refusal("no-threads", Text("I cannot open a thread here. Start the game in a text channel."))
    kind = discord.ChannelType.news_thread if place.is_news() else discord.ChannelType.public_thread
    create = partial(place.create_thread, name=screens.title, type=kind, auto_archive_duration=1440)
    try:
        return (await DiscordCalls(bot).call(create)).id
    except failures.DISCORD_FAILED as error:
        why = failures.describe(error)
        raise Refusal(
            "no-threads", Text("Discord would not open a thread ({why}). Please try again.", why=why)
        ) from None
