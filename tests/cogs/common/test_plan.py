"""What is done about one slot, for each thing that it may be wanted and known to show."""

import pytest

from bot.store.messages import DELETED, MISPLACED, UNKNOWN, Content, Edited, Leftover, Posted, Showing
from cogs.common.screens.screen import Screen
from cogs.common.sync.plan import OLD_AGE, Delete, Draft, Edit, Post, React, Shrink, Wanted, after_overlap, plan

RIGHT, WRONG = Content(Showing.SCREEN, "right"), Content(Showing.SCREEN, "wrong")
FOLDED, BROWSING = Content(Showing.FOLDED), Content(Showing.BROWSING, "7")
DRAFT, SMALL, FIRST = Draft(RIGHT, Screen), Draft(FOLDED, Screen), Draft(WRONG, Screen)
NOW, EMOJI = 10_000, ("a", "b")
OLD = NOW - OLD_AGE - 1
CURRENT, PREVIOUS, OLDER = Leftover(1, 20, "2"), Leftover(1, 20, "1"), Leftover(1, 10, "0")


def want(**fields):
    return Wanted("2", DRAFT, **fields)


def has(shows=RIGHT, **fields):
    return Posted(**{"channel": 1, "message": 20, "key": "2", "shows": shows, "at": NOW, "picture": "p"} | fields)


def shrinks(leftover):
    return SMALL


PLANS = {
    "nothing yet": (want(notifies=True), None, [Post(DRAFT, False, None)]),
    "nothing yet, and no news": (want(), None, [Post(DRAFT, True, None)]),
    "starts as another screen": (want(first=FIRST), None, [Post(FIRST, True, None)]),
    "right": (want(), has(), []),
    "wrong": (want(), has(WRONG), [Edit(DRAFT)]),
    "unknown": (want(), has(UNKNOWN), [Edit(DRAFT)]),
    "browsed before the table moved": (want(), has(BROWSING), [Edit(DRAFT)]),
    "a new key": (want(notifies=True), has(key="1"), [Post(DRAFT, False, PREVIOUS), Delete(PREVIOUS)]),
    "a new key, shrinking": (
        want(shrunk=shrinks),
        has(key="1"),
        [Post(DRAFT, True, PREVIOUS), Shrink(PREVIOUS, SMALL)],
    ),
    "a new key after a folded DM": (want(shrunk=shrinks), has(FOLDED, key="1"), [Post(DRAFT, True, None)]),
    "deleted comes back silently": (want(notifies=True), has(DELETED), [Post(DRAFT, True, None)]),
    "deleted and not needed": (want(needed=False), has(DELETED), []),
    "misplaced": (want(), has(MISPLACED), [Post(DRAFT, True, CURRENT), Delete(CURRENT)]),
    "misplaced and not needed": (want(needed=False), has(MISPLACED), []),
    "old and right": (want(renewed=True), has(at=OLD), []),
    "old and wrong": (want(renewed=True), has(WRONG, at=OLD), [Post(DRAFT, True, CURRENT), Delete(CURRENT)]),
    "old but never moved": (want(), has(WRONG, at=OLD), [Edit(DRAFT)]),
    "withdrawn": (want(withdrawn=True, needed=False), has(), [Delete(CURRENT)]),
    "withdrawn and gone": (want(withdrawn=True, needed=False), has(DELETED), []),
    "withdrawn before it was known to be posted": (want(withdrawn=True), None, [Post(DRAFT, True, None)]),
    "a leftover waits": (want(), has(leftovers=(OLDER,)), [Delete(OLDER)]),
    "reactions come last": (
        want(reactions=EMOJI, shrunk=shrinks),
        has(key="1"),
        [Post(DRAFT, True, PREVIOUS), Shrink(PREVIOUS, SMALL), React(EMOJI)],
    ),
    "reactions were cut short": (want(reactions=EMOJI), has(UNKNOWN, has_reactions=False), [Edit(DRAFT), React(EMOJI)]),
    "reactions are there": (want(reactions=EMOJI), has(), []),
}


@pytest.mark.parametrize(("wanted", "posted", "calls"), PLANS.values(), ids=PLANS)
def test_the_plan(wanted, posted, calls):
    before = posted and posted.model_copy()
    assert plan(wanted, posted, NOW) == calls
    assert posted == before


OVERLAPS = {
    "the present message": (has(), CURRENT, False, has(UNKNOWN, picture=None)),
    "a race keeps its picture": (has(), CURRENT, True, has(UNKNOWN)),
    "deleted stays deleted": (has(DELETED), CURRENT, False, has(DELETED)),
    "misplaced stays misplaced": (has(MISPLACED), CURRENT, False, has(MISPLACED)),
    "an older message": (has(), OLDER, False, has(leftovers=(OLDER,))),
    "an older message, once": (has(leftovers=(OLDER,)), OLDER, False, has(leftovers=(OLDER,))),
    "a newer message": (has(), Leftover(1, 30, "3"), False, has()),
    "a DM behind a mention": (has(channel=2), CURRENT, False, has(channel=2, leftovers=(CURRENT,))),
}


@pytest.mark.parametrize(("posted", "edited", "picture_is_safe", "after"), OVERLAPS.values(), ids=OVERLAPS)
def test_an_edit_that_may_have_landed_out_of_order(posted, edited, picture_is_safe, after):
    assert after_overlap(posted, Edited("0", *edited), picture_is_safe) == after
