"""`/parlour season`: ending one, and striking a member from one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import discord

from bot import clock
from bot.client import Parlour
from cogs.common.input.answers import Answer, explain, reply
from cogs.common.input.clicks import Action, Click
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.names import Names
from cogs.common.screens.screen import Button, Screen
from cogs.common.screens.words import label, say, small
from cogs.parlour import posting
from cogs.parlour.leaderboards import FORGOTTEN, Page, season_numbered
from cogs.parlour.settings import require_manager
from rules.game import Refusal
from rules.text import WHO, Argument, Listing, Plural, Text

CHAMPIONS_NAMED = 3
"""Of those who share one title. The final standings mark them all."""


@dataclass(frozen=True, slots=True)
class Seasons:
    bot: Parlour
    games: Mapping[str, AnyScreens]
    interaction: discord.Interaction

    @property
    def _guild(self) -> int:
        return self.interaction.guild_id or 0

    async def ask_to_end(self) -> Answer:
        require_manager(self.interaction)
        season = await self.bot.store.seasons.current(self._guild)
        if not await self.bot.store.seasons.has_results(self._guild, season):
            text = Text("No game has counted in season {number} yet, so there is nothing to end.", number=season)
            raise Refusal("empty-season", text)
        question = Text("**End season {number}?** As things stand, its champions are:", number=season)
        consequences = (
            Text("- Leaderboards and ratings start afresh. That cannot be undone."),
            Text("- The final standings and lifetime statistics are kept."),
            Text("- Games under way count for the new season."),
            Text("- I name the champions in this channel."),
        )
        row = (
            Button(label(Text("Not now")), control("season-keep")),
            Button(label(Text("End the season")), control("season-end", argument=season), "danger"),
        )
        return Answer(Screen((say(question), *await self._champions(season), *map(say, consequences)), rows=(row,)))

    async def end(self, season: int) -> Answer:
        """The button names its season, so a second press cannot end the next one."""
        require_manager(self.interaction)
        if await self.bot.store.seasons.end(self._guild, season, self.games, clock.now()):
            return await self.announce(season)
        return self._ended(season, say(Text("Season {number} has already ended.", number=season)))

    async def announce(self, season: int) -> Answer:
        require_manager(self.interaction)
        lines = (
            say(Text("**Season {number} has ended.** Its champions:", number=season)),
            *await self._champions(season),
        )
        foot = Text("Season {number} starts with fresh leaderboards and ratings.", number=season + 1)
        ended = say(Text("Season {number} has ended.", number=season))
        try:
            screen = Screen(lines, (small(say(foot)),), ((_final_standings(season),),))
            return self._ended(season, ended, posted=await posting.post(self.bot, self.interaction, screen))
        except Refusal as refusal:
            return self._ended(season, *lines, f"⚠️ {explain(refusal)}")

    async def strike(self, user: int, number: int | None, struck: bool = True) -> Answer:
        _require_moderator(self.interaction)
        season = await season_numbered(self.bot.store, self._guild, number)
        found = await self.bot.store.seasons.strike(self._guild, season.number, user, self.games, struck)
        if found is None:
            raise Refusal("no-results", Text("That member has no results in season {number}.", number=season.number))
        if not struck:
            lines = [
                Text("{who} is back in season {number}, with all their results.", who=WHO[0], number=season.number)
            ]
        else:
            lines = [
                Text("{who} is struck from season {number}.", who=WHO[0], number=season.number),
                Text("They can still play, but are on none of its leaderboards and cannot win it.")
                if season.ended is None
                else Text(
                    "They are off its leaderboards, and any title that they won in it passes to the next player."
                ),
                Text("Their lifetime statistics stay."),
            ]
        put_back = Button(label(Text("Put back")), control("season-restore", argument=f"{season.number}.{user}"))
        screen = Screen(tuple(map(Names.on_board([found]).say, lines)), rows=((put_back,),) if struck else ())
        return Answer(screen, in_place=not struck)

    def _ended(self, season: int, *lines: str, posted: Button | None = None) -> Answer:
        post = posted or Button(label(Text("Post here")), control("season-post", argument=season))
        return Answer(Screen(lines, rows=((_final_standings(season), post),)), in_place=True)

    async def _champions(self, season: int) -> list[str]:
        lines = []
        for game, screens in self.games.items():
            number, first = await self.bot.store.seasons.champions(self._guild, game, season, CHAMPIONS_NAMED)
            named: list[Argument] = [FORGOTTEN if one.forgotten else WHO[at] for at, one in enumerate(first)]
            if number > len(first):
                named.append(Plural("one more", "{count} more", number - len(first)))
            who = Text("🏆 {who}", who=Listing(named)) if number else Text("No champion, since nobody is rated.")
            lines.append(f"{small(screens.title)}\n{Names.on_board(first).say(who)}")
        return lines


def _final_standings(season: int) -> Button:
    return Button(label(Text("Final standings")), Page(season=season).control())


def _require_moderator(interaction: discord.Interaction) -> None:
    """A season is the whole server's, so a right in one channel is not enough."""
    user = interaction.user
    rights = user.guild_permissions if isinstance(user, discord.Member) else discord.Permissions.none()
    if not (rights.manage_messages or rights.manage_channels or rights.manage_guild):
        text = Text("That takes Manage Messages, Manage Channels or Manage Server, for the whole server.")
        raise Refusal("not-moderator", text)


def _seasons(click: Click) -> Seasons:
    return Seasons(click.bot, click.games, click.interaction)


async def _end(click: Click) -> Answer:
    return await _seasons(click).end(int(click.control.argument))


async def _post(click: Click) -> Answer:
    return await _seasons(click).announce(int(click.control.argument))


async def _keep(click: Click) -> Answer:
    """It promises nothing: someone else may have ended the season."""
    return replace(reply(Text("Cancelled. That press ended nothing.")), in_place=True)


async def _restore(click: Click) -> Answer:
    season, user = map(int, click.control.argument.split("."))
    return await _seasons(click).strike(user, season, struck=False)


ACTIONS: dict[str, Action] = {
    "season-end": _end,
    "season-post": _post,
    "season-keep": _keep,
    "season-restore": _restore,
}
