"""What happened, as each reader needs to hear it."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from bot.store.records import News
from cogs.common.screens import words
from cogs.common.screens.context import Context
from cogs.lam2 import results
from rules.game import GAME_OVER
from rules.lam2.text.addressed import addressed
from rules.lam2.view import View
from rules.text import WHO, Plural, Text

_BOOKKEEPING = ("points", "score", "faction")
"""Kinds of event that the screens say in their own way."""
_UNEVENTFUL = ("decline", "no-target", "deal", "end", GAME_OVER)
_OTHER_MOVES_TOLD = 2


def since_last_turn(context: Context[View]) -> list[str]:
    """All that was done to the reader, with its cost, and then the latest of the rest in small print."""
    view, items = context.view, context.since_last_turn()
    assert view.seat is not None
    end = max((place for place, item in enumerate(items) if item.kind == "score"), default=-1)
    earlier, items = items[: end + 1], items[end + 1 :]
    lines = _done_to_reader(context, earlier)
    if view.results and view.record.turns_taken[view.seat] <= (view.current == view.seat):
        lines.append(results.new_game(context))
    lines += _done_to_reader(context, items)
    room = _OTHER_MOVES_TOLD - len(lines)
    if view.decision is not None or room <= 0:
        return lines
    told = {item.turn for item in items if view.seat in item.touches}
    rest = [item for item in items if item.turn not in told and item.kind not in (*_BOOKKEEPING, *_UNEVENTFUL)]
    return [*lines, words.small(" ".join(_say(context, item) for item in rest[-room:]))]


def own_turn(context: Context[View]) -> list[str]:
    """What the reader did in their latest turn."""
    own = [item for item in context.events if item.by == context.seat and item.kind != "deal"]
    covered = [item for item in context.events if item.kind == "timed-out" and context.seat in item.touches]
    return _tell(context, [item for item in (*covered, *own) if own and item.turn == own[-1].turn])


def seen_this_turn(context: Context[View]) -> list[str]:
    return [
        _say(context, item)
        for item in context.events
        if (item.turn, item.by, item.to) == (context.turn, context.seat, context.seat)
    ]


def latest(context: Context[View], most: int) -> list[str]:
    return [_say(context, item) for item in _worth_telling(context.events)[-most:]]


def _say(context: Context[View], item: News) -> str:
    return context.tell(item._replace(text=addressed(item.text, context.seat)))


def _tell(context: Context[View], items: Sequence[News]) -> list[str]:
    return [_say(context, item) for item in _worth_telling(items)]


def _worth_telling(items: Sequence[News]) -> list[News]:
    """Someone who saw a card needs only the line that names it."""
    return [
        item
        for item, following in zip(items, [*items[1:], None], strict=False)
        if item.kind not in _BOOKKEEPING and not _is_told_better(item, following)
    ]


def _is_told_better(item: News, following: News | None) -> bool:
    if following is None or item.to is not None or (item.kind == "peek" and item.touches):
        return False
    return (following.kind, following.number, following.to) == (item.kind, item.number, item.by)


def _done_to_reader(context: Context[View], items: Sequence[News]) -> list[str]:
    lines = []
    for _, turn in groupby(items, lambda item: item.turn):
        touching = [item for item in turn if context.seat in item.touches and item.kind != "score"]
        told: list[News] = []
        for item in touching:
            if item.kind != "points":
                cause = _cause(context, item)
                told += [cause, item] if cause and not any(cause is each for each in told) else [item]
        sentences = [_say(context, item) for item in told]
        changes = [item.text.arguments["change"] for item in touching if item.kind == "points"]
        if changes:
            sentences.append(context.say(_cost(sum(change for change in changes if isinstance(change, int)))))
        if sentences:
            lines.append(f"❗ {' '.join(sentences)}")
    return lines


def _cause(context: Context[View], item: News) -> News | None:
    """The reaction that did it, or the play that made the reader do it."""
    earlier = takewhile(lambda each: each is not item, context.events)
    causes = [each for each in earlier if each.kind in ("play", "react")]
    if not causes or item.kind in ("react", "skip", "timed-out"):
        return None
    return causes[-1] if causes[-1].kind == "react" or _was_forced(context, item) else None


def _was_forced(context: Context[View], item: News) -> bool:
    """The log has the reader doing it, though it was another's card that made them."""
    done_by_reader = context.seat is not None and item.text.arguments.get("who") == WHO[context.seat]
    return done_by_reader and item.to is None and item.kind not in ("skip", "timed-out")


def _cost(change: int) -> Text:
    if change < 0:
        return Plural("**You lost {count} point.**", "**You lost {count} points.**", -change)
    if change > 0:
        return Plural("**You gained {count} point.**", "**You gained {count} points.**", change)
    return Text("Your score did not change.")
