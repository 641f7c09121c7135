"""What a game provides in order to be shown on Discord."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from cogs.common.entries import Entry
from cogs.common.screens.context import Context
from cogs.common.screens.options import LobbyOptions
from cogs.common.screens.screen import Screen
from rules.game import AnyGame, Move, V
from rules.packs import Pack
from rules.text import Text

DETAILS = "details"
"""The page that holds all that a turn has no room for. The game's further pages of it start with this too."""


class RulesPage(NamedTuple):
    name: Text
    text: Text


class Lesson(NamedTuple):
    """A term explained in a line or two."""

    name: str
    text: Text


class GameScreens(ABC, Generic[V]):
    """The game's own part of each message. Whose turn it is, the clock, the winner and the last row are added."""

    game: ClassVar[type[AnyGame]]
    title: ClassVar[str]
    blurb: ClassVar[Text]
    """A sentence or two for the lobby and the help."""
    rules: ClassVar[Sequence[RulesPage]]
    """The first page teaches the game in one phone screen. The others, up to four, are a tap away."""
    lobby: ClassVar[LobbyOptions] = LobbyOptions()
    score_name: ClassVar[Text] = Text("Score")
    """What `Game.scores` counts."""
    has_hints: ClassVar[bool] = False
    reactions: ClassVar[tuple[str, ...]] = ()
    """The emoji that are moves, in a real-time game."""
    how_to_react: ClassVar[Text | None] = None
    """Every open round says this. Rounds have no controls, so it is how a lost one is recognised."""

    @abstractmethod
    def table(self, context: Context[V]) -> Screen:
        """The public screen, also once the game is over."""

    def hand(self, context: Context[V]) -> Screen:
        """A seat's private screen, in at most four rows. Every move in its view has a control here or on a page."""
        return Screen()

    def details(self, context: Context[V]) -> Screen:
        """The whole position and every card on it, for a seat or an onlooker, in at most two rows."""
        return Screen()

    def since_last_turn(self, context: Context[V]) -> list[str]:
        """What a turn says first."""
        return [context.tell(item) for item in context.since_last_turn() if context.seat in item.touches]

    def lessons(self, context: Context[V]) -> Sequence[Lesson]:
        """All that matter now, the most pressing first. A first game shows each once, and one at a time."""
        return ()

    def hint(self, context: Context[V], move: Move) -> str:
        """With `has_hints`: the good move that is given, and why it is good."""
        raise NotImplementedError

    def folded(self, context: Context[V]) -> str:
        """What a DM shrinks to after its turn. It is never edited again, so it must stay true."""
        return "\n".join(context.news(3, turns=1))

    def result(self, context: Context[V]) -> Screen:
        """For a player's DM: why the last game ended, their score and the winner's. A match may be going on."""
        return Screen()

    def cards(self, game: AnyGame) -> Mapping[str, Screen]:
        """A screen for each card, by its name."""
        return {}

    def pack_cards(self, pack: Pack) -> Mapping[str, Screen]:
        """The same, for one pack on its own."""
        return {}

    def sheet(self, pack: Pack) -> Sequence[Entry]:
        """From `entries` in the package's `sheet.py`, where the command line looks for it too."""
        return ()

    def earlier_games(self, context: Context[V]) -> int:
        """How many games of a running match are over, and so can be replayed."""
        return 0

    def message_key(self, context: Context[V]) -> str:
        """Whenever this changes, the table moves to a new message. The lobby's key is empty."""
        return ""

    def summary(self, context: Context[V], key: str) -> Screen | None:
        """What the message of an earlier key shrinks to. None deletes it."""
        return None

    def reaction(self, context: Context[V], position: int) -> Move:
        """The move that one of `reactions` makes on the present message."""
        raise NotImplementedError


AnyScreens = GameScreens[Any]
