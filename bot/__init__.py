"""The host: tables, seats and deadlines, and no particular game."""
