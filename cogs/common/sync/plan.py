"""From what a slot should show and what it is known to show, to the calls that close the gap. All of it is pure."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.clock import MINUTE
from bot.store.messages import DELETED, FOLDED, MISPLACED, UNKNOWN, Content, Edited, Leftover, Posted
from cogs.common.screens.screen import Screen

OLD_AGE = 55 * MINUTE
"""Discord rations edits to messages over an hour old."""


class Draft(NamedTuple):
    """A screen that is made only if it has to be sent."""

    content: Content
    make: Callable[[], Screen]


@dataclass(frozen=True, slots=True)
class Wanted:
    key: str
    draft: Draft
    shrunk: Callable[[Leftover], Draft | None] = lambda leftover: None
    """What an earlier message of the slot shrinks to. None deletes it."""
    user: int | None = None
    """Whose DM it is. None for the table's channel."""
    first: Draft | None = None
    """What a new message starts as, where that is not `draft`."""
    notifies: bool = False
    needed: bool = True
    """It is posted again if it is deleted."""
    renewed: bool = False
    """Once it is old, a change posts it anew."""
    withdrawn: bool = False
    """Its moment has passed, so it is deleted."""
    reactions: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Post:
    draft: Draft
    silent: bool
    leaves: Leftover | None
    """The message that it replaces, if that still needs seeing to."""


@dataclass(frozen=True, slots=True)
class Edit:
    draft: Draft


@dataclass(frozen=True, slots=True)
class Shrink:
    leftover: Leftover
    draft: Draft


@dataclass(frozen=True, slots=True)
class Delete:
    leftover: Leftover


@dataclass(frozen=True, slots=True)
class React:
    emoji: tuple[str, ...]


Call = Post | Edit | Shrink | Delete | React


def plan(wanted: Wanted, posted: Posted | None, now: float) -> list[Call]:
    calls: list[Call] = []
    leftovers = list(posted.leftovers if posted else ())
    lacks_reactions = posted is not None and not posted.has_reactions and posted.shows != DELETED
    if posted is None or _must_replace(wanted, posted, now):
        # Even a withdrawn one: a crash may have hidden that it was posted, and only posting it again finds it.
        repeat, leaves = posted is not None and posted.key == wanted.key, left_behind(posted)
        calls.append(Post(wanted.first or wanted.draft, silent=repeat or not wanted.notifies, leaves=leaves))
        leftovers += [leaves] if leaves else []
        lacks_reactions = True
    elif posted.shows == DELETED:
        pass
    elif wanted.withdrawn:
        calls.append(Delete(posted.as_leftover))
    elif posted.shows not in (MISPLACED, wanted.draft.content):
        calls.append(Edit(wanted.draft))
    for leftover in leftovers:
        draft = wanted.shrunk(leftover)
        calls.append(Delete(leftover) if draft is None else Shrink(leftover, draft))
    if wanted.reactions and lacks_reactions:
        calls.append(React(wanted.reactions))
    return calls


def left_behind(posted: Posted | None) -> Leftover | None:
    """A message that is deleted or folded can be left as it is."""
    return None if posted is None or posted.shows in (DELETED, FOLDED) else posted.as_leftover


def after_overlap(posted: Posted, edit: Edited, picture_is_safe: bool) -> Posted:
    """What is still known of a slot once an edit may have landed out of order."""
    leftover = Leftover(*edit[1:])
    if leftover[:2] == posted.as_leftover[:2]:
        if posted.shows in (DELETED, MISPLACED):
            return posted
        return posted.model_copy(update={"shows": UNKNOWN, "picture": posted.picture if picture_is_safe else None})
    newer = edit.channel == posted.channel and edit.message > posted.message
    if newer or any(other.message == edit.message for other in posted.leftovers):
        return posted
    return posted.model_copy(update={"leftovers": (*posted.leftovers, leftover)})


def _must_replace(wanted: Wanted, posted: Posted, now: float) -> bool:
    if posted.key != wanted.key:
        return True
    if posted.shows in (DELETED, MISPLACED):
        return wanted.needed
    return wanted.renewed and now - posted.at > OLD_AGE and posted.shows != wanted.draft.content
