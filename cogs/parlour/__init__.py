"""What belongs to no one game: help, statistics, replays, a server's packs, and deleting data."""

from cogs.parlour.commands import setup

__all__ = ["setup"]
