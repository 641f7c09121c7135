"""`cards`: the list of a game's cards, and each card on its own."""

import difflib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

import discord

from bot.client import Parlour
from bot.store.records import digest
from bot.tables.table import Table
from cogs.common.input import finding, languages, sheets
from cogs.common.input.answers import Answer
from cogs.common.input.clicks import Action, Click
from cogs.common.input.sheets import Shown
from cogs.common.screens import long_lists, paging, reader, safe_text, words
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.screen import Button, Choice, Menu, Screen
from rules.game import Refusal
from rules.text import Listing, Plural, Text

NAME = "cards"
LIST_ROOM = 242
"""In px. Names of the widest letters take half as much again, and must still fit a phone."""


async def look_up(
    bot: Parlour,
    games: Mapping[str, AnyScreens],
    interaction: discord.Interaction,
    game: str,
    typed: str | None,
    pack: str | None,
) -> Answer:
    """Among the cards of a pack, or else of the table that is meant, or with no table among all the house cards."""
    screens, key = games[game], ""
    if pack is not None:
        shown = await Shown.named(bot, interaction, screens, pack)
        key = "" if typed is None else digest(_closest(typed, list(_cards(screens, shown))))
        return Answer(await _screen(bot, interaction, screens, shown, key))
    tables = await finding.tables_meant(bot, interaction, game)
    if typed is not None:
        name = _closest(typed, _names(screens, tables))
        key, tables = digest(name), [table for table in tables if name in _cards(screens, table)]
    if len({(*table.game.packs, *table.record.packs.values()) for table in tables}) > 1:
        return Answer(finding.which_screen(games, tables, interaction.user.id, f"{game}.{NAME}.{key}"))
    return Answer(await _screen(bot, interaction, screens, tables[0] if tables else None, key))


async def names(bot: Parlour, interaction: discord.Interaction, screens: AnyScreens, pack: str | None) -> list[str]:
    with reader.reading(await languages.of_person(interaction)):
        if pack:
            return list(_cards(screens, await Shown.named(bot, interaction, screens, pack)))
        return _names(screens, await finding.tables_meant(bot, interaction, screens.game.name))


async def picked(click: Click, table: Table, key: str) -> Answer:
    return Answer(await _screen(click.bot, click.interaction, click.screens(table), table, key))


def _names(screens: AnyScreens, tables: list[Table]) -> list[str]:
    return list({name: None for table in tables for name in _cards(screens, table)} or _cards(screens, None))


def _cards(screens: AnyScreens, place: Table | Shown | None) -> Mapping[str, Screen]:
    """By the names that the reader sees."""
    if place is None:
        return _house_cards(screens, reader.code())
    if isinstance(place, Shown):
        with place.reading():
            return screens.pack_cards(place.pack)
    with reader.at(place):
        return screens.cards(place.game)


@cache
def _house_cards(screens: AnyScreens, language: str) -> Mapping[str, Screen]:
    every = dict.fromkeys(map(screens.game.options_with, screens.game.house_sets))
    with reader.reading(language):
        return {name: card for options in every for name, card in screens.cards(screens.game(options)).items()}


async def _screen(
    bot: Parlour, interaction: discord.Interaction, screens: AnyScreens, place: Table | Shown | None, address: str
) -> Screen:
    """The address is a card's digest, or else a page of the list."""
    cards = _cards(screens, place)
    pages = _pages(sorted(cards, key=str.casefold))

    def opener(to: object) -> str:
        if isinstance(place, Shown):
            return place.control(NAME, to)
        return control(NAME, place.stored.id if place else None, f"{screens.game.name}.{to}")

    for at, page in enumerate(pages):
        for card in (cards[name] for name in page if digest(name) == paging.page_name(address)):
            back = (Button(words.label(Text("All cards")), opener(at)),)
            picture = card.picture if await sheets.wants_pictures(bot, interaction) else None
            return paging.fit(replace(card, rows=(*card.rows, back), picture=picture), address, opener)
    at = long_lists.page_number(address, pages)
    choices = tuple(Choice(name, digest(name)) for name in pages[at])
    rows = (Menu(words.label(Text("Read a card…")), opener(""), choices), *long_lists.page_buttons(at, pages, opener))
    if isinstance(place, Shown):
        rows += ((Button(words.label(Text("Sheet of all cards")), place.control(sheets.NAME, 0)),),)
    return Screen((words.say(_heading(screens.title, place, len(cards))), _listed(pages[at])), rows=rows)


def _heading(game: str, place: Table | Shown | None, count: int) -> Text:
    if place is None:
        return Plural("**{game}**: one house card", "**{game}**: {count} house cards", count, game=game)
    if isinstance(place, Shown):
        return Plural("**{pack}**: one card", "**{pack}**: {count} cards", count, pack=place.title)
    channel = words.channel(place.stored.id.channel)
    return Plural(
        "**{game}**: one card in {channel}", "**{game}**: {count} cards in {channel}", count, game=game, channel=channel
    )


def _pages(all_names: list[str]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    for name in all_names:
        if len(pages[-1]) == paging.MENU_CHOICES or long_lists.height(_listed([*pages[-1], name])) > LIST_ROOM:
            pages.append([])
        pages[-1].append(name)
    return pages


def _listed(page: list[str]) -> str:
    return " · ".join(map(safe_text.escape, page))


def _closest(typed: str, all_names: list[str]) -> str:
    by_key = {name.casefold(): name for name in all_names}
    wanted = " ".join(typed.casefold().split())
    containing = [key for key in by_key if wanted in key]
    if wanted in by_key or len(containing) == 1:
        return by_key.get(wanted) or by_key[containing[0]]
    similar = [by_key[key] for key in containing[:3] or difflib.get_close_matches(wanted, by_key)]
    if similar:
        raise Refusal(
            "no-card", Text("There is no card of that name. Did you mean {names}?", names=Listing(similar, "or"))
        )
    raise Refusal("no-card", Text("There is no card of that name."))


async def _turn_to(click: Click) -> Answer:
    game, _, address = click.control.argument.partition(".")
    game, _, pack = game.partition("/")
    place = await Shown.clicked(click) if pack else await click.load() if click.control.table else None
    screen = await _screen(click.bot, click.interaction, click.games[game], place, click.value or address)
    return Answer(screen, in_place=True)


ACTIONS: dict[str, Action] = {NAME: _turn_to}
