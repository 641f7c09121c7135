"""Terrors of London on Discord."""

from cogs.terrors.commands import setup

__all__ = ["setup"]
