"""Discord's face: commands, clicks and reactions become moves, and views become messages."""
