"""Which messages a table should have, and what each should show."""

from functools import partial

from bot.store.messages import FOLDED, TABLE_SLOT, Content, Leftover, Showing, result_slot, turn_slot
from bot.tables.table import Table
from cogs.common.screens import buttons, notices, paging, private, public, reader
from cogs.common.screens.context import Context
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.screen import Screen
from cogs.common.sync import lobby_notices
from cogs.common.sync.plan import Draft, Wanted
from rules.game import Seat


def slots(table: Table) -> list[str]:
    """In the order in which they matter. A result goes above the next turn, and a mention of it above the table's."""
    record = table.record
    if record.state is None:
        return [TABLE_SLOT, *lobby_notices.slots(table)]
    return [*lobby_notices.slots(table), *_slots_in_play(table)]


def _slots_in_play(table: Table) -> list[str]:
    record = table.record
    posted, people = table.stored.posted, [seat for seat in record.people if not record.players[seat].gone]
    results = [result_slot(seat) for seat in people if record.finished]
    # A racer has no hand, and so no DM until there is something to tell.
    with_dms = [seat for seat in record.people if turn_slot(seat) in posted or _is_due_a_dm(table, seat)]
    called = [turn_slot(seat) for seat in with_dms if table.is_called(seat)]
    others = [turn_slot(seat) for seat in with_dms if not table.is_called(seat)]
    return [*others, *results, TABLE_SLOT] if record.phase == "closed" else [*results, *called, TABLE_SLOT, *others]


def wanted_in(slot: str, screens: AnyScreens, table: Table, dm_refused: bool = False) -> Wanted:
    if slot == TABLE_SLOT:
        with reader.of_message(table, None):
            return _table(screens, table)
    if (notice := lobby_notices.wanted_in(slot, screens, table, dm_refused)) is not None:
        return notice
    seat = next(seat for seat in table.record.people if slot in (turn_slot(seat), result_slot(seat)))
    player, posted = table.players[seat], table.stored.posted
    key = str(player.notices if slot == turn_slot(seat) else table.record.finished)
    closed = any(posted[own].fallback for own in (turn_slot(seat), result_slot(seat)) if own in posted)
    # Where a DM was refused for a passing reason, the mention stands for that one notice.
    mentioned = slot in posted and posted[slot].key == f"{key}m"
    by_dm = player.by_dm and not (dm_refused or closed or mentioned)
    with reader.of_message(table, player.user if by_dm else None):
        if slot == result_slot(seat):
            return _result(screens, table, seat, key if by_dm else f"{key}m", by_dm)
        return _dm(screens, table, seat, key) if by_dm else _mention(screens, table, seat, f"{key}m")


def dm_channel(table: Table, user: int) -> int | None:
    """If one of the table's messages is in it."""
    seat, posted = table.record.seat_of(user), table.stored.posted
    own = (
        [posted[slot].channel for slot in (turn_slot(seat), result_slot(seat)) if slot in posted]
        if seat is not None
        else []
    )
    return next((channel for channel in own if channel != table.stored.id.channel), None)


def exactly(screen: Screen) -> Draft:
    return Draft(Content(Showing.SCREEN, screen.digest), lambda: screen)


def browsing(table: Table) -> Content:
    return Content(Showing.BROWSING, str(table.stored.version))


def choosing(table: Table, seat: Seat) -> Content:
    """A page of the game's own, opened while others may move too. Their moves must not close a half-made choice."""
    return Content(Showing.BROWSING, f"{table.game.turn(table.state)}.{table.players[seat].moves}")


def folded(screens: AnyScreens, table: Table, seat: Seat) -> Draft:
    return Draft(Content(Showing.FOLDED, _pressing(table, seat)), partial(notices.folded_screen, screens, table, seat))


def _pressing(table: Table, seat: Seat) -> str:
    return " ".join(button.control.partition(":")[0] for button in buttons.pressing(table, seat) if not button.disabled)


def _is_due_a_dm(table: Table, seat: Seat) -> bool:
    player = table.players[seat]
    return not player.gone and (bool(player.notices) or not table.game.real_time)


def _table(screens: AnyScreens, table: Table) -> Wanted:
    key, screen = public.table_screen(screens, table)

    def shrunk(leftover: Leftover) -> Draft | None:
        if leftover.key == key or table.record.state is None:
            return None
        summary = screens.summary(Context(table), leftover.key)
        return None if summary is None else exactly(summary)

    return Wanted(
        key,
        exactly(screen),
        shrunk,
        notifies=bool(screen.pings) or TABLE_SLOT not in table.stored.posted,
        renewed=not screen.reactions,
        reactions=screen.reactions,
    )


def _dm(screens: AnyScreens, table: Table, seat: Seat, key: str) -> Wanted:
    player, called, resting = table.players[seat], table.is_called(seat), folded(screens, table, seat)
    live, playing = called and player.in_dm, table.record.phase == "playing"
    posted = table.stored.posted.get(turn_slot(seat))
    still_right = [browsing(table), choosing(table, seat)] if live else [browsing(table)]
    if posted is not None and posted.key == key and posted.shows in still_right:
        # A click's answer has just drawn it, so there is no need to make the screen again.
        return Wanted(
            key, resting._replace(content=posted.shows), partial(_earlier_message, screens, table, seat), player.user
        )
    dealing = playing and not called and not player.notices
    return Wanted(
        key,
        exactly(private.private_screen(screens, table, seat, kept_true=True)) if live else resting,
        partial(_earlier_message, screens, table, seat),
        player.user,
        first=resting._replace(make=partial(private.dealt_screen, screens, table, seat)) if dealing else None,
        notifies=called or dealing or (playing and player.notice is not None),
        needed=live,
    )


def _mention(screens: AnyScreens, table: Table, seat: Seat, key: str) -> Wanted:
    """A mention stays only for as long as it is news."""
    player = table.players[seat]
    news = table.record.phase == "playing" and (
        table.is_called(seat) or not player.notices or player.notice is not None
    )
    return Wanted(
        key,
        exactly(notices.turn_mention(table, seat)),
        partial(_earlier_message, screens, table, seat),
        notifies=news,
        needed=False,
        withdrawn=not news,
    )


def _earlier_message(screens: AnyScreens, table: Table, seat: Seat, leftover: Leftover) -> Draft | None:
    if leftover.channel == table.stored.id.channel:
        return None
    return Draft(FOLDED, partial(notices.folded_screen, screens, table, seat, latest=False))


def _result(screens: AnyScreens, table: Table, seat: Seat, key: str, by_dm: bool) -> Wanted:
    def in_full() -> Screen:
        return paging.fit(notices.result_screen(screens, table, seat), "", Context(table, seat).open)

    make = in_full if by_dm else partial(notices.result_mention, table, seat)
    return Wanted(
        key, Draft(FOLDED, make), user=table.players[seat].user if by_dm else None, notifies=True, needed=False
    )
