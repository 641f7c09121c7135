"""Whether a disk is full. Redis cannot say so itself, since its log is on that disk too."""

import shutil
from pathlib import Path

LEAST_FREE_BYTES = 1024 * 1024


def shortage(folder: Path) -> str:
    """What is wrong and how to mend it, or nothing if there is room."""
    try:
        free = shutil.disk_usage(folder).free
    except OSError:
        return ""
    if free >= LEAST_FREE_BYTES:
        return ""
    return (
        f"The disk that holds {folder} is full ({free // 1024} KB free), so moves cannot be saved.\n"
        "Free some space there, and the games go on by themselves."
    )
