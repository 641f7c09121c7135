"""Who sits where, whose time is running, and the one path by which a table changes."""
