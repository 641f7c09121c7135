"""A race as a player reads it, from a message's text and its picture's alt text alone."""

import re

from cogs.sherlock.symbols import REACTIONS

MORIARTY = REACTIONS[6]
FEATURES = "tiger|elephant|owl|library|garden|drawing room|top hat|moustache|monocle"


def is_round(content):
    return "None? Tap" in content


def answers_in(content, alt=""):
    """The right reactions. Empty while there is no answer, and for any message but an open round."""
    if not is_round(content):
        return []
    lines = content.split("\n")
    lineup = alt.split("\n") if alt else [line for line in lines if line.startswith(REACTIONS)]
    suspects = {emoji: set(re.findall(FEATURES, line)) for emoji, line in zip(REACTIONS[:6], lineup, strict=True)}
    alibis = re.findall(FEATURES, "\n".join(line for line in lines if line.startswith("> ")))
    # Only a repeat that convicts is listed twice.
    if alibis and alibis[-1] in alibis[:-1]:
        return [emoji for emoji, features in suspects.items() if alibis[-1] in features] or [MORIARTY]
    standing = [emoji for emoji, features in suspects.items() if features.isdisjoint(alibis)]
    return [] if len(standing) > 1 else standing or [MORIARTY]


def answers(message):
    """For a message of simcord's."""
    return answers_in(message.content, "".join(file.description for file in message.attachments))


def answers_in_payload(payload):
    """For a message as Discord sends it."""
    return answers_in(payload["content"], "".join(file["description"] for file in payload["attachments"]))
