"""What a game provides in order to be shown on Discord."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from cogs.common.screens.context import Context
from cogs.common.screens.screen import Screen
from rules.game import AnyGame, Move, Options, V


class RulesPage(NamedTuple):
    name: str
    text: str


class GameScreens(ABC, Generic[V]):
    """Draws the game alone. Around it go whose turn it is, the deadline, the winner and the common buttons."""

    game: ClassVar[type[AnyGame]]
    title: ClassVar[str]
    blurb: ClassVar[str]
    """A sentence or two for the lobby and the help."""
    rules: ClassVar[Sequence[RulesPage]]
    """The first page teaches the game in one phone screen. The others, up to four, are a click away."""
    reactions: ClassVar[tuple[str, ...]] = ()
    """The emoji that are moves, in a real-time game."""

    @abstractmethod
    def table(self, context: Context[V]) -> Screen:
        """The public screen, also once the game is over."""

    def hand(self, context: Context[V]) -> Screen:
        """A seat's private screen, with a control for every move in its view, in at most four rows."""
        return self.table(context)

    def folded(self, context: Context[V]) -> str:
        """What a DM shrinks to after its turn."""
        return "\n".join(context.news(5, turns=1))

    def settings(self, game: AnyGame, players: int) -> list[str]:
        """The game's own options in words, for the lobby."""
        return []

    def larger(self, game: AnyGame) -> tuple[str, Options] | None:
        """Options that seat more players, with a label for the button that a full lobby then shows."""
        return None

    def cards(self, game: AnyGame) -> Mapping[str, Screen]:
        """A screen for each card, by its name."""
        return {}

    def earlier_games(self, context: Context[V]) -> int:
        """How many games of a running match are over, and so can be replayed."""
        return 0

    def message_key(self, context: Context[V]) -> str:
        """Whenever this changes, the table moves to a new message. The lobby's key is empty."""
        return ""

    def summary(self, context: Context[V], key: str) -> str | None:
        """What the message of an earlier key shrinks to. None deletes it."""
        return None

    def reaction(self, context: Context[V], position: int) -> Move:
        """The move that one of `reactions` makes on the present message."""
        raise NotImplementedError


AnyScreens = GameScreens[Any]
