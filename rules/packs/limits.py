"""What no pack may exceed, whatever its game. Each game's model adds its own counts and ranges."""

MOST_BYTES = 256 * 1024
"""Of a TOML file."""
MOST_DEPTH = 20
"""Tables and lists within each other."""
MOST_VALUES = 10_000
LARGEST_NUMBER = 9_999
MOST_PROBLEMS = 100
"""Listed at once."""

MOST_WORKBOOK_BYTES = 2 * 1024 * 1024
MOST_UNPACKED_BYTES = 10 * 1024 * 1024
MOST_WORKBOOK_PARTS = 200
"""The files within the zip archive that a workbook is."""
MOST_SHEETS = 30
MOST_ROWS = 2_000
MOST_COLUMNS = 100
MOST_CELLS = 20_000
"""These three count only cells that hold something."""
MOST_CELL_CHARACTERS = 4_000
MOST_WORDS = 10_000
"""In all the different effects of a workbook."""
