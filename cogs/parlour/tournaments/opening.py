"""Opening a tournament, by the command or as the same again."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import discord

from bot import clock
from bot.client import Parlour
from bot.store.records import Setup
from bot.store.tournaments import TournamentId, TournamentRecord
from bot.tables.shelf import Shelf
from bot.tournaments.service import NoTournament
from bot.tournaments.tournament import Tournament
from cogs.common.input import durations, finding, languages
from cogs.common.input.answers import Answer, reply
from cogs.common.input.opening import POSTING_SECONDS
from cogs.common.input.places import Place
from cogs.common.screens import safe_text, words
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.screen import Screen
from cogs.parlour.tournaments.context import TournamentContext
from cogs.parlour.tournaments.runner import Runner
from rules.game import Refusal
from rules.text import Text

Format = Literal["rounds", "knockout"]


@dataclass(frozen=True, slots=True)
class Typed:
    """The command's options."""

    format: Format
    rounds: int | None
    timer: str | None
    at: str | None
    name: str | None


async def start(
    bot: Parlour, runner: Runner, screens: AnyScreens, interaction: discord.Interaction, typed: Typed
) -> Answer:
    place = _place(interaction, screens)
    if typed.format == "knockout" and typed.rounds is not None:
        raise Refusal("rounds", Text("A knockout's rounds follow from its number of players, so leave out `rounds`."))
    setup = await Shelf(bot.store, place.guild, screens.game).setup()
    setup.timer = _timer(screens, setup, typed.timer)
    record = TournamentRecord(
        name=safe_text.clean_name(typed.name or "", ""),
        knockout=typed.format == "knockout",
        setup=setup,
        organiser=interaction.user.id,
        chosen_rounds=typed.rounds,
        starts_at=None if typed.at is None else durations.parse_start(typed.at, clock.now()),
        changed_at=clock.now(),
    )
    return await _open(bot, runner, screens, interaction, interaction.id, record)


async def again(
    bot: Parlour, runner: Runner, screens: AnyScreens, interaction: discord.Interaction, earlier: Tournament
) -> Answer:
    """Its id is made from the earlier one's, so that everyone who presses comes to the same tournament."""
    record, (guild, channel, serial) = earlier.record, earlier.stored.id
    with suppress(NoTournament):
        sequel = await bot.tournaments.load(TournamentId(guild, channel, bot.tables.serial(serial)))
        link = TournamentContext(screens, sequel).link()
        return Answer(Screen((words.say(Text("It has been opened again already.")),), rows=((link,),)))
    same = TournamentRecord(
        name=record.name,
        knockout=record.knockout,
        setup=record.setup,
        organiser=interaction.user.id,
        chosen_rounds=record.chosen_rounds,
        changed_at=clock.now(),
    )
    return await _open(bot, runner, screens, interaction, serial, same)


def _place(interaction: discord.Interaction, screens: AnyScreens) -> Place:
    place = Place.of(interaction)
    if not finding.is_moderator(interaction):
        raise Refusal(
            "not-moderator",
            Text("Opening a tournament takes Manage Messages, Manage Channels or Manage Server."),
        )
    if not isinstance(interaction.channel, discord.TextChannel):
        raise Refusal("no-threads", Text("Each table gets a thread, so please open the tournament in a text channel."))
    place.require_permissions(screens, new_thread=True, also=("send_messages", "read_message_history"))
    return place


def _timer(screens: AnyScreens, setup: Setup, typed: str | None) -> int:
    if screens.game.real_time and typed is not None:
        raise Refusal(
            "timer", Text("A race has no turns to time, so leave out `timer`. Its pace is under **Options**.")
        )
    if typed is None:
        return setup.timer or screens.game.turn_seconds
    if not (seconds := durations.parse_timer(typed)):
        raise Refusal("timer", Text("A tournament needs a clock, since its tables wait for each other. It can be 7d."))
    return seconds


async def _open(
    bot: Parlour,
    runner: Runner,
    screens: AnyScreens,
    interaction: discord.Interaction,
    request: int,
    record: TournamentRecord,
) -> Answer:
    place = _place(interaction, screens)
    settings = await bot.store.server_settings.get(place.guild)
    record.language = languages.shared(settings, interaction)
    record.pictures = bot.settings.pictures and settings.pictures and getattr(place.rights, "attach_files", True)
    own_packs = await Shelf(bot.store, place.guild, screens.game).packs_of(record.setup)
    tournament_id = TournamentId(place.guild, place.channel, bot.tables.serial(request))
    await bot.tournaments.open(tournament_id, record, own_packs)
    await runner.synced(tournament_id, POSTING_SECONDS)
    return reply(Text("Your tournament is open. Press **Join** if you are playing too."))
