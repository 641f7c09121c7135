"""All that a screen is made from: one view, the players' names, and the means to make controls."""

from collections.abc import Callable, Sequence
from typing import Generic

from bot.store.records import News, TableId
from bot.tables.table import Table
from cogs.common.screens.controls import control, encode_move
from cogs.common.screens.names import Names
from cogs.common.screens.paging import PAGE_PREFIX, page_name
from cogs.common.screens.screen import Choice, Menu, Picture
from rules.game import Move, Seat, V


class Context(Generic[V]):
    """Holds no state of the game, so a screen cannot show more than its seat may know."""

    def __init__(self, table: Table, seat: Seat | None = None, page: str = "") -> None:
        record = table.record
        player = None if seat is None else record.players[seat]
        self.view: V = table.game.view(table.state, seat)
        self.seat = seat
        self.game = table.game
        self.names = Names(record.players, table.stored.sync.nameless)
        self.say, self.label = self.names.say, self.names.label
        self.users = tuple(player.user for player in record.players)
        self.away = tuple(seat for seat, player in enumerate(record.players) if player.away)
        self.turn = table.game.turn(table.state)
        self.called = seat is not None and table.is_called(seat)
        """The reader may move now. If not, a screen's move controls are left out."""
        self.novice = player is not None and player.novice and player.hints
        self.paused = record.paused
        self.over = record.phase == "closed"
        """The game was played out, or was ended early while the view still shows it running."""
        self.places = record.result
        """The table's result, which puts absentees last. It overrules the view's, and is empty if there is none."""
        self.page = page_name(page)
        """What `open` was given, or empty for the main page."""
        self.pictures = table.shows_pictures and (player is None or player.pictures)
        self.events = [item for item in record.news if item.to in (None, seat)]
        """The latest that this seat may see, oldest first."""
        self._heard = player.heard if player else 0
        self._id: TableId = table.stored.id
        self._decision = "" if player is None else f"{seat}.{player.moves}"

    def since_last_turn(self) -> list[News]:
        """What others did since the reader's last turn. All that touched the reader is here, however long ago."""
        return [item for item in self.events if item.number > self._heard and item.by != self.seat]

    def tell(self, item: News) -> str:
        return ("" if item.to is None else "🔒 ") + self.say(item.text)

    def news(self, most: int, turns: int | None = None) -> list[str]:
        """The latest events as lines, from at most the last few turns."""
        recent = [item for item in self.events if turns is None or item.turn >= self.turn - turns]
        return [self.tell(item) for item in recent[-most:]]

    def picture(self, describe: Callable[[V, Sequence[str]], Picture]) -> Picture | None:
        """The picture of this view and these names, unless the reader plays in text."""
        return describe(self.view, self.names.plain) if self.pictures else None

    def move(self, move: Move) -> str:
        """The id of a button that makes a move."""
        return control("move", self._id, f"{self._decision}:{encode_move(move)}")

    def shared_move(self, move: Move) -> str:
        """The id of a public button that makes a move for whoever presses it."""
        return control("act", self._id, encode_move(move))

    def undo(self) -> str:
        return control("undo", self._id, self._decision)

    def open(self, page: str = "") -> str:
        """The id of a button that shows another page, without making a move."""
        return control("page", self._id, f"{'' if self.seat is None else self.seat}:{page}")

    def choice(self, label: str, move: Move, description: str = "", emoji: str = "") -> Choice:
        return Choice(label, encode_move(move), description, emoji)

    def page_choice(self, label: str, page: str, description: str = "", emoji: str = "") -> Choice:
        return Choice(label, PAGE_PREFIX + page, description, emoji)

    def menu(self, name: str, placeholder: str, choices: Sequence[Choice]) -> Menu:
        return Menu(placeholder, control("pick", self._id, f"{self._decision}:{name}"), tuple(choices))
