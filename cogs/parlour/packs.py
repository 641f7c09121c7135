"""`/parlour pack`: a server's own card packs."""

import asyncio
import re
from collections.abc import Mapping, Sequence

import discord

from bot.client import Parlour
from bot.store.errors import Unreadable
from bot.store.packs import PACKS_PER_SERVER, ServerPack, same_name
from bot.tables.games import frozen
from cogs.common.input.answers import Answer, reply
from cogs.common.screens import legacy, safe_text
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.safe_text import listing
from cogs.common.sync import failures
from rules import catalog
from rules.catalog import export_pack, house_sets
from rules.game import Refusal
from rules.packs import MOST_BYTES, PackError
from rules.packs.file_text import file_text
from rules.simulation.trial import check_pack
from rules.text import Listing, Text

PROBLEMS_ROOM = 1800
"""Characters of problems that a message shows. Any more are in a file."""
HOW_TO_MAKE = "Get a file with `/parlour pack export`, edit it, and send it with `/parlour pack add`."


class ServerPacks:
    """The packs of the server that a command came from."""

    def __init__(self, bot: Parlour, games: Mapping[str, AnyScreens], interaction: discord.Interaction) -> None:
        self._bot = bot
        self._games = games
        self._guild = interaction.guild_id or 0
        self._manager = interaction.permissions.manage_guild
        self._store = bot.store.packs

    async def add(self, file: discord.Attachment) -> Answer:
        self._require_manager()
        content = await _download(file)
        try:
            pack = await self._bot.check_pool.run(check_pack, content, catalog.games_with_packs())
        except PackError as error:
            return _problems(error.problems)
        except TimeoutError:
            return _problems(["Its trial games took too long. Look for a card that repeats without end."])
        kept = ServerPack(name=pack.name, replaces=pack.replaces, content=frozen(pack)[1], source=file_text(content))
        replaced = await self._store.put(self._guild, pack.game, kept)
        options = listing([f"`pack:` {safe_text.escape(pack.name)}", *_options_for(pack.game, pack.replaces)])
        lines = [
            f"{'Replaced' if replaced else 'Added'} **{safe_text.escape(pack.name)}** for {self._title(pack.game)}.",
            f"It stands in for the house set `{pack.replaces}`. To play it, use `/{pack.game} start` with {options}.",
        ]
        return reply("\n".join(lines + ["Tables that are already open keep the earlier cards."] * replaced))

    async def export(self, game: str, name: str | None) -> Answer:
        self._require_manager()
        if name is not None and (own := await self._store.get(self._guild, game, name)) is not None:
            advice = f"Here is **{safe_text.escape(own.name)}**. Edit it, and `/parlour pack add` replaces it."
            return _with_file(advice, f"{game}-{own.name}", own.source)
        house_set = next((found for found in house_sets()[game] if name is None or same_name(found, name)), None)
        if house_set is None:
            choices = Listing(await self.exportable(game), "commas")
            raise Refusal(
                "no-pack",
                Text(
                    '{game} has no pack called "{name}". It has: {choices}.',
                    game=self._title(game),
                    name=_short(name or ""),
                    choices=choices,
                ),
            )
        advice = (
            f"Here is the house set `{house_set}`. Open it in a text editor, give it a `name` of your own, "
            "change its cards, and send it with `/parlour pack add`."
        )
        return _with_file(advice, f"{game}-{house_set}", export_pack(game, house_set))

    async def show(self) -> Answer:
        self._require_manager()
        packs = await self._store.names(self._guild)
        if not packs:
            return reply(f"This server has no packs yet. {HOW_TO_MAKE}")
        lines: dict[str, list[str]] = {}
        for game, name in packs:
            lines.setdefault(game, []).append(f"**{safe_text.escape(name)}** · {await self._purpose(game, name)}")
        return Answer(
            legacy.Screen(
                title=f"This server's packs ({len(packs)} of {PACKS_PER_SERVER})",
                body="Anyone can play one, with the option `pack` of its game's `start`.",
                sections=tuple((self._title(game), "\n".join(listed)) for game, listed in lines.items()),
            )
        )

    async def remove(self, name: str, game: str | None) -> Answer:
        self._require_manager()
        found = [pack for pack in await self._packs(game) if same_name(pack[1], name)]
        if len(found) > 1:
            games = Listing(its_game for its_game, _ in found)
            raise Refusal(
                "ambiguous", Text("Both {games} have a pack of that name. Say which with the option game.", games=games)
            )
        if not found or not await self._store.remove(self._guild, *found[0]):
            raise Refusal(
                "no-pack", Text('This server has no pack called "{name}". See /parlour pack list.', name=_short(name))
            )
        return reply(f"Removed **{safe_text.escape(found[0][1])}**. Tables that are already open keep their cards.")

    async def names(self, game: str | None) -> list[str]:
        return list(dict.fromkeys(name for _, name in await self._packs(game)))

    async def exportable(self, game: str | None) -> list[str]:
        house = [name for its_game, sets in house_sets().items() if game in (None, its_game) for name in sets]
        return list(dict.fromkeys(house + await self.names(game)))

    async def _packs(self, game: str | None) -> list[tuple[str, str]]:
        return [pack for pack in await self._store.names(self._guild) if game in (None, pack[0])]

    async def _purpose(self, game: str, name: str) -> str:
        try:
            pack = await self._store.get(self._guild, game, name)
        except Unreadable:
            return "cannot be read: add it again, or remove it"
        return "just removed" if pack is None else f"in place of `{pack.replaces}`"

    def _title(self, game: str) -> str:
        return self._games[game].title if game in self._games else game

    def _require_manager(self) -> None:
        # Discord's own default permissions would hide all of /parlour, not just these commands.
        if not self._manager:
            raise Refusal(
                "not-manager",
                Text(
                    "That takes the Manage Server permission. "
                    "Anyone can play a pack, with the option pack of its game's start command."
                ),
            )


async def _download(file: discord.Attachment) -> bytes:
    if file.size > MOST_BYTES:
        size, most = -(-file.size // 1024), MOST_BYTES // 1024
        raise Refusal(
            "too-large",
            Text("That file is {size:,} KB, and a pack is a text file of at most {most} KB.", size=size, most=most),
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
    listed = "\n".join(f"- {safe_text.escape(' '.join(problem.split()))}" for problem in problems)
    fits = len(listed) <= PROBLEMS_ROOM
    screen = legacy.Screen(
        title="The pack was not added",
        body=safe_text.clip(listed, PROBLEMS_ROOM),
        footer="Mend the file and add it again." if fits else "The attached file has the whole list.",
    )
    return Answer(screen, file=None if fits else ("problems.txt", "\n".join(problems).encode(errors="replace")))


def _options_for(game: str, set_name: str) -> list[str]:
    """What else `start` must be told, for a set that is not on the table by default."""
    game_type = catalog.game_type(game)
    if set_name in game_type.sets_for(game_type.options_type()):
        return []
    options = game_type.options_with(set_name).model_dump(mode="json", exclude_defaults=True)
    return [f"`{option}:` {value}" for option, value in options.items()]


def _with_file(advice: str, name: str, content: str) -> Answer:
    plain_name = "-".join(re.findall(r"[a-z0-9]+", name.lower()))
    return Answer(legacy.Screen(content=advice), file=(f"{plain_name}.toml", content.encode()))


def _short(name: str) -> str:
    return safe_text.clip(" ".join(name.split()), 40)
