"""A slot for each notice of a lobby: its message is posted once, and is deleted if it stops being true."""

from collections.abc import Iterator
from functools import partial

from bot.store.messages import DELETED, FOLDED, TABLE_SLOT, Content, Showing, notice_slot
from bot.store.records import Notice
from bot.tables.lobby_notices import LASTING, stands
from bot.tables.table import Table
from cogs.common.screens import reader
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.lobby_notices import notice_screen
from cogs.common.screens.screen import Screen
from cogs.common.sync.plan import Draft, Wanted


def slots(table: Table) -> Iterator[str]:
    """Nobody is called to a table that could not be posted."""
    posted = table.stored.posted
    for slot, notice in _by_slot(table).items() if TABLE_SLOT in posted else ():
        erased = notice.user is None and notice.role is None
        if posted[slot].shows not in (DELETED, FOLDED) if slot in posted else not erased:
            yield slot


def wanted_in(slot: str, screens: AnyScreens, table: Table, dm_refused: bool) -> Wanted | None:
    """None for a slot of another kind."""
    notices, posted = _by_slot(table), table.stored.posted
    if (notice := notices.get(slot)) is None:
        return None
    if slot in posted:
        by_dm = posted[slot].key == "dm" and not dm_refused
    else:
        closed = any(posted[own].fallback for own in notices if own in posted and notices[own].user == notice.user)
        by_dm = notice.by_dm and not (dm_refused or closed)
    standing, make = stands(table.record, notice), partial(notice_screen, screens, table, notice, by_dm)
    user = notice.user if by_dm else None
    if not standing:
        # It is posted only to find one that a crash may have hidden.
        draft = Draft(Content(Showing.SCREEN), partial(Screen, ("…",)))
    else:
        with reader.of_message(table, user):
            draft = Draft(FOLDED if notice.kind in LASTING else Content(Showing.SCREEN, make().digest), make)
    return Wanted("dm" if by_dm else "m", draft, user=user, notifies=standing, needed=False, withdrawn=not standing)


def _by_slot(table: Table) -> dict[str, Notice]:
    return {notice_slot(number): notice for number, notice in enumerate(table.record.notices)}
