"""`/parlour leaderboard`: a season's best in every game, or one game's whole board."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from bot.store.season_book import FIRST, Season
from bot.store.standings import Ranked
from bot.store.store import Store
from cogs.common.input import languages
from cogs.common.input.answers import Answer
from cogs.common.input.clicks import Action, Click
from cogs.common.input.people import as_player
from cogs.common.screens import long_lists, reader, words
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.names import Names
from cogs.common.screens.screen import Button, Choice, Menu, Row, Screen
from cogs.common.screens.words import label, say, small
from cogs.parlour import posting
from cogs.parlour.help import game_named
from rules.game import Refusal
from rules.text import WHO, Command, Text

BOARD_LENGTH = 10
SHORT_BOARD_LENGTH = 3
BOARD_ROOM, OVERVIEW_ROOM = 400, 330
"""In px: ten rows, or three games with the reader's own row in each."""
LAST_PART = 1
FORGOTTEN = Text("*A forgotten player*")


class Page(NamedTuple):
    game: str = ""
    """Empty for the best of every game."""
    part: int = 0
    """Long names make a page take two screens."""
    skip: int = 0
    season: int = 0
    """0 for the present one."""

    def control(self, action: str = "leaderboard") -> str:
        return control(action, argument=".".join(map(str, self)))

    @classmethod
    def parse(cls, argument: str) -> Self:
        game, *numbers = argument.split(".")
        return cls(game, *(max(0, int(number)) for number in numbers))


async def season_numbered(store: Store, guild: int, number: int | None) -> Season:
    current = await store.seasons.current(guild)
    if number and not FIRST <= number <= current:
        text = Text("There is no season {number}. This server is in season {current}.", number=number, current=current)
        raise Refusal("no-season", text)
    return await store.seasons.get(guild, number or current)


@dataclass(frozen=True, slots=True)
class Boards:
    store: Store
    games: Mapping[str, AnyScreens]
    guild: int
    reader: int

    async def show(self, page: Page) -> Answer:
        return Answer(await self.screen(page))

    async def screen(self, page: Page, public: bool = False) -> Screen:
        """A `public` one has the same rows, less the reader's own, and only a way to look further."""
        season = await season_numbered(self.store, self.guild, page.season)
        page = page._replace(season=season.number)
        screen = await (self._board if page.game else self._overview)(page, season, None if public else self.reader)
        return replace(screen, rows=((Button(label(Text("See more")), page.control()),),)) if public else screen

    async def _overview(self, page: Page, season: Season, reader: int | None) -> Screen:
        blocks = []
        for game, screens in self.games.items():
            board = await self.store.standings.best(self.guild, game, SHORT_BOARD_LENGTH, season.number)
            board += await self._own(game, season, board, reader)
            rows = _rows(board, season, await self._is_won(game, season), reader, records=False)
            blocks.append("\n".join([f"### {screens.title}", *(rows or [small(say(_empty(game, season)))])]))
        parts = [blocks] if reader is None else long_lists.split(blocks, OVERVIEW_ROOM)
        at = min(page.part, len(parts) - 1)
        whole = tuple(Choice(screens.title, game) for game, screens in self.games.items())
        others = [season.number - 1] * (season.number > FIRST) + [season.number + 1] * (season.ended is not None)
        seasons = (Button(label(Text("Season {number}", number=one)), Page(season=one).control()) for one in others)
        controls = (
            *long_lists.page_buttons(at, parts, lambda to: page._replace(part=to).control()),
            Menu(label(Text("See a whole leaderboard")), page.control("leaderboard-of"), whole),
            (*seasons, _post_button(page)),
        )
        foot = small(say(Text("Only games between people are rated.")))
        return Screen((say(Text("**Leaderboard**")), _when(season), *parts[at]), (foot,), controls)

    async def _board(self, page: Page, season: Season, reader: int | None) -> Screen:
        game, heading = page.game, Text("**Leaderboard: {game}**", game=game_named(self.games, page.game).title)
        players = await self.store.standings.count(self.guild, game, season.number)
        # The board may have shrunk since the button was made.
        page = page._replace(skip=min(page.skip, max(0, players - 1) // BOARD_LENGTH * BOARD_LENGTH))
        board = await self.store.standings.best(self.guild, game, BOARD_LENGTH, season.number, page.skip)
        won = await self._is_won(game, season)
        # Split alike for every reader, so that a post has the rows that its poster saw.
        fits = long_lists.height("\n".join(_rows(board, season, won, reader=None))) <= BOARD_ROOM
        parts = [board] if fits else [board[: len(board) // 2], board[len(board) // 2 :]]
        page = page._replace(part=min(page.part, len(parts) - 1))
        start, shown = page.skip + page.part * len(parts[0]), parts[page.part]
        own = await self._own(game, season, shown, reader)
        lines = _rows([*shown, *own], season, won, reader) or [say(_empty(game, season))]
        every_game = Button(label(Text("All games")), Page(season=season.number).control())
        turning = _page_buttons(page, len(parts), range(start, start + len(shown)), players)
        return Screen((say(heading), _when(season), *lines), rows=(*turning, (every_game, _post_button(page))))

    async def _own(self, game: str, season: Season, board: Sequence[Ranked], reader: int | None) -> list[Ranked]:
        if reader is None or any(ranked.user == reader for ranked in board):
            return []
        own = await self.store.standings.of(self.guild, game, reader, season.number)
        return [] if own is None or own.rank is None else [own]

    async def _is_won(self, game: str, season: Season) -> bool:
        if season.ended is None:
            return False
        return bool((await self.store.seasons.champions(self.guild, game, season.number, 1)).number)


def _rows(board: Sequence[Ranked], season: Season, won: bool, reader: int | None, records: bool = True) -> list[str]:
    names, rows = Names.on_board(board), []
    for position, ranked in enumerate(board):
        rank, user, standing = ranked
        # Escaped, or Discord would make a list of the lines and number them itself, ties and gaps alike.
        place = f"{rank}\\. 🏆" if won and rank == 1 else f"{rank}\\."
        who = Text("{who} (you)", who=WHO[position]) if user == reader else WHO[position]
        rating = Text("unrated") if standing.rating is None else standing.rating
        record = Text("won {wins} of {games}", wins=standing.wins, games=standing.games)
        if standing.streak > 1 and season.ended is None:
            record = Text("{record} · {count} in a row", record=record, count=standing.streak)
        row = f"{place} {names.say(who)} · {say(rating)}" + (f"\n{small(say(record))}" if records else "")
        rows.append(f"{place} {say(FORGOTTEN)}" if ranked.forgotten else row)
    return rows


def _when(season: Season) -> str:
    if season.ended is not None:
        text = Text("Season {number} · ended {date}", number=season.number, date=words.date(season.ended))
    elif season.began is not None:
        text = Text("Season {number} · since {date}", number=season.number, date=words.date(season.began))
    else:
        text = Text("Season {number}, in this server", number=season.number)
    return small(say(text))


def _empty(game: str, season: Season) -> Text:
    if season.ended is not None:
        return Text("Nobody was ranked.")
    return Text("No games yet. Open a table with {start}.", start=Command(f"{game} start"))


def _post_button(page: Page) -> Button:
    return Button(label(Text("Post here")), page.control("leaderboard-post"))


def _page_buttons(page: Page, parts: int, shown: range, players: int) -> tuple[Row, ...]:
    first = not page.skip and not page.part
    last = page.part == parts - 1 and page.skip + BOARD_LENGTH >= players
    if first and last:
        return ()
    back = (
        page._replace(part=page.part - 1) if page.part else page._replace(part=LAST_PART, skip=page.skip - BOARD_LENGTH)
    )
    on = (
        page._replace(part=page.part + 1)
        if page.part < parts - 1
        else page._replace(part=0, skip=page.skip + BOARD_LENGTH)
    )
    where = Text("{first}–{last} of {players}", first=shown.start + 1, last=shown.stop, players=players)
    return (
        (
            Button(label(Text("Back")), back.control(), disabled=first),
            Button(label(where), page.control(), disabled=True),
            Button(label(Text("Next")), on.control(), disabled=last),
        ),
    )


def _boards(click: Click) -> Boards:
    return Boards(click.bot.store, click.games, click.interaction.guild_id or 0, click.user)


async def _open(click: Click) -> Answer:
    page = Page.parse(click.control.argument)
    page = Page(click.value, season=page.season) if click.value else page
    return Answer(await _boards(click).screen(page), in_place=click.in_private)


async def _post(click: Click) -> Answer:
    boards, page = _boards(click), Page.parse(click.control.argument)
    settings = await click.bot.store.server_settings.get(click.interaction.guild_id or 0)
    with reader.reading(languages.shared(settings, click.interaction)):
        by = Names([as_player(click.interaction.user)]).say(Text("Posted by {who}", who=WHO[0]))
        public = replace(await boards.screen(page, public=True), foot=(small(by),))
    link = await posting.post(click.bot, click.interaction, public)
    screen = await boards.screen(page)
    *rows, last = screen.rows
    assert isinstance(last, tuple)
    return Answer(replace(screen, rows=(*rows, (*last[:-1], link))), in_place=True)


ACTIONS: dict[str, Action] = {"leaderboard": _open, "leaderboard-of": _open, "leaderboard-post": _post}
