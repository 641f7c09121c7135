"""London After Midnight 2 on Discord."""

from cogs.lam2.commands import setup

__all__ = ["setup"]
