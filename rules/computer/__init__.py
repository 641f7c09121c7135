"""Computer players, for any game that follows the protocol."""
