"""Bringing a stored state up to the present format. Nothing here may depend on the compiler or the house packs."""

from typing import Any

from rules.game import Migration

_PENDING_FIELDS = ("kind", "effect", "seat", "assigned", "other", "looked", "offered", "done")
_FINISHED_FIELDS = ("factions", "neighborhoods", "recency")
_NOT_YET_CHOSEN = -1


def _to_format_2(game: object, state: dict[str, Any]) -> None:
    """Lists become named fields, and the legal moves are dropped. Format 1 too numbered effects as the pack does."""
    del state["moves"]
    state["finished"] = [dict(zip(_FINISHED_FIELDS, each, strict=True)) for each in state["finished"]]
    state["pending"] = [dict(zip(_PENDING_FIELDS, each, strict=True)) for each in state.pop("tasks")]
    for pending in state["pending"]:
        if pending["effect"] == _NOT_YET_CHOSEN:
            del pending["effect"]


MIGRATIONS: tuple[Migration, ...] = (_to_format_2,)
