"""Which messages a table should have, and what each should show."""

from functools import partial

from bot.store.messages import TABLE_SLOT, Content, Leftover, Showing
from bot.tables.table import Table
from cogs.common.screens import private, public
from cogs.common.screens.context import Context
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.screen import Screen
from cogs.common.sync.plan import Draft, Wanted
from rules.game import Seat

MENTION = Content(Showing.SCREEN, "mention")


def slots(table: Table) -> list[str]:
    """In the order in which they matter: those who must act, the table, and everyone else."""
    if table.record.state is None or table.game.real_time:
        return [TABLE_SLOT]
    people, actors = [seat for seat, player in enumerate(table.players) if player.user is not None], table.actors
    called = [str(seat) for seat in people if seat in actors]
    return [*called, TABLE_SLOT, *(str(seat) for seat in people if seat not in actors)]


def wanted_in(slot: str, screens: AnyScreens, table: Table) -> Wanted:
    if slot == TABLE_SLOT:
        return _table(screens, table)
    posted = table.stored.posted.get(slot)
    return (_mention if posted is not None and posted.fallback else _dm)(screens, table, int(slot))


def exactly(screen: Screen) -> Draft:
    return Draft(Content(Showing.SCREEN, screen.digest), lambda: screen)


def browsing(table: Table) -> Content:
    return Content(Showing.BROWSING, str(table.stored.version))


def folded(screens: AnyScreens, table: Table, seat: Seat) -> Draft:
    detail = "over" if table.record.phase == "closed" else "away" if table.players[seat].away else ""
    return Draft(Content(Showing.FOLDED, detail), partial(private.folded_screen, screens, table, seat))


def _table(screens: AnyScreens, table: Table) -> Wanted:
    key, screen = public.table_screen(screens, table)

    def shrunk(leftover: Leftover) -> Draft | None:
        if leftover.key == key or table.record.state is None:
            return None
        summary = screens.summary(Context(table), leftover.key)
        return None if summary is None else exactly(Screen(content=summary))

    return Wanted(
        key,
        exactly(screen),
        shrunk,
        notifies=bool(screen.pings) or TABLE_SLOT not in table.stored.posted,
        renewed=not screen.reactions,
        reactions=screen.reactions,
    )


def _dm(screens: AnyScreens, table: Table, seat: Seat) -> Wanted:
    player, called, resting = table.players[seat], table.is_called(seat), folded(screens, table, seat)
    live = called and player.in_dm
    dealing = not called and not player.notices and table.record.phase == "playing"
    return Wanted(
        str(player.notices),
        exactly(private.hand_screen(screens, table, seat)) if live else resting,
        lambda leftover: resting,
        first=resting._replace(make=partial(private.dealt_screen, screens, table, seat)) if dealing else None,
        also_right=browsing(table) if called else None,
        notifies=called or dealing,
        needed=live,
    )


def _mention(screens: AnyScreens, table: Table, seat: Seat) -> Wanted:
    """A mention stays only for as long as it is news."""
    notices = table.players[seat].notices
    news = table.record.phase == "playing" and (table.is_called(seat) or not notices)
    return Wanted(
        str(notices),
        Draft(MENTION, partial(private.mention_screen, table, seat)),
        lambda leftover: None if leftover.channel == table.stored.id.channel else folded(screens, table, seat),
        notifies=news,
        needed=False,
        withdrawn=not news,
    )
