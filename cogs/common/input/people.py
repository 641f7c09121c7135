"""Takes people's names from what Discord sends with their clicks, commands and reactions."""

import discord

from bot.store.records import Player
from bot.tables.service import Edit
from bot.tables.table import Table
from cogs.common.screens.safe_text import clean_name

Person = discord.User | discord.Member


def as_player(person: Person) -> Player:
    return Player(user=person.id, name=clean_name(person.display_name, person.name), username=person.name)


def made_by(person: Person | None, edit: Edit) -> Edit:
    """The same edit, which also brings its maker's name up to date. Only the table's server knows their nickname."""

    def edit_and_rename(table: Table) -> None:
        edit(table)
        if not isinstance(person, discord.Member) or person.guild.id != table.stored.id.guild:
            return
        if (seat := table.record.seat_of(person.id)) is not None:
            seated, current = table.players[seat], as_player(person)
            seated.name, seated.username = current.name, current.username

    return edit_and_rename
