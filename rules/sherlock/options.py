"""What a table chooses before play."""

from typing import Literal

from pydantic import Field

from rules.game import Options

Variant = Literal["classic", "accusing-alibis"]

LAST_CALL_SECONDS = 10
SCRAMBLE_SECONDS = 4
STUDY_PAUSES = 2
"""The study of a line-up lasts this many ordinary pauses."""


class SherlockOptions(Options):
    variant: Variant = Field("classic", description="In accusing-alibis, a repeated alibi convicts all who match it.")
    pace: float = Field(4, ge=1, le=20, description="Seconds between flips.")
