"""`/parlour`."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.client import Parlour
from bot.tables.shelf import Shelf
from bot.tournaments.tournament import MOST_ROUNDS
from cogs.common.input.answers import Answer, respond, suggest
from cogs.common.input.command_group import IN_DMS, CommandGroup
from cogs.common.input.people import as_player
from cogs.common.input.router import Router
from cogs.common.screens.safe_text import NAME_LENGTH
from cogs.parlour import (
    check,
    games,
    help,
    language_choice,
    leaderboards,
    me,
    packs,
    privacy,
    replay,
    seasons,
    settings,
    statistics,
)
from cogs.parlour.departures import Departures
from cogs.parlour.packs import ServerPacks
from cogs.parlour.tournaments import actions, opening
from cogs.parlour.tournaments.runner import Runner
from rules import catalog
from rules.catalog import house_sets


def _choices(names: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=name) for name in names]


class ParlourCog(
    CommandGroup, group_name="parlour", group_description="Midnight Parlour: help, your tables, statistics and settings"
):
    pack = app_commands.Group(name="pack", description="This server's own card packs")
    season = app_commands.Group(name="season", description="This server's seasons")
    tournament = app_commands.Group(name="tournament", description="Many tables, one champion")

    def __init__(self, bot: Parlour, runner: Runner) -> None:
        self.bot = bot
        self.runner = runner
        router = Router.of(bot)
        self.games = router.games
        for part in (games, help, leaderboards, me, packs, privacy, replay, seasons, settings, statistics):
            router.add_actions(part.ACTIONS)

    @app_commands.command(description="Learn to play, open a table, or read the rules", extras=IN_DMS)
    async def help(self, interaction: discord.Interaction) -> None:
        async def work() -> Answer:
            return Answer(help.help_screen(self.games, in_server=interaction.guild_id is not None))

        await respond(interaction, work)

    @app_commands.command(name="games", description="Your open tables, those that wait on you first", extras=IN_DMS)
    async def list_games(self, interaction: discord.Interaction) -> None:
        await respond(interaction, partial(games.show, self.bot, self.games, interaction.user.id))

    @app_commands.command(description="How you play, in every server: DMs, pictures, hints, language", extras=IN_DMS)
    @app_commands.describe(
        turns="Be called to your turn by DM, or by a mention in the table's channel",
        pictures="Pictures on your own screens; false for text alone",
        hints="Lessons in a first game, and the Hint button against computers",
        invitations="Let people invite you to their tables",
        language="The language of your own screens; auto follows your Discord app",
    )
    @app_commands.choices(language=language_choice.OPTION)
    async def me(
        self,
        interaction: discord.Interaction,
        turns: Literal["dm", "channel"] | None = None,
        pictures: bool | None = None,
        hints: bool | None = None,
        invitations: bool | None = None,
        language: str | None = None,
    ) -> None:
        by_dm = None if turns is None else turns == "dm"
        chosen = {"by_dm": by_dm, "pictures": pictures, "hints": hints, "invitations": invitations}
        code = None if language is None else language_choice.stored(language)
        await respond(interaction, partial(me.choose, self.bot, interaction, {**chosen, "language": code}))

    @app_commands.command(description="Try all that the bot needs here, and say how to mend what fails (Manage Server)")
    async def check(self, interaction: discord.Interaction) -> None:
        await respond(interaction, partial(check.check, self.bot, interaction), slow=True)

    @app_commands.command(description="How this server's new tables open (needs Manage Server)")
    @app_commands.describe(
        timer="The time for a turn when start names none, such as 90s, 1h30m, 7d or off; default resets it",
        game="Set the timer of this game alone",
        threads="Open every table in a thread of its own",
        pictures="Draw pictures; false for text alone",
        role="The role that a lobby may ping for players",
        language="The language of shared messages; auto follows the Discord app of whoever opens a table",
    )
    @app_commands.choices(language=language_choice.OPTION)
    @app_commands.choices(game=_choices(name for name in catalog.NAMES if not catalog.game_type(name).real_time))
    async def settings(
        self,
        interaction: discord.Interaction,
        timer: str | None = None,
        game: str | None = None,
        threads: bool | None = None,
        pictures: bool | None = None,
        role: discord.Role | None = None,
        language: str | None = None,
    ) -> None:
        changes = settings.Changes(timer, game, threads, pictures, role.id if role else None, language)
        await respond(interaction, partial(settings.change, self.bot, self.games, interaction, changes))

    @app_commands.command(description="Games, wins, streaks, ratings and titles in this server")
    @app_commands.describe(member="Whose to show; leave it out for your own")
    async def stats(self, interaction: discord.Interaction, member: discord.User | None = None) -> None:
        whose, guild = member or interaction.user, interaction.guild_id or 0
        work = partial(statistics.stats, self.bot.store, self.games, guild, whose.id, as_player(whose))
        await respond(interaction, work)

    @app_commands.command(description="This server's best players, in this season or a past one")
    @app_commands.describe(game="Leave it out for the top of every game", season="The number of a past season")
    @app_commands.choices(game=_choices(catalog.NAMES))
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        game: str | None = None,
        season: app_commands.Range[int, 1] | None = None,
    ) -> None:
        boards = leaderboards.Boards(self.bot.store, self.games, interaction.guild_id or 0, interaction.user.id)
        await respond(interaction, partial(boards.show, leaderboards.Page(game or "", season=season or 0)))

    @season.command(
        name="end", description="Name the champions and start afresh, after a confirmation (needs Manage Server)"
    )
    async def end_season(self, interaction: discord.Interaction) -> None:
        await respond(interaction, seasons.Seasons(self.bot, self.games, interaction).ask_to_end)

    @season.command(description="Take a member off a season's leaderboards, or put them back (for moderators)")
    @app_commands.describe(member="Whom to strike", season="The number of a past season; leave it out for this one")
    async def strike(
        self, interaction: discord.Interaction, member: discord.User, season: app_commands.Range[int, 1] | None = None
    ) -> None:
        await respond(
            interaction, partial(seasons.Seasons(self.bot, self.games, interaction).strike, member.id, season)
        )

    @app_commands.command(description="Delete all that the bot holds about you, after a confirmation", extras=IN_DMS)
    async def forget(self, interaction: discord.Interaction) -> None:
        async def work() -> Answer:
            return Answer(privacy.confirmation_screen(interaction.user.id))

        await respond(interaction, work)

    @tournament.command(name="start", description="Open a tournament for 3 to 64 people (for moderators)")
    @app_commands.describe(
        game="The game; its options are on the tournament's message",
        format="In rounds, everyone plays to the end for points. In knockout, each table's winner goes through",
        rounds="How many rounds (default: 3, or more for a large field of duels)",
        timer="Time for a turn: 90s, 10m, up to 7d. With days, rounds makes a league",
        at="When it begins by itself: a delay such as 20m or 2d, or a Discord timestamp",
        name="What to call it",
    )
    @app_commands.choices(game=_choices(catalog.NAMES))
    async def start_tournament(
        self,
        interaction: discord.Interaction,
        game: str,
        format: opening.Format = "rounds",
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] | None = None,
        timer: str | None = None,
        at: str | None = None,
        name: app_commands.Range[str, 1, NAME_LENGTH] | None = None,
    ) -> None:
        async def work() -> Answer:
            typed = opening.Typed(format, rounds, timer, at, name)
            return await opening.start(self.bot, self.runner, help.game_named(self.games, game), interaction, typed)

        await respond(interaction, work)

    @tournament.command(name="show", description="Where you stand in this server's tournament, and its tables")
    async def show_tournament(self, interaction: discord.Interaction) -> None:
        await respond(interaction, partial(actions.show, self.bot, self.games, interaction))

    @pack.command(name="add", description="Add a card pack, or replace one of the same name (needs Manage Server)")
    @app_commands.describe(file="The pack's .xlsx or .toml file; /parlour pack export gives one to start from")
    async def add_pack(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        await respond(interaction, partial(self._packs(interaction).add, file), slow=True)

    @pack.command(name="export", description="Download a pack as a workbook, to edit it (needs Manage Server)")
    @app_commands.describe(game="The game", pack="A house set or one of this server's packs (default: the main set)")
    @app_commands.choices(game=_choices(house_sets()))
    async def export_pack(self, interaction: discord.Interaction, game: str, pack: str | None = None) -> None:
        await respond(interaction, partial(self._packs(interaction).export, game, pack), slow=True)

    @pack.command(name="list", description="List this server's packs, and say which are its default")
    async def list_packs(self, interaction: discord.Interaction) -> None:
        await respond(interaction, self._packs(interaction).show)

    @pack.command(name="default", description="Choose the cards of tables that name none (needs Manage Server)")
    @app_commands.describe(
        game="The game",
        pack="One of this server's packs, or house to go back to the house cards",
        expansion="A second pack, or none to play the first alone",
    )
    @app_commands.choices(game=_choices(house_sets()))
    async def default_pack(
        self, interaction: discord.Interaction, game: str, pack: str | None = None, expansion: str | None = None
    ) -> None:
        await respond(interaction, partial(self._packs(interaction).make_default, game, pack, expansion))

    @pack.command(name="remove", description="Remove a pack; open tables keep their cards (needs Manage Server)")
    @app_commands.describe(pack="The pack's name", game="Needed only if two games have a pack of that name")
    @app_commands.choices(game=_choices(house_sets()))
    async def remove_pack(self, interaction: discord.Interaction, pack: str, game: str | None = None) -> None:
        await respond(interaction, partial(self._packs(interaction).remove, pack, game))

    @export_pack.autocomplete("pack")
    async def _suggest_export(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await self._suggest(interaction, Shelf.as_file, typed)

    @remove_pack.autocomplete("pack")
    async def _suggest_removal(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await self._suggest(interaction, Shelf.names, typed)

    @default_pack.autocomplete("pack")
    async def _suggest_default(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await self._suggest(interaction, Shelf.suggested_packs, typed)

    @default_pack.autocomplete("expansion")
    async def _suggest_expansion(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await self._suggest(interaction, Shelf.suggested_expansions, typed)

    async def _suggest(
        self, interaction: discord.Interaction, offer: Callable[[Shelf], Awaitable[Iterable[str]]], typed: str
    ) -> list[app_commands.Choice[str]]:
        return await suggest(partial(self._packs(interaction).suggested, interaction.namespace.game, offer), typed)

    def _packs(self, interaction: discord.Interaction) -> ServerPacks:
        return ServerPacks(self.bot, self.games, interaction)


async def setup(bot: Parlour) -> None:
    await bot.add_cog(tournaments := actions.TournamentCog(bot))
    await bot.add_cog(ParlourCog(bot, tournaments.runner))
    await bot.add_cog(Departures(bot))
