"""What a tournament's buttons and menus do, and what Discord says of its channel and message."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from bot.client import Parlour
from bot.store.errors import StoreDown, Unreadable
from bot.tournaments import entries, rounds, tables
from bot.tournaments.service import Edit
from bot.tournaments.tournament import Tournament
from cogs.common.input import finding, lobby_actions, members
from cogs.common.input.answers import Answer, reply
from cogs.common.input.clicks import Action, Click
from cogs.common.input.router import Router
from cogs.common.screens import paging, words
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.screen import Screen
from cogs.parlour.tournaments import opening, organiser_pages, pages
from cogs.parlour.tournaments.context import TournamentContext
from cogs.parlour.tournaments.runner import Runner
from rules.game import Refusal
from rules.text import Command, Text


class TournamentCog(commands.Cog):
    def __init__(self, bot: Parlour) -> None:
        self.bot = bot
        router = Router.of(bot)
        self.runner = Runner(bot, router.games)
        actions: dict[str, Action] = {**_ACTIONS, "again": self._again}
        router.add_actions({f"tournament-{name}": action for name, action in actions.items()})

    async def cog_unload(self) -> None:
        await self.runner.stop()

    async def _again(self, click: Click) -> Answer:
        earlier = await _load(click)
        game = click.games[earlier.record.setup.game]
        return await opening.again(self.bot, self.runner, game, click.interaction, earlier)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._deleted(event.guild_id, event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._deleted(event.guild_id, event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._end_all(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._end_all(guild.id, None)

    async def _deleted(self, guild: int | None, channel: int, messages: set[int]) -> None:
        # A tournament's channel is never a thread, and a race in one deletes a message each round.
        if guild is not None and not isinstance(self.bot.get_channel(channel), discord.Thread):
            with suppress(StoreDown):
                for tournament_id in await self.bot.store.tournaments.in_guild(guild, only_open=True):
                    if tournament_id.channel == channel:
                        self.runner.note_deleted(tournament_id, messages)

    async def _end_all(self, guild: int, channel: int | None) -> None:
        # If this is missed, the runner finds out with its next call.
        with suppress(StoreDown):
            for one in await self.bot.store.tournaments.in_guild(guild, only_open=True):
                with suppress(Refusal, Unreadable):
                    if channel in (None, one.channel):
                        await self.bot.tournaments.change(one, "gone", partial(rounds.end, ending="channel-gone"))


async def show(bot: Parlour, games: Mapping[str, AnyScreens], interaction: discord.Interaction) -> Answer:
    """Those in channels that the person can see."""
    guild, user = interaction.guild, interaction.user
    assert guild is not None and isinstance(user, discord.Member)
    found = [
        await bot.tournaments.load(one)
        for one in await bot.store.tournaments.in_guild(guild.id, only_open=True)
        if (channel := guild.get_channel(one.channel)) is None or channel.permissions_for(user).view_channel
    ]
    contexts = [TournamentContext(games[one.record.setup.game], one) for one in found]
    if not contexts:
        start = Command("parlour tournament start")
        return reply(Text("No tournament is open here. A moderator can open one with {start}.", start=start))
    if len(contexts) == 1:
        return Answer(pages.page_screen(contexts[0], user.id, ""))
    rows = tuple((one.page(Text("{name} · {game}", name=one.title, game=one.screens.title), ""),) for one in contexts)
    return Answer(Screen((words.say(Text("**Which tournament?**")),), rows=rows))


async def _load(click: Click) -> Tournament:
    return await click.bot.tournaments.load(click.table_id)


async def _change(click: Click, edit: Edit) -> Tournament:
    return await click.bot.tournaments.change(click.table_id, click.interaction.id, edit)


async def _organise(click: Click, edit: Edit) -> Tournament:
    _require_organiser(click, await _load(click))
    return await _change(click, edit)


def _require_organiser(click: Click, tournament: Tournament) -> None:
    interaction = click.interaction
    moderates = interaction.guild_id == click.table_id.guild and finding.is_moderator(interaction)
    if not moderates and click.user != tournament.record.organiser:
        raise Refusal("not-organiser", Text("Only the organiser or a moderator can do that."))


async def _show(click: Click, tournament: Tournament, page: str = "") -> Answer:
    """In place only of one of these pages: a DM with a result stays as it is."""
    context = TournamentContext(click.games[tournament.record.setup.game], tournament)
    if paging.page_name(page).partition(".")[0] in organiser_pages.PAGES:
        _require_organiser(click, tournament)
        screen = organiser_pages.organiser_screen(context, page)
    elif page == "leave":
        entries.require_in(tournament, click.user)
        screen = pages.leave_question(context)
    else:
        context.pictures &= (await click.bot.store.preferences.get(click.user)).pictures
        screen = pages.page_screen(context, click.user, page)
    return Answer(screen, in_place=_on_a_page(click))


def _on_a_page(click: Click) -> bool:
    return click.interaction.message is not None and click.interaction.message.flags.ephemeral


def _done(click: Click, text: Text) -> Answer:
    return Answer(Screen((words.say(text),)), in_place=_on_a_page(click))


async def _page(click: Click) -> Answer:
    page = click.value.removeprefix(paging.PAGE_PREFIX) or click.control.argument
    return await _show(click, await _load(click), page)


async def _join(click: Click) -> Answer:
    person = await members.person_for(click.bot, click.interaction, click.table_id.guild)
    tournament = await _change(click, partial(entries.join, player=person))
    if tournament.record.rounds:
        return _done(click, Text("You are in, from the next round on. I will call you when it starts."))
    return _done(click, Text("You are in. I will call you when it starts."))


async def _leave(click: Click) -> Answer:
    def leave(tournament: Tournament) -> None:
        if not click.control.argument:
            tournament.require_not_begun()
        entries.withdraw(tournament, click.user)

    try:
        await _change(click, leave)
    except Refusal as refusal:
        if refusal.reason != "begun":
            raise
        return await _show(click, await _load(click), "leave")
    return _done(click, Text("You have left the tournament."))


async def _begin(click: Click) -> Answer:
    await _organise(click, rounds.begin)
    return Answer()


async def _option(click: Click) -> Answer:
    def edit(tournament: Tournament) -> None:
        tournament.require_not_begun()
        screens, setup = click.games[tournament.record.setup.game], tournament.record.setup
        options = lobby_actions.chosen_options(screens, tournament.game, click.control.argument, click.value)
        setup.options = options.model_dump(mode="json")

    return await _show(click, await _organise(click, edit), "options")


async def _timer(click: Click) -> Answer:
    def edit(tournament: Tournament) -> None:
        tournament.require_not_begun()
        tournament.record.setup.timer = lobby_actions.chosen_timer(organiser_pages.TIMERS, click.value)

    return await _show(click, await _organise(click, edit), "options")


async def _remove(click: Click) -> Answer:
    await _organise(click, partial(entries.remove, user=int(click.control.argument)))
    return _done(click, Text("{who} is out of the tournament.", who=words.mention(int(click.control.argument))))


async def _settle(click: Click) -> Answer:
    _require_organiser(click, await _load(click))
    round_, number = map(int, click.control.argument.split("."))
    winner = None if click.value == organiser_pages.DRAW else int(click.value)
    await tables.settle_table(click.bot.tournaments, click.table_id, click.interaction.id, round_, number, winner)
    return _done(click, Text("Table {number} is settled.", number=number))


async def _cancel(click: Click) -> Answer:
    await _organise(click, partial(rounds.end, ending="cancelled"))
    return _done(click, Text("The tournament is cancelled."))


_ACTIONS: dict[str, Action] = {
    "page": _page,
    "join": _join,
    "leave": _leave,
    "begin": _begin,
    "option": _option,
    "timer": _timer,
    "remove": _remove,
    "settle": _settle,
    "cancel": _cancel,
}
