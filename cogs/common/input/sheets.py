"""The sheet of a pack's cards, a page at a time, in pictures or in text."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

import discord

from bot.client import Parlour
from bot.store.records import digest
from bot.tables.pack_names import Source
from bot.tables.shelf import Shelf
from cogs.common.art import sheet
from cogs.common.art.table import alt_text
from cogs.common.entries import Entry
from cogs.common.input.answers import Answer
from cogs.common.input.clicks import Action, Click
from cogs.common.screens import long_lists, paging, reader
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.safe_text import escape
from cogs.common.screens.screen import Button, Picture, Screen
from cogs.common.screens.words import label, say, small
from rules.game import Refusal
from rules.packs import Pack
from rules.text import Argument, CardName, Command, Text

NAME = "sheet"
ROOM = 320
"""In px, for a page in text."""


@dataclass(frozen=True, slots=True)
class Shown:
    """A server's pack or a house set that someone is looking through."""

    screens: AnyScreens
    source: Source
    pack: Pack

    @classmethod
    async def named(cls, bot: Parlour, interaction: discord.Interaction, screens: AnyScreens, typed: str) -> "Shown":
        shelf = Shelf(bot.store, interaction.guild_id or 0, screens.game)
        source = shelf.find(typed, await shelf.as_cards())
        return cls(screens, source, await shelf.open(source))

    @classmethod
    async def clicked(cls, click: Click) -> "Shown":
        game, _, key = click.control.argument.partition(".")[0].partition("/")
        screens = click.games[game]
        shelf = Shelf(click.bot.store, click.interaction.guild_id or 0, screens.game)
        for source in (await shelf.as_cards()).values():
            if _key(source) == key:
                return cls(screens, source, await shelf.open(source))
        raise Refusal("no-pack", Text("That pack has been removed. See {list}.", list=Command("parlour pack list")))

    @property
    def title(self) -> Argument:
        return self.pack.name if self.source.own else CardName(self.pack.name)

    def reading(self) -> AbstractContextManager[None]:
        return reader.reading(own_names=frozenset(self.pack.names() if self.source.own else ()))

    def control(self, action: str, address: object) -> str:
        return control(action, None, f"{self.screens.game.name}/{_key(self.source)}.{address}")


async def answer(
    bot: Parlour, interaction: discord.Interaction, shown: Shown, address: str = "", heading: Sequence[Text] = ()
) -> Answer:
    """In place if it answers a click."""
    with shown.reading():
        entries = await asyncio.to_thread(lambda: tuple(shown.screens.sheet(shown.pack)))
    top = tuple(map(say, heading or [Text("**{pack}** · {game}", pack=shown.title, game=shown.screens.title)]))

    def screen(at: int, pages: Sequence[object], lines: Sequence[str] = (), picture: Picture | None = None) -> Screen:
        turning = long_lists.page_buttons(at, pages, lambda to: shown.control(NAME, to))
        names = (Button(label(Text("Find a card")), shown.control("cards", 0)),)
        whole = Screen((*top, *lines), rows=(*turning, names), picture=picture)
        return paging.fit(whole, address or "0", lambda to: shown.control(NAME, to))

    def in_text() -> Screen:
        pages = long_lists.split((block for entry in entries for block in _blocks(entry)), ROOM)
        at = long_lists.page_number(paging.page_name(address), pages)
        return screen(at, pages, pages[at])

    in_place = interaction.message is not None
    if not await wants_pictures(bot, interaction):
        return Answer(in_text(), in_place)
    pages = await asyncio.to_thread(sheet.pages, entries)
    at = long_lists.page_number(paging.page_name(address), pages)
    alt = alt_text(" ".join(row.text for row in slip.rows) for slip in pages[at])
    return Answer(screen(at, pages, picture=Picture(sheet.draw_page, pages[at], alt)), in_place, in_text=in_text)


async def wants_pictures(bot: Parlour, interaction: discord.Interaction) -> bool:
    if not bot.settings.pictures or not (await bot.store.preferences.get(interaction.user.id)).pictures:
        return False
    if interaction.guild_id is None:
        return True
    return (
        interaction.app_permissions.attach_files
        and (await bot.store.server_settings.get(interaction.guild_id)).pictures
    )


def _key(source: Source) -> str:
    return digest(source.name.casefold(), source.own)


def _blocks(entry: Entry) -> Iterator[str]:
    """A card stays together, unless it is taller than a page."""
    lines = [f"**{escape(entry.name)}**\n{small(escape(entry.facts))}", *map(escape, entry.lines)]
    yield from lines if long_lists.height("\n".join(lines)) > ROOM else ["\n".join(lines)]


async def _turn_to(click: Click) -> Answer:
    address = click.control.argument.partition(".")[2]
    return await answer(click.bot, click.interaction, await Shown.clicked(click), address)


ACTIONS: dict[str, Action] = {NAME: _turn_to}
