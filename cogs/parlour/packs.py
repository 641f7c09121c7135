"""`/parlour pack`: a server's own card packs."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence

import discord

from bot.client import Parlour
from bot.store.errors import Unreadable
from bot.store.packs import PACKS_PER_SERVER, ServerPack, same_name
from bot.tables.games import frozen
from bot.tables.pack_names import Source, meant
from bot.tables.shelf import Shelf
from cogs.common.input import sheets
from cogs.common.input.answers import Answer, reply
from cogs.common.input.clicks import Action, Click
from cogs.common.screens import long_lists, safe_text
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.safe_text import Markdown
from cogs.common.screens.screen import Screen
from cogs.common.screens.words import label, say, small
from cogs.common.sync import failures
from cogs.parlour import default_packs
from cogs.parlour.settings import require_manager
from rules import catalog
from rules.catalog import export_pack, house_sets
from rules.game import Refusal
from rules.packs import MOST_WORKBOOK_BYTES, PackError
from rules.packs.reading import toml_of, workbook_of
from rules.simulation.trial import check_pack
from rules.text import Command, Listing, Plural, Text

ROOM = 400
"""In px, for a page of packs, or for problems. Any more of those are in a file."""
ADD, EXPORT, LIST = (Command(f"parlour pack {name}") for name in ("add", "export", "list"))


class ServerPacks:
    """The packs of the server that a command came from."""

    def __init__(self, bot: Parlour, games: Mapping[str, AnyScreens], interaction: discord.Interaction) -> None:
        self._bot = bot
        self._games = games
        self._guild = interaction.guild_id or 0
        self._interaction = interaction
        self._store = bot.store.packs

    async def add(self, file: discord.Attachment) -> Answer:
        require_manager(self._interaction)
        content = await _download(file)
        try:
            pack = await self._bot.check_pool.run(check_pack, content, catalog.games_with_packs())
        except PackError as error:
            return _problems(error.problems)
        except TimeoutError:
            too_long = Text("Its trial games took too long. Look for a card that repeats without end.")
            return _problems([label(too_long)])
        source = toml_of(pack, content)
        kept = ServerPack(name=pack.name, replaces=pack.replaces, content=frozen(pack)[1], source=source)
        replaced = await self._store.put(self._guild, pack.game, kept)
        named = {"name": pack.name, "game": self._title(pack.game)}
        done = (
            Text("Replaced **{name}** for {game}. Open tables keep the earlier cards.", **named)
            if replaced
            else Text("Added **{name}** for {game}.", **named)
        )
        how = Text(
            "-# Play it with {start} and `pack:` {name}. {default} saves naming it.",
            start=Command(f"{pack.game} start"),
            name=pack.name,
            default=default_packs.DEFAULT,
        )
        heading = done, (replaced and await default_packs.warning(self.shelf(pack.game))) or how
        shown = sheets.Shown(self._games[pack.game], Source(pack.name, own=True), pack)
        return await sheets.answer(self._bot, self._interaction, shown, heading=heading)

    async def export(self, game: str, name: str | None) -> Answer:
        require_manager(self._interaction)
        labels = await self.shelf(game).as_file()
        source = meant(name or house_sets()[game][0], labels)
        if source and source.own and (own := await self._store.get(self._guild, game, source.name)) is not None:
            advice = Text("Here is **{name}**. Edit it, and {add} replaces it.", name=own.name, add=ADD)
            return await self._with_files(advice, game, source, own.source)
        if source is None or source.own:
            raise Refusal(
                "no-pack",
                Text(
                    "{game} has no pack of that name. Its house sets are {sets}, and {list} has this server's own.",
                    game=self._title(game),
                    sets=Listing(map(_code, house_sets()[game])),
                    list=LIST,
                ),
            )
        house_set = source.name
        advice = Text(
            "Here is the house set {house_set}. Give it a name of your own, change its cards, and send it with {add}.",
            house_set=_code(house_set),
            add=ADD,
        )
        for typed in (typed for typed, other in labels.items() if other.own and same_name(other.name, house_set)):
            advice = Text(
                "{advice}\nFor this server's pack of that name, give `pack:` {name}.", advice=advice, name=typed
            )
        return await self._with_files(advice, game, source, export_pack(game, house_set))

    async def show(self, page: str = "") -> Answer:
        packs, chosen = await self._store.names(self._guild), await self._bot.store.server_settings.get(self._guild)
        defaults = [say(default_packs.described(self._title(game), each)) for game, each in chosen.packs.items()]
        how = Text(
            "With Manage Server, get a file with {export}, edit it, and send it with {add}.", export=EXPORT, add=ADD
        )
        if not packs:
            return reply(Text("This server has no packs yet."), *defaults, how)
        entries = [
            f"**{safe_text.escape(name)}**\n{small(say(await self._purpose(game, name)))}" for game, name in packs
        ]
        pages = long_lists.split([*defaults, *entries], ROOM)
        at = long_lists.page_number(page, pages)
        heading = Text("**This server's packs** ({count} of {most})", count=len(packs), most=PACKS_PER_SERVER)
        foot = Text("Anyone can give one as `pack` or `expansion` to its game's `start`, and read it with `cards`.")
        buttons = long_lists.page_buttons(at, pages, lambda to: control("packs", argument=to))
        return Answer(Screen((say(heading), *pages[at]), (small(say(foot)),), buttons), in_place=bool(page))

    async def remove(self, name: str, game: str | None) -> Answer:
        require_manager(self._interaction)
        found = [pack for pack in await self._packs(game) if same_name(pack[1], name)]
        if len(found) > 1:
            games = Listing(its_game for its_game, _ in found)
            raise Refusal(
                "ambiguous", Text("Both {games} have a pack of that name. Say which with the option game.", games=games)
            )
        if not found or not await self._store.remove(self._guild, *found[0]):
            raise Refusal("no-pack", Text("This server has no pack of that name. See {list}.", list=LIST))
        (game, name), shelf = found[0], self.shelf(found[0][0])
        lines = [Text("Removed **{name}**. Tables that are already open keep their cards.", name=name)]
        if await shelf.drop_from_default(name):
            lines.append(default_packs.described(self._title(game), await shelf.default()))
        return reply(*lines)

    async def make_default(self, game: str, pack: str | None, expansion: str | None) -> Answer:
        return await default_packs.choose(self.shelf(game), self._title(game), self._interaction, pack, expansion)

    def shelf(self, game: str) -> Shelf:
        return Shelf(self._bot.store, self._guild, catalog.game_type(game))

    async def suggested(self, game: str | None, offer: Callable[[Shelf], Awaitable[Iterable[str]]]) -> list[str]:
        """For the game that has been filled in, or else for all."""
        games = [game] if game in house_sets() and game else house_sets()
        return list(dict.fromkeys([name for each in games for name in await offer(self.shelf(each))]))

    async def _with_files(self, advice: Text, game: str, source: Source, toml: str) -> Answer:
        name = "-".join(re.findall(r"[a-z0-9]+", f"{game}-{source.name}".lower()))
        text_file = f"{name}.toml", toml.encode()
        try:
            workbook = await self._bot.check_pool.run(workbook_of, await self.shelf(game).open(source))
        except (Unreadable, TimeoutError):
            which = Text("I could not make a workbook of it. Open the .toml file in a text editor.")
            return Answer(Screen((say(advice), small(say(which)))), files=(text_file,))
        which = Text(
            "Use either file. The .xlsx opens in Excel, LibreOffice or Google Sheets, and the .toml in a text editor."
        )
        return Answer(Screen((say(advice), small(say(which)))), files=((f"{name}.xlsx", workbook), text_file))

    async def _packs(self, game: str | None) -> list[tuple[str, str]]:
        return [pack for pack in await self._store.names(self._guild) if game in (None, pack[0])]

    async def _purpose(self, game: str, name: str) -> Text:
        title = self._title(game)
        try:
            pack = await self._store.get(self._guild, game, name)
        except Unreadable:
            return Text("{game} · cannot be read: add it again, or remove it", game=title)
        if pack is None:
            return Text("{game} · just removed", game=title)
        return Text("{game} · in place of {house_set}", game=title, house_set=_code(pack.replaces))

    def _title(self, game: str) -> str:
        return self._games[game].title if game in self._games else game


async def _download(file: discord.Attachment) -> bytes:
    if file.size > MOST_WORKBOOK_BYTES:
        size, most = -(-file.size // 1024), MOST_WORKBOOK_BYTES // 1024
        raise Refusal(
            "too-large",
            Text("That file is {size:,} KB, and the most for a pack is {most:,} KB.", size=size, most=most),
        )
    try:
        async with asyncio.timeout(failures.CALL_SECONDS):
            return await file.read()
    except failures.DISCORD_FAILED as error:
        why = failures.describe(error)
        raise Refusal(
            "download", Text("Discord would not give me that file ({why}). Please send it again.", why=why)
        ) from None


def _problems(problems: Sequence[str]) -> Answer:
    lines = [f"- {safe_text.escape(' '.join(problem.split()))}" for problem in problems]
    shown = [line for line in long_lists.split(lines, ROOM)[0] if long_lists.height(line) <= ROOM]
    heading = say(Text("**The pack was not added**"))
    if len(shown) == len(lines):
        return Answer(Screen((heading, *shown), (say(Text("Mend the file and add it again.")),)))
    rest = Plural("The attached file has the problem.", "The attached file has all {count} problems.", len(lines))
    file = "problems.txt", "\n".join(problems).encode(errors="replace")
    return Answer(Screen((heading, *shown), (say(rest),)), files=(file,))


def _code(house_set: str) -> Markdown:
    return Markdown(f"`{house_set}`")


async def _turn_page(click: Click) -> Answer:
    return await ServerPacks(click.bot, click.games, click.interaction).show(click.control.argument)


ACTIONS: dict[str, Action] = {"packs": _turn_page}
