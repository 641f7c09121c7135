"""Every change to a stored format. A game's state has its own, in that game's `migrations.py`.

Each kind of record lists its steps: the first turns format 1 into 2, and so on. Their number therefore sets the format
that is written. A step changes parsed JSON in place, and must not lean on today's models.
"""

from collections.abc import Callable
from typing import Any

Step = Callable[[Any], None]


def _table_with_texts(table: dict[str, Any]) -> None:
    """Its sentences stay as they are: a stored `Text` may be a bare sentence."""
    table["setup"].pop("format", None)
    table["closing"] = table.get("closing") or None
    for player in table["players"]:
        # Format 1 counted moves alone, and every concession.
        player["turns"] = min(2, player.get("moves", 0))


def _log_entry_with_scores(entry: list[Any]) -> None:
    entry.insert(3, None)


def _message_with_typed_content(posted: dict[str, Any]) -> None:
    markers = {
        "?": ["unknown"],
        "deleted": ["deleted"],
        "bring-down": ["misplaced"],
        "resting": ["screen", "mention"] if posted.get("fallback") else ["folded"],
        "resting-away": ["folded", "away"],
        "over": ["folded"],
    }
    digest = posted.pop("digest")
    browsing = ["browsing", digest.removeprefix("browsing-")] if digest.startswith("browsing-") else None
    posted["shows"] = markers.get(digest) or browsing or ["screen", digest]
    posted["key"] = posted.pop("sheet") + ("m" if posted.get("fallback") else "")
    posted["has_reactions"] = posted.pop("seeded", True)
    posted["leftovers"] = [[posted["channel"], message, key] for message, key in posted.get("leftovers", ())]
    if posted.get("picture") == "?":
        posted["picture"] = None


STEPS: dict[str, tuple[Step, ...]] = {
    "table": (_table_with_texts,),
    "log entry": (_log_entry_with_scores,),
    "message": (_message_with_typed_content,),
    "sync status": (),
    "tournament": (),
    "draft": (),
    "standing": (),
    "title": (),
    "server pack": (),
    "preferences": (),
    "server settings": (),
}


def current_format(kind: str) -> int:
    return len(STEPS[kind]) + 1


def upgrade(kind: str, version: object, parsed: Any) -> None:
    """Raises `ValueError` for a format that this version does not know, or data that does not fit it."""
    if not (isinstance(version, int) and 1 <= version <= current_format(kind)):
        raise ValueError("format")
    try:
        for step in STEPS[kind][version - 1 :]:
            step(parsed)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError("migration") from error
