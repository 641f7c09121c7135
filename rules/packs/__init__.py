"""Card packs: workbooks or TOML files that are validated into frozen models, and never run."""

from rules.packs.limits import MOST_BYTES, MOST_WORKBOOK_BYTES
from rules.packs.model import Name, Pack, PackError, Part, Wording
from rules.packs.reading import read_pack

__all__ = ["MOST_BYTES", "MOST_WORKBOOK_BYTES", "Name", "Pack", "PackError", "Part", "Wording", "read_pack"]
