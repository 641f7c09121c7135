"""The screens of `/parlour stats` and `/parlour leaderboard`."""

from collections.abc import Mapping, Sequence

import discord

from bot.store.standings import Ranked, StandingStore
from cogs.common.input.answers import Answer
from cogs.common.input.clicks import Action, Click
from cogs.common.input.people import Person, as_player
from cogs.common.screens import long_lists
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.names import Names
from cogs.common.screens.screen import Screen
from cogs.common.screens.words import say, small
from cogs.parlour.help import game_named
from rules.text import WHO, Command, Plural, Text

BOARD_LENGTH = 10
SHORT_BOARD_LENGTH = 3
BOARD_ROOM = 480
FOOT = Text("In this server. Only games between people are rated.")


async def stats(
    store: StandingStore, games: Mapping[str, AnyScreens], interaction: discord.Interaction, whose: Person
) -> Answer:
    lines = []
    for game, screens in games.items():
        if (ranked := await store.of(interaction.guild_id or 0, game, whose.id)) is not None:
            lines += [f"**{screens.title}**", *_details(ranked)]
    names = Names([as_player(whose)])
    nothing = Text("No game has counted here yet. {help} opens a table.", help=Command("parlour help"))
    heading = names.say(Text("Statistics of {who}", who=WHO[0]))
    return Answer(Screen((heading, *(lines or [say(nothing)])), (small(say(FOOT)),)))


async def leaderboard(
    store: StandingStore,
    games: Mapping[str, AnyScreens],
    interaction: discord.Interaction,
    only: str | None,
    page: str = "",
) -> Answer:
    guild, reader = interaction.guild_id or 0, interaction.user.id
    blocks = []
    for game, screens in ({only: game_named(games, only)} if only else games).items():
        board = await store.best(guild, game, BOARD_LENGTH if only else SHORT_BOARD_LENGTH)
        if all(ranked.user != reader for ranked in board) and (own := await store.of(guild, game, reader)):
            board.append(own)
        empty = Text("No games yet. Open a table with {start}.", start=Command(f"{game} start"))
        rows = _rows(board, reader) or [say(empty)]
        blocks += rows if only else ["\n".join([f"**{screens.title}**", *rows])]
    heading = Text("**Leaderboard: {game}**", game=games[only].title) if only else Text("**Leaderboard**")
    pages = long_lists.split(blocks, BOARD_ROOM)
    at = long_lists.page_number(page, pages)
    buttons = long_lists.page_buttons(at, pages, lambda to: control("leaderboard", argument=f"{only or ''}.{to}"))
    return Answer(Screen((say(heading), *pages[at]), (small(say(FOOT)),), buttons), in_place=bool(page))


def _details(ranked: Ranked) -> list[str]:
    standing = ranked.standing
    rating = (
        Text("Unrated: play another person")
        if standing.rating is None
        else Plural(
            "Rating **{rating}** · rank {rank} · one rated game",
            "Rating **{rating}** · rank {rank} · {count} rated games",
            standing.rated_games,
            rating=standing.rating,
            rank=ranked.rank,
        )
    )
    record = Text(
        "Won {wins} of {games} ({share:.0%}) · streak {streak} · best {best}",
        wins=standing.wins,
        games=standing.games,
        share=standing.wins / max(1, standing.games),
        streak=standing.streak,
        best=standing.best_streak,
    )
    return [say(rating), small(say(record))]


def _rows(board: Sequence[Ranked], reader: int) -> list[str]:
    names, rows = Names.on_board(board), []
    for position, (rank, user, standing) in enumerate(board):
        who = Text("{who} (you)", who=WHO[position]) if user == reader else WHO[position]
        rating = Text("unrated") if standing.rating is None else standing.rating
        record = Text("won {wins} of {games}", wins=standing.wins, games=standing.games)
        if standing.streak > 1:
            record = Text("{record} · {count} in a row", record=record, count=standing.streak)
        # Escaped, or Discord would make a list of the lines and number them itself, ties and gaps alike.
        rows.append(f"{rank}\\. {names.say(who)} · {say(rating)}\n{small(say(record))}")
    return rows


async def _turn_page(click: Click) -> Answer:
    only, _, page = click.control.argument.partition(".")
    return await leaderboard(click.bot.store.standings, click.games, click.interaction, only or None, page)


ACTIONS: dict[str, Action] = {"leaderboard": _turn_page}
