"""Sherlock Express on Discord."""

from cogs.sherlock.commands import setup

__all__ = ["setup"]
