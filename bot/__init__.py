"""The host: tables, seats and deadlines, and no particular game."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from discord.ext.commands import AutoShardedBot

__all__ = ["create_bot"]


def create_bot() -> "AutoShardedBot":
    """Read the settings from the environment or `.env` and return the client, not yet logged in."""
    # Imported here so that commands which need no Discord start quickly.
    from bot.client import Parlour
    from bot.settings import Settings

    return Parlour(Settings())
