"""The line-up: six numbered portraits, as a round shows them and as its verdict marks them."""

from cogs.sherlock.pictures.lineup import Finding, lineup_picture, verdict_picture

__all__ = ["Finding", "lineup_picture", "verdict_picture"]
