"""The private pages that come before a game: the host's options, inviting, a challenge, and where else to sit."""

from collections.abc import Callable, Iterable, Sequence

from bot.clock import DAY, HOUR, MINUTE
from bot.store.messages import TABLE_SLOT
from bot.store.records import Setup
from bot.tables import invitations, lobby, lobby_times
from bot.tables.table import Table
from cogs.common.screens import words
from cogs.common.screens.controls import address, control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.lobby import names_in, timer_words
from cogs.common.screens.safe_text import Markdown
from cogs.common.screens.screen import Button, Choice, MemberMenu, Menu, Row, Screen
from cogs.common.screens.words import label, say, small
from rules.game import AnyGame
from rules.text import Duration, Text

TIMERS = (30, 90, 3 * MINUTE, 10 * MINUTE, HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY, 0)


def option_menus(
    screens: AnyScreens, game: AnyGame, setup: Setup, timers: Sequence[int], control_for: Callable[[str, str], str]
) -> tuple[Row, ...]:
    """Each shows its present value."""
    rows = [
        Menu(
            label(choices[getattr(game.options, name)]),
            control_for("option", name),
            tuple(Choice(label(text), str(value)) for value, text in choices.items()),
        )
        for name, choices in screens.lobby.options(game)
    ]
    if not game.real_time:
        times = tuple(Choice(label(timer_words(game, seconds)), str(seconds)) for seconds in timers)
        rows.append(Menu(label(timer_words(game, setup.timer)), control_for("timer", ""), times))
    return tuple(rows)


def options_screen(screens: AnyScreens, table: Table) -> Screen:
    record, table_id = table.record, table.stored.id
    rows = list(
        option_menus(screens, table.game, record.setup, TIMERS, lambda action, name: control(action, table_id, name))
    )
    removable = tuple(
        Choice(name, lobby.handle(player), label(_removal(table, player.user)))
        for name, player in zip(names_in(table).plain, lobby.everyone(table), strict=True)
        if player.user != record.host
    )
    if removable:
        rows.append(Menu(label(Text("Remove a player…")), control("remove", table_id), removable))
    return Screen((say(Text("**Options.** A change shows on the lobby at once.")),), rows=tuple(rows))


def invite_screen(table: Table, role_name: str | None, outcomes: Iterable[Text] = ()) -> Screen:
    table_id, free, lines = table.stored.id, lobby.free_seats(table), tuple(map(say, outcomes))
    if free <= 0:
        return Screen((*lines, small(say(Text("Every seat is now taken or kept.")))))
    kept = Duration(round(lobby_times.seat_seconds(table) / MINUTE) * MINUTE)
    how = Text("I ping whom you choose, and keep their seat for {time}.", time=kept)
    rows: list[Row] = [MemberMenu(label(Text("Invite a member…")), control("invite", table_id), free)]
    if role_name is not None and not invitations.has_pinged_role(table):
        ping = Text("Ping @{role}", role=role_name) if len(role_name) <= 30 else Text("Ping the server's players")
        rows.append((Button(label(ping), control("ping-role", table_id)),))
    return Screen((*lines, say(how)), rows=tuple(rows))


def challenge_screen(games: Iterable[AnyScreens], user: int) -> Screen:
    return Screen(
        (
            say(
                Text(
                    "Challenge {who} to which game? I open a table, ping them and keep their seat.",
                    who=words.mention(user),
                )
            ),
        ),
        rows=tuple((Button(game.title, control("challenge", None, f"{game.game.name}.{user}")),) for game in games),
    )


def no_room_screen(table: Table, why: str) -> Screen:
    second = Button(label(Text("Sit at a second table")), control("second", table.stored.id), "primary")
    return Screen((why, say(Text("You can sit at a second table, with the same options."))), rows=((second,),))


def taken_screen(table: Table, draft: str) -> Screen:
    thread = Button(label(Text("Open mine in a thread")), control("thread", None, draft))
    text = Text("There is already [a table here]({link}).", link=link_to(table))
    return Screen((say(text),), rows=((go_to(table), thread),))


def pointing_to(table: Table, *lines: Text) -> Screen:
    return Screen(tuple(map(say, lines)), rows=((go_to(table),),))


def go_to(table: Table) -> Button:
    return Button(label(Text("Go to it")), link_to(table), "link")


def link_to(table: Table) -> Markdown:
    posted = table.stored.posted.get(TABLE_SLOT)
    return Markdown(address(table.stored.id, posted.message if posted else None))


def _removal(table: Table, user: int | None) -> Text:
    if user is None:
        return Text("Computer")
    return Text("Frees the seat that is kept") if table.record.invitation_of(user) else Text("Cannot rejoin this table")
