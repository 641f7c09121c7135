"""What happened, as each reader needs to hear it."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from math import inf

from bot.store.records import News
from cogs.common.screens import long_lists, words
from cogs.common.screens.context import Context
from cogs.lam2 import recap, wording
from rules.game import GAME_OVER
from rules.lam2 import Lam2
from rules.lam2.text.addressed import addressed
from rules.lam2.view import View
from rules.text import WHO, Argument, CardName, Listing, Plural, Text

_BOOKKEEPING = ("points", "score", "faction")
"""Kinds of event that the screens say in their own way."""
_UNEVENTFUL = ("no-target", "deal", "end", GAME_OVER)
SMALL_TABLE = 4
"""Up to this many players, a turn tells every move since the reader's last."""
_ROOM, _ROOM_PER_CARD = 108, 24
"""In px, for the news at a larger table, less what each card's button takes.

What was done to the reader is never left out.
"""
_ROOM_IN_A_RESULT = 54
_WHOLE_TURN = 3
"""A turn of more events than this is split into those that touched the reader, and the rest."""


def since_last_turn(context: Context[View]) -> list[str]:
    """All that was done to the reader, with its cost, and then the other turns in small print."""
    view, items = context.view, context.since_last_turn()
    assert view.seat is not None and view.faction is not None
    if any((item.turn, item.by) == (context.turn, view.seat) for item in context.events):
        return []  # They read it before their first move.
    end = max((place for place, item in enumerate(items) if item.kind == "score"), default=-1)
    lines, _, _ = _done_to_reader(context, items[: end + 1])
    if view.results and view.record.turns_taken[view.seat] <= (view.current == view.seat):
        lines.append(context.say(wording.new_game(view)))
    done, rest, earlier = _done_to_reader(context, items[end + 1 :], view.faction.bonus)
    lines += done
    whole = len(view.players) <= SMALL_TABLE and context.called
    room = _ROOM - _ROOM_PER_CARD * len(view.hand) - long_lists.height("\n".join(lines))
    shown, more = _latest(context, rest, inf if whole else room, earlier)
    pointer = [words.small(context.say(Text("Earlier moves are under **Details**.")))] if more else []
    return [*lines, *pointer, *shown]


def last_turns(context: Context[View], room: int) -> list[str]:
    """The latest turn, and as many before it as there is room for, in px."""
    return _last_of(context, context.events, room)


def final_turns(context: Context[View]) -> list[str]:
    """The one that ended the last finished game, and those just before it, of which no turn's DM has told."""
    ends = [place for place, item in enumerate(context.events) if item.kind == "end"]
    return _last_of(context, context.events[: ends[-1]], _ROOM_IN_A_RESULT) if ends else []


def own_turn(context: Context[View]) -> list[str]:
    """What the reader did in their latest turn."""
    own = [item for item in context.events if item.by == context.seat and item.kind != "deal"]
    covered = [item for item in context.events if item.kind == "timed-out" and context.seat in item.touches]
    turn = [item for item in (*covered, *own) if own and item.turn == own[-1].turn]
    return [line for item in _worth_telling(turn) for line in (_say(context, item), *_idle_skill(context, item))]


def seen_this_turn(context: Context[View]) -> list[str]:
    return [
        _say(context, item)
        for item in context.events
        if (item.turn, item.by, item.to) == (context.turn, context.seat, context.seat)
    ]


def _idle_skill(context: Context[View], item: News) -> list[str]:
    """Its text shows why it did nothing."""
    assert isinstance(context.game, Lam2)
    named = set(_cards_in(item.text)) if item.kind == "no-target" else set()
    skills = {face.name: face.skill for face in context.game.cards.faces if face.name in named}
    return [words.small(context.say(skill)) for skill in skills.values() if skill]


def _cards_in(said: Argument) -> Iterator[str]:
    if isinstance(said, CardName):
        yield said.name
    elif isinstance(said, Text | Listing):
        for part in said.arguments.values() if isinstance(said, Text) else said.items:
            yield from _cards_in(part)


def _last_of(context: Context[View], items: Sequence[News], room: int) -> list[str]:
    turns = [_worth_telling(turn) for turn in recap.turns(items)]
    return _latest(context, turns, room)[0] or _latest(context, turns[-1:], inf)[0]


def _say(context: Context[View], item: News) -> str:
    return context.tell(item._replace(text=addressed(item.text, context.seat)))


def _worth_telling(items: Sequence[News]) -> list[News]:
    """Someone who saw a card needs only the line that names it."""
    return [
        item
        for item, following in zip(items, [*items[1:], None], strict=False)
        if item.kind not in _BOOKKEEPING and not _is_told_better(item, following)
    ]


def _latest(
    context: Context[View], turns: Sequence[Sequence[News]], room: float, earlier: int = 0
) -> tuple[list[str], bool]:
    """The last turns that fit so many px of small print, and whether there were more.

    The first `earlier` of them came before something that is told above them, and say so.
    """
    before, after = (
        recap.lines([turn for turn in part if turn], context.seat) for part in (turns[:earlier], turns[earlier:])
    )
    shown: list[str] = []
    for text in reversed([*(Text("Earlier: {sentences}", sentences=each) for each in before), *after]):
        line = words.small(context.say(text))
        if (room := room - long_lists.height(line)) < 0:
            return shown, True
        shown.insert(0, line)
    return shown, False


def _is_told_better(item: News, following: News | None) -> bool:
    if following is None or item.to is not None or (item.kind == "peek" and item.touches):
        return False
    return (following.kind, following.number, following.to) == (item.kind, item.number, item.by)


def _done_to_reader(
    context: Context[View], items: Sequence[News], bonus: Sequence[str] = ()
) -> tuple[list[str], list[list[News]], int]:
    """A line for each turn that touched the reader, what is left of every turn, and how many of those came first."""
    lines, earlier = [], 0
    rest: list[list[News]] = []
    for turn in recap.turns(items):
        events = [item for item in turn if item.kind not in (*_BOOKKEEPING, *_UNEVENTFUL)]
        changes = [item.text.arguments["change"] for item in turn if item.kind == "points"]
        if not (touching := [item for item in events if context.seat in item.touches]) and not changes:
            rest.append(events)
            continue
        earlier = len(rest)
        causes = [cause for item in touching if (cause := _cause(context, item))]
        if len(events) > _WHOLE_TURN:
            rest.append([item for item in events if item not in (*touching, *causes) and item.kind != "play"])
            events = [item for item in events if item not in rest[-1]]
        events[:0] = [cause for cause in causes[:1] if cause not in events]
        sentences = [recap.told(events, context.seat)] if events else []
        if changes:
            sentences.append(_cost(sum(change for change in changes if isinstance(change, int))))
            moved = (name for item in touching for name in _cards_in(item.text) if name in bonus)
            sentences += map(wording.bonus_card, islice(moved, 1))
        lines.append(f"❗ {' '.join(map(context.say, sentences))}")
    return lines, rest, earlier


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
