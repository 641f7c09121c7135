"""The latest events, which a table keeps so that a screen needs no log."""

from bot.store.records import News, TableRecord
from rules.game import TABLE, Event, Seat

LATEST_KEPT = 36
MOST_KEPT = 80


def latest_number(record: TableRecord) -> int:
    return record.news[-1].number if record.news else 0


def add(record: TableRecord, turn: int, by: Seat, events: list[Event]) -> None:
    number = latest_number(record) + 1
    added = [News(turn, e.text, e.to, e.kind, by, e.touches, number) for e in events if e.to != TABLE]
    news = record.news + added
    # What was done to someone is kept until their next turn, however much happens meanwhile.
    untold = [item for item in news[:-LATEST_KEPT] if any(_has_not_heard(record, seat, item) for seat in item.touches)]
    record.news = (untold + news[-LATEST_KEPT:])[-MOST_KEPT:]


def withdraw(record: TableRecord, by: Seat, count: int) -> None:
    """Take out the last few items that a seat's moves caused."""
    own = [position for position, item in enumerate(record.news) if item.by == by]
    undone = set(own[len(own) - count :]) if count < len(own) else set(own)
    record.news = [item for position, item in enumerate(record.news) if position not in undone]


def _has_not_heard(record: TableRecord, seat: Seat, item: News) -> bool:
    return record.players[seat].user is not None and item.number > record.players[seat].heard
