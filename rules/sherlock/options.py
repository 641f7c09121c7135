"""What a table chooses before play."""

from typing import Literal

from pydantic import Field

from rules.game import Options

Variant = Literal["classic", "accusing-alibis"]

READY_SECONDS = 30
LAST_CALL_SECONDS = 10
SCRAMBLE_SECONDS = 4
CLOSING_SECONDS = 1.5
"""A round that is won stays open this long, to hear who was right but second."""
SHORTEST_VERDICT, LONGEST_VERDICT = 5, 12
SECONDS_PER_MISTAKE = 2
"""Added to a verdict's time, since each mistake is a line to read."""
STUDY_PAUSES = 2
"""The study of a line-up, or of a verdict, lasts this many ordinary pauses."""


class SherlockOptions(Options):
    variant: Variant = Field("classic", description="In accusing-alibis, a repeated alibi convicts all who match it.")
    pace: float = Field(4, ge=1, le=20, description="Seconds between flips.")
