"""The games. Nothing here knows Discord, Redis or a clock."""
