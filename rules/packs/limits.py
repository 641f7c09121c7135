"""What no pack may exceed, whatever its game. Each game's model adds its own counts and ranges."""

MOST_BYTES = 256 * 1024
MOST_DEPTH = 20
"""Tables and lists within each other."""
MOST_VALUES = 10_000
LARGEST_NUMBER = 9_999
MOST_PROBLEMS = 100
"""Listed at once."""
