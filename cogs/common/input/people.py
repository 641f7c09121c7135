"""Takes people's names from what Discord sends with their clicks, commands and reactions."""

import discord

from bot.store.records import Player
from bot.tables.service import Edit
from bot.tables.table import Table
from cogs.common.screens.safe_text import clean_name

Person = discord.User | discord.Member


def as_player(person: Person) -> Player:
    return Player(user=person.id, name=clean_name(person.display_name, person.name), username=person.name)


def made_by(person: Person | None, edit: Edit, language: str = "") -> Edit:
    """The same edit, which also brings its maker's name up to date, and their language if it is known."""

    def edit_and_renew(table: Table) -> None:
        edit(table)
        if person is None or (seat := table.record.seat_of(person.id)) is None:
            return
        seated = table.players[seat]
        seated.language = language or seated.language
        # Only the table's server knows their nickname.
        if isinstance(person, discord.Member) and person.guild.id == table.stored.id.guild:
            current = as_player(person)
            seated.name, seated.username = current.name, current.username

    return edit_and_renew
