"""What a game tells its lobby: its options in words, and the changes that a host may make to them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.game import AnyGame, Options
from rules.text import Text

Value = str | int | float | bool


class Option(NamedTuple):
    name: str
    """A field of the game's options."""
    choices: Mapping[Value, Text]
    """Each is shown alone, so it says which option it belongs to."""


class Suggestion(NamedTuple):
    """A button on the lobby that sets one option."""

    label: Text
    name: str
    value: Value


class LobbyOptions:
    def summary(self, game: AnyGame, players: int) -> Sequence[Text]:
        """A line for each thing that a joiner should know."""
        return ()

    def clock(self, timer: Text) -> Text:
        """The time for a turn, with any exception to it."""
        return timer

    def options(self, game: AnyGame) -> Sequence[Option]:
        """At most three, since each takes a row."""
        return ()

    def changed(self, options: Options, name: str, value: Value) -> Options:
        """With one choice made, and whatever must follow from it."""
        return options.model_validate(options.model_dump() | {name: value})

    def suggestions(self, game: AnyGame, players: int) -> Sequence[Suggestion]:
        return ()

    def most_seats(self, game: AnyGame) -> int:
        """With any options."""
        return game.seats[-1]
