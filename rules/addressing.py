"""The log's sentences as they are said to the player whom they concern."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.game import Seat
from rules.text import WHO, Text, reworded

_OBJECTS = ("owner", "other", "foe")


@dataclass(frozen=True)
class Addressing:
    """One game's forms, by the templates of its events. Any other sentence keeps the reader's name."""

    done_by_you: Mapping[str, str]
    """For a sentence whose `who` is the reader."""
    done_to_you: Mapping[str, str]
    """For one whose `owner`, `other` or `foe` is the reader."""

    def __call__(self, text: Text, reader: Seat | None, by_reader: bool = False) -> Text:
        if reader is None or type(text) is not Text:
            return text
        by_reader |= text.arguments.get("who") == WHO[reader]
        to_reader = WHO[reader] in map(text.arguments.get, _OBJECTS)
        forms = self.done_by_you if by_reader else self.done_to_you if to_reader else {}
        arguments = {
            name: self(value, reader, by_reader) if isinstance(value, Text) else value
            for name, value in text.arguments.items()
        }
        return reworded(forms.get(text.template, text.template), arguments)
