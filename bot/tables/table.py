"""A loaded table with its game, and the bookkeeping that follows each move."""

from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

from bot.store.errors import Unreadable
from bot.store.log import Entry
from bot.store.records import Countdown, News, Plan, Player, TableRecord, digest
from bot.store.tables import Stored
from rules.computer.tactics import Level, tactics_for
from rules.game import TABLE, AnyGame, Event, Move, Refusal, Seat
from rules.text import Text

NEWS_KEPT = 36


@dataclass
class Table:
    """Changes are made in memory. They count only if `Tables.change` commits them."""

    stored: Stored
    game: AnyGame
    now: float
    computer_pause: float = 0
    operation: str = ""
    entries: list[Entry] = field(default_factory=list)

    @property
    def record(self) -> TableRecord:
        return self.stored.record

    @property
    def players(self) -> list[Player]:
        return self.stored.record.players

    @cached_property
    def state(self) -> Any:
        assert self.record.state is not None
        try:
            return self.game.load(self.record.state)
        except ValueError:
            raise Unreadable("a game's state is corrupt or from a newer version") from None

    @property
    def actors(self) -> tuple[Seat, ...]:
        return tuple(self.game.actors(self.state)) if self.record.phase == "playing" else ()

    @property
    def computer_to_move(self) -> Seat | None:
        return next((seat for seat in self.actors if not self.players[seat].in_control), None)

    @property
    def shows_pictures(self) -> bool:
        return self.record.pictures and not self.stored.sync.text_only

    def is_called(self, seat: Seat) -> bool:
        """The table is waiting for the person in this seat."""
        return self.players[seat].in_control and seat in self.actors

    def level_of(self, seat: Seat) -> Level:
        """A person's seat is only kept warm: being away must not be the best way to play."""
        return self.record.setup.level if self.players[seat].user is None else "normal"

    def require_open(self) -> None:
        if self.record.phase == "closed":
            raise Refusal("closed", Text("That table has closed."))

    def require_playing(self) -> None:
        self.require_open()
        if self.record.phase == "lobby":
            raise Refusal("not-begun", Text("The game has not begun yet."))

    def require_seat(self, user: int) -> Seat:
        seat = self.record.seat_of(user)
        if seat is None:
            raise Refusal("not-seated", Text("You are not playing at this table."))
        return seat

    def deal(self, seed: int, first: Seat | None) -> None:
        self.state, events = self.game.setup(len(self.players), seed, first)
        self.record.phase = "playing"
        self._log(TABLE, (seed,) if first is None else (seed, first), events, self.game.turn(self.state))
        self._after_move(called=set(self.actors))

    def move(self, seat: Seat, move: Move) -> None:
        turn, actors = self.game.turn(self.state), set(self.actors)
        self._log(seat, move, self.game.apply(self.state, seat, move), turn)
        if seat != TABLE:
            self.players[seat].moves += 1
        if self.game.turn(self.state) != turn:
            # Someone who moves twice running is already looking at the screen.
            actors &= {seat} if seat != TABLE and self.players[seat].in_control else set()
        self._after_move(called=set(self.actors) - actors)
        if seat != TABLE:
            self.plan_reaction(seat)

    def note(self, text: Text) -> None:
        """Tell the table something that is no move of the game."""
        if self.record.state is not None:
            self._log(TABLE, (), [Event("note", text)], self.game.turn(self.state))

    def close(self, why: Text | None = None, places: tuple[int, ...] = ()) -> None:
        if why:
            self.note(why)
        record = self.record
        record.phase, record.closing, record.places = "closed", why, places
        record.countdown = record.think_at = None

    def drop_old_votes(self) -> None:
        for player in self.players:
            if player.vote_until is not None and player.vote_until <= self.now:
                player.vote_until = None

    def restart_countdown(self) -> None:
        """Give the whole of the present wait again, counted from when it is next shown."""
        self.record.countdown = None
        self._set_countdown()

    def start_clock(self, now: float) -> None:
        """The players can see what they are timed on. A clock that already runs is left alone."""
        sync = self.stored.sync
        if sync.countdown != self.countdown_name:
            sync.countdown, sync.shown_at = self.countdown_name, now

    def schedule_computer(self, pause: float = 0) -> None:
        waiting = not self.game.real_time and self.computer_to_move is not None
        self.record.think_at = self.now + pause if waiting else None

    def plan_reaction(self, seat: Seat) -> None:
        """In a race, decide what a computer will do next from what it sees now."""
        countdown = self.record.countdown
        if countdown is None or not self.game.real_time:
            return
        countdown.plans = [plan for plan in countdown.plans if plan.seat != seat]
        if self.players[seat].in_control or seat not in self.actors:
            return
        reaction = tactics_for(self.game).react(self.game.view(self.state, seat), self.level_of(seat), Random())
        if reaction is not None:
            elapsed = self.now - (self.countdown_start or self.now)
            countdown.plans.append(Plan(seat=seat, move=reaction.move, after=elapsed + reaction.seconds))

    @property
    def countdown_start(self) -> float | None:
        """None while the players have yet to see what they are timed on."""
        countdown, sync = self.record.countdown, self.stored.sync
        if countdown is None:
            return None
        if not countdown.after_shown:
            return countdown.started
        return sync.shown_at if sync.countdown == self.countdown_name else None

    @property
    def countdown_name(self) -> str:
        countdown = self.record.countdown
        return f"{countdown.key}{countdown.started}" if countdown else ""

    def _log(self, seat: Seat, move: Move, events: list[Event], turn: int) -> None:
        self.entries.append(Entry(self.operation, seat, move, events))
        news = [News(turn, event.text, event.to) for event in events if event.to != TABLE]
        self.record.news = (self.record.news + news)[-NEWS_KEPT:]

    def _after_move(self, called: set[Seat]) -> None:
        self.record.state = self.game.dump(self.state)
        if (outcome := self.game.outcome(self.state)) is not None:
            self.close(places=outcome.places)
            return
        self.drop_old_votes()
        actors = self.actors
        for seat, player in enumerate(self.players):
            if seat in called or seat not in actors:
                player.covered = False
            if seat in called and player.present:
                player.notices += 1
                player.in_dm = True
        self._set_countdown()
        self.schedule_computer(self.computer_pause if called else 0)

    def _set_countdown(self) -> None:
        game, state, record = self.game, self.state, self.record
        if (timed := game.timed_move(state)) is not None:
            wanted = Countdown(
                key=digest(timed.move),
                started=self.now,
                seconds=timed.seconds,
                after_shown=timed.after_shown,
                move=timed.move,
            )
        else:
            moves = sum(player.moves for player in self.players) if game.clock_restarts_each_move else 0
            key = digest(game.turn(state), self.actors, moves)
            wanted = Countdown(key=key, started=self.now, seconds=record.setup.timer * game.time_factor(state))
        if record.countdown is None or record.countdown.key != wanted.key:
            record.countdown = wanted
            for seat in range(len(self.players)):
                self.plan_reaction(seat)
