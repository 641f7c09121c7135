"""Which language a person, a server and Discord's list of commands are given."""

from contextlib import suppress
from typing import cast

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Place

from bot.client import Parlour
from bot.store.errors import StoreDown, Unreadable
from bot.store.preferences import ServerSettings
from cogs import locales

_DESCRIPTIONS = (Place.group_description, Place.command_description, Place.parameter_description)


def of_app(interaction: discord.Interaction) -> str:
    return locales.nearest(interaction.locale.value)


async def of_person(interaction: discord.Interaction) -> str:
    store = cast(Parlour, interaction.client).store
    with suppress(StoreDown, Unreadable):
        return (await store.preferences.get(interaction.user.id)).language or of_app(interaction)
    return of_app(interaction)


def shared(settings: ServerSettings, interaction: discord.Interaction) -> str:
    """For what this interaction puts in a channel."""
    return settings.language or of_app(interaction)


class Descriptions(app_commands.Translator):
    """Names stay English, so that a command is the same for everyone in a server."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        if context.location not in _DESCRIPTIONS:
            return None
        translation = locales.language(locales.nearest(locale.value)).sentences.get(string.message)
        return translation.pattern if translation else None
