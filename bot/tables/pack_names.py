"""What a typed name stands for, where a server's packs may be named like a house set or a word of ours."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.store.packs import same_name
from rules.packs.spelling import folded
from rules.text import Text


class Source(NamedTuple):
    """One of the server's packs, or else a house set or a word such as `none`."""

    name: str
    own: bool = False


def labelled(own: Iterable[str], words: Iterable[str] = (), reserved: Iterable[str] = ()) -> dict[str, Source]:
    """Each by a label of its own. A bare name means a `reserved` word first, then a pack, then any other word."""
    labels: dict[str, Source] = {}
    displaced = []
    for source in (*map(Source, reserved), *(Source(name, own=True) for name in own), *map(Source, words)):
        if _label_for(source.name, labels) is None:
            labels[source.name] = source
        else:
            displaced.append(source)
    for source in displaced:
        label = source.name
        while _label_for(label, labels) is not None:
            label = str(Text("{name} (this server)", name=label) if source.own else Text("{name} (house)", name=label))
        labels[label] = source
    return labels


def meant(typed: str, labels: Mapping[str, Source]) -> Source | None:
    """Letter case and spacing are free, and so are dashes unless they tell two names apart."""
    if (label := _label_for(typed, labels)) is not None:
        return labels[label]
    similar = [source for label, source in labels.items() if folded(label) == folded(typed)]
    return similar[0] if len(similar) == 1 else None


def _label_for(typed: str, labels: Iterable[str]) -> str | None:
    return next((label for label in labels if same_name(label, typed)), None)
