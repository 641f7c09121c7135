"""What every game's cog shares: the lobby, controls, the painter and safe text."""
