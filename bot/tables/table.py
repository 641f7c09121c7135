"""A loaded table with its game, and the bookkeeping that follows each move."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

from bot.store.errors import Unreadable
from bot.store.log import UNDO, Entry
from bot.store.records import Plan, Player, TableRecord, Undo
from bot.store.tables import Stored
from bot.tables import in_tournament, news, places
from bot.tables.countdowns import wanted_countdown
from rules.computer.tactics import Level, tactics_for
from rules.game import GAME_OVER, TABLE, AnyGame, Event, Move, Refusal, Seat
from rules.text import WHO, Listing, Text

SILENT_ROUNDS = 3


@dataclass
class Table:
    """Changes are made in memory. They count only if `Tables.change` commits them."""

    stored: Stored
    game: AnyGame
    now: float
    computer_pause: float = 0
    operation: str = ""
    entries: list[Entry] = field(default_factory=list)
    is_step: bool = False
    """The change is a step within a person's turn, which goes on."""

    @property
    def record(self) -> TableRecord:
        return self.stored.record

    @property
    def players(self) -> list[Player]:
        return self.stored.record.players

    @cached_property
    def state(self) -> Any:
        assert self.record.state is not None
        return self._load(self.record.state)

    @property
    def actors(self) -> tuple[Seat, ...]:
        playing = self.record.phase == "playing" and not self.record.paused
        return tuple(self.game.actors(self.state)) if playing else ()

    @property
    def computer_to_move(self) -> Seat | None:
        players, held = self.players, bool(self.record.absence)
        waiting = (seat for seat in self.actors if not players[seat].in_control)
        return next((seat for seat in waiting if not (held and players[seat].away)), None)

    @property
    def shows_pictures(self) -> bool:
        return self.record.pictures and not self.stored.sync.text_only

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

    @property
    def is_deserted(self) -> bool:
        """Everyone has missed their latest turn, or the latest rounds of a race."""
        record = self.record
        return record.silent_rounds >= SILENT_ROUNDS or all(self.players[seat].missed for seat in record.present)

    def is_called(self, seat: Seat) -> bool:
        """The table is waiting for the person in this seat to take a turn."""
        return self.players[seat].in_control and not self.game.real_time and seat in self.actors

    def can_undo(self, seat: Seat) -> bool:
        return self.record.undo is not None and self.record.undo.seat == seat and self.is_called(seat)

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
        game, record = self.game, self.record
        before, turn, actors = record.state, game.turn(self.state), self.actors
        by_person, round_was_open = seat != TABLE and self.players[seat].in_control, not game.between_rounds(self.state)
        own_turn = game.own_turn(self.state, seat) if by_person else None
        events = game.apply(self.state, seat, move)
        same_turn = game.turn(self.state) == turn and game.outcome(self.state) is None
        self._log(seat, move, events, turn, None if same_turn else game.scores(self.state))
        next_game = any(event.kind == GAME_OVER for event in events) and game.outcome(self.state) is None
        record.finished += next_game
        record.steps = record.steps + 1 if same_turn else 0
        record.furthest = max(record.furthest, record.steps) if same_turn else 0
        if seat != TABLE:
            self.players[seat].moves += 1
        else:
            in_tournament.note_missed_call(record, actors)
        if by_person:
            in_tournament.note_move(record, seat)
            self._count_turn(seat, own_turn, ended=not same_turn or seat not in self.actors)
        alone = by_person and same_turn and not game.real_time and actors == self.actors == (seat,)
        self.is_step = alone
        self._allow_undo(seat, move, before if alone else None)
        if round_was_open and game.between_rounds(self.state) and game.outcome(self.state) is None:
            self._after_round()
        # Someone who moves twice running is already looking at the screen, unless a result is about to push it up.
        already_called = set(actors) if same_turn else {seat} & set(actors) if by_person and not next_game else set()
        self._after_move(called=set(self.actors) - already_called)
        if seat != TABLE:
            self.plan_reaction(seat)

    def take_back(self) -> None:
        """Undo the last move, by playing the ones before it again."""
        record, undo = self.record, self.record.undo
        assert undo is not None
        *standing, last = undo.moves
        state = self._load(undo.state)
        for move in standing:
            self.game.apply(state, undo.seat, move)
        self.state = self._load(self.game.dump(state))
        news.withdraw(record, undo.seat, sum(event.to != TABLE for event in self.game.apply(state, undo.seat, last)))
        told = Event("undo", Text("{who} took back a move.", who=WHO[undo.seat]), TABLE)
        self.entries.append(Entry(self.operation, undo.seat, UNDO, [told]))
        record.undo = Undo(seat=undo.seat, state=undo.state, moves=standing) if standing else None
        record.steps -= 1
        self.is_step = True
        self.players[undo.seat].moves += 1
        self._after_move(called=set())

    def note(self, event: Event) -> None:
        """Tell the table something that is no move of the game."""
        if self.record.state is not None:
            self._log(TABLE, (), [event], self.game.turn(self.state))

    def call(self, seat: Seat, notice: Text | None = None) -> None:
        """Send a person a new DM: that it is their turn, or with a `notice` that they must hear."""
        player = self.players[seat]
        if player.user is not None and not player.gone:
            player.notices, player.notice, player.in_dm = player.notices + 1, notice, True

    def close(self, why: Event | None = None, result: tuple[int, ...] = (), rated: bool = True) -> None:
        record = self.record
        if why is not None:
            self.note(why)
        record.finished += record.state is not None
        record.phase, record.closing = "closed", why and why.text
        in_tournament.forfeit_no_shows(record)
        record.places = places.with_absentees_last(record, result if rated else ())
        if record.tournament is not None and record.present:
            record.tournament.places = places.with_absentees_last(record, result or (1,) * len(record.players))
        record.countdown = record.think_at = record.undo = None
        record.pause = record.absence = ""

    def close_by_forfeit(self, why: Event, losers: Collection[Seat] = ()) -> None:
        """These seats lose, as does everyone who is away."""
        if places.forfeit_counts(self.record):
            self.close(why, places.by_forfeit(self.record, losers))
        elif self.record.tournament is not None:
            self.close(why, places.by_forfeit(self.record, losers), rated=False)
        else:
            early = (
                Text("The game is not counted, since it ended before two people had each played two rounds.")
                if self.game.real_time
                else Text("The game is not counted, since it ended before two people had each played two turns.")
            )
            self.close(why._replace(text=Text("{sentences}", sentences=Listing([why.text, early], "sentences"))))

    def close_deserted(self) -> None:
        for player in self.players:
            player.away = True
        self.close(Event("deserted", Text("Nobody was playing, so everyone here forfeits.")))

    def pause_deserted(self, why: Event) -> None:
        if in_tournament.may_pause(self.record):
            self.pause(why)
        else:
            self.close_deserted()

    def pause(self, why: Event, asker: Seat | None = None) -> None:
        """Everyone hears of it but the `asker`, who is looking."""
        self.note(why)
        self.record.pause = "on"
        if self.record.tournament is not None:
            self.record.tournament.pauses += 1
        for seat, player in enumerate(self.players):
            player.pause_until = player.quiet_until = None
            if not player.away:
                player.notice = None
            if player.present and seat != asker:
                self.call(seat, why.text)
        self.reschedule()

    def reschedule(self, pause: float = 0) -> None:
        """Work out what the table waits for. A countdown runs on for as long as that stays the same."""
        record = self.record
        wanted = wanted_countdown(record, self.game, self.state, self.now)
        if record.countdown is None or record.countdown.key != wanted.key:
            record.countdown = wanted
            for seat in range(len(self.players)):
                self.plan_reaction(seat)
        thinking = not self.game.real_time and self.computer_to_move is not None
        record.think_at = self.now + pause if thinking else None

    def restart_countdown(self) -> None:
        """Give the whole of the present wait again, counted from when it is next shown."""
        self.record.countdown = None
        self.reschedule()

    def start_clock(self, now: float) -> None:
        """The players can see what they are timed on. A clock that already runs is left alone."""
        sync = self.stored.sync
        if sync.countdown != self.countdown_name:
            sync.countdown, sync.shown_at = self.countdown_name, now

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

    def _load(self, state: str) -> Any:
        try:
            return self.game.load(state)
        except ValueError:
            raise Unreadable("a game's state is corrupt or from a newer version") from None

    def _log(
        self, seat: Seat, move: Move, events: list[Event], turn: int, scores: tuple[int, ...] | None = None
    ) -> None:
        self.entries.append(Entry(self.operation, seat, move, events, scores))
        news.add(self.record, turn, seat, events)

    def _count_turn(self, seat: Seat, own_turn: int | None, ended: bool) -> None:
        player = self.players[seat]
        if own_turn is not None and own_turn != player.last_turn:
            player.turns, player.last_turn = player.turns + 1, own_turn
        if ended:
            player.heard = news.latest_number(self.record)
        if self.game.real_time:
            # The round that this tap is part of has yet to end.
            self.record.silent_rounds = -(own_turn is not None)

    def _allow_undo(self, seat: Seat, move: Move, before: str | None) -> None:
        record = self.record
        if before is None or not self.game.can_undo(self._load(before), self.state, seat, move):
            record.undo = None
        else:
            record.undo = record.undo or Undo(seat=seat, state=before)
            record.undo.moves.append(move)

    def _after_round(self) -> None:
        record = self.record
        record.silent_rounds += 1
        if record.pause == "after-round":
            self.pause(Event("paused", Text("The race is paused, as the players asked.")))
        elif record.silent_rounds >= SILENT_ROUNDS:
            why = Text("Nobody tapped for {count} rounds, so the race is paused.", count=SILENT_ROUNDS)
            self.pause_deserted(Event("all-idle", why))

    def _after_move(self, called: set[Seat]) -> None:
        self.record.state = self.game.dump(self.state)
        if self.record.phase == "closed":
            return
        if (outcome := self.game.outcome(self.state)) is not None:
            self.close(result=outcome.places)
            return
        actors = self.actors
        for seat, player in enumerate(self.players):
            if seat in called or seat not in actors:
                player.covered = False
            if seat in called and self.is_called(seat):
                self.call(seat)
        self.reschedule(self.computer_pause if called else 0)
