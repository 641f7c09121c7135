"""A table's log, grouped into turns or rounds. It needs no rules, so a replay outlives a fix to them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.store.log import Entry, without_undone
from rules.game import GAME_OVER, TABLE, Event, Seat
from rules.text import Verbatim

ROUND = "round"
"""The kind of the event with which a race's round begins."""


@dataclass(slots=True)
class Turn:
    game: int
    """Counted from 1, within a match."""
    number: int
    """Counted from 1 in each game. The deal is 0."""
    first_move: int
    """How many moves before it had something to show."""
    events: list[Event] = field(default_factory=list)
    scores: tuple[int, ...] | None = None
    """As they stood after it, if that is known."""


def turns_of(log: Sequence[Entry], closed: bool) -> list[Turn]:
    """While the table is open, only those of its finished games."""
    turns, finished = [Turn(1, 0, 0)], 0
    racing = any(event.kind == ROUND for entry in log for event in entry.events)
    moves = 0
    mover: Seat | None = None

    def end_turn(scores: tuple[int, ...] | None = None) -> None:
        last = turns[-1]
        if last.events or last.number == 0:
            last.scores = scores or last.scores
            turns.append(Turn(last.game, last.number + 1, moves))

    for position, entry in enumerate(without_undone(log)):
        # Format 1 marked no turn's end, so there a turn lasts for as long as one seat moves.
        if entry.events and isinstance(entry.events[0].text, Verbatim) and entry.seat != TABLE and not racing:
            if entry.seat != mover:
                end_turn()
            mover = entry.seat
        for event in entry.events:
            if event.kind == ROUND:
                end_turn(entry.scores)
            turns[-1].events.append(event)
            if event.kind == GAME_OVER:
                # In a match this move also deals the next game, whose secrets its scores would give away.
                turns[-1].scores = entry.scores if closed and event is entry.events[-1] else None
                finished, mover = len(turns), None
                turns.append(Turn(turns[-1].game + 1, 0, moves))
        moves += bool(entry.events)
        dealt = position == 0 or (turns[-1].number == 0 and bool(turns[-1].events))
        if not racing and (dealt or entry.scores is not None):
            end_turn(entry.scores)
        elif entry.scores and all(event.kind != ROUND for event in entry.events):
            # A round is scored at its verdict, and lasts until the next line-up.
            turns[-1].scores = entry.scores
    return [turn for turn in (turns if closed else turns[:finished]) if turn.events]
