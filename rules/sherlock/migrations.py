"""Stored states of earlier formats, brought up to the present one."""

import re
from typing import Any

# As format 1 wrote them. They stay the same whatever the game says today.
_FLAW_SENTENCES = {
    "cleared": r"cleared by the (?P<alibi>.+) alibi",
    "too-early": r"too early, as (?P<standing>\d) suspects still had no alibi",
    "no-match": r"did not match the repeated (?P<alibi>.+) alibi",
    "suspects-left": r"(?P<standing>\d) suspects? still had no alibi",
    "suspect-matched": r"a suspect matched the repeated (?P<alibi>.+) alibi",
}


def _flaws_as_data(state: dict[str, Any]) -> None:
    """Format 1 kept an accusation's flaw as an English sentence, which was empty for a right one."""
    groups = [state["accusations"]]
    for verdict in state["verdicts"]:
        groups += [verdict["catches"], verdict["mistakes"]]
    for accusations in groups:
        accusations[:] = [[seat, target, _flaw(sentence)] for seat, target, sentence in accusations]


def _flaw(sentence: str) -> dict[str, Any] | None:
    if sentence == "":
        return None
    for kind, pattern in _FLAW_SENTENCES.items():
        if found := re.fullmatch(pattern, sentence):
            details = found.groupdict()
            return {"kind": kind, "alibi": details.get("alibi", ""), "standing": int(details.get("standing", 0))}
    raise ValueError(f"unknown flaw {sentence!r}")


def _from_format_1(game: object, state: dict[str, Any]) -> None:
    _flaws_as_data(state)
    # Whoever hosts a race counts these now, since only a person's tap matters.
    del state["silent_rounds"]


MIGRATIONS = (_from_format_1,)
