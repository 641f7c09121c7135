"""The messages in which a lobby tells one person, or a role, something."""

from bot.store.records import Notice, Player
from bot.tables.table import Table
from cogs.common.screens import buttons, words
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.names import Names
from cogs.common.screens.safe_text import Markdown
from cogs.common.screens.screen import Button, Screen
from cogs.common.screens.words import label, say, small
from rules.text import Text


def notice_screen(screens: AnyScreens, table: Table, notice: Notice, in_dm: bool) -> Screen:
    table_id, text = table.stored.id, say(_text(screens, table, notice))
    invitation = table.record.invitation_of(notice.user or 0) if notice.kind in ("invited", "rematch") else None
    foot: tuple[str, ...] = ()
    if invitation is not None:
        until = words.moment(invitation.until // 60 * 60, max(invitation.until - table.record.changed_at, 3600))
        foot = (small(say(Text("Your seat is kept until {time}.", time=until))),)
    row = _buttons(table, notice)
    if in_dm:
        return Screen((text, small(words.channel(table_id.channel))), foot, ((*row, buttons.table_link(table_id)),))
    rows = (row,) if row else ()
    if notice.role is not None:
        return Screen((f"<@&{notice.role}> · {text}",), foot, rows, pinged_roles=(notice.role,))
    assert notice.user is not None
    return Screen((f"{words.mention(notice.user)} · {text}",), foot, rows, pings=(notice.user,))


def _text(screens: AnyScreens, table: Table, notice: Notice) -> Text:
    game, who = screens.title, _about(table, notice)
    match notice.kind:
        case "invited":
            return Text("{who} invites you to play {game}.", who=who, game=game)
        case "rematch":
            return Text("{who} wants a rematch of {game}.", who=who, game=game)
        case "role":
            return Text("{who} is looking for players for {game}.", who=who, game=game)
        case "enough":
            return Text("Your lobby of {game} can begin, though not all who were invited have answered.", game=game)
        case "ready":
            return Text("Your lobby of {game} can begin.", game=game)
        case "host-silent":
            return Text("Your host has not begun {game}, so now you can.", game=game)
        case "declined":
            return Text("{who} declined a seat at your table of {game}.", who=who, game=game)
        case "removed":
            return Text("The host removed you from a lobby of {game}.", game=game)
        case "expired":
            return Text("Your lobby of {game} closed, since nobody began the game.", game=game)
        case "not-first":
            return Text("The player named to go first in {game} had no seat, so chance chose who starts.", game=game)


def _about(table: Table, notice: Notice) -> Markdown:
    if notice.about is None or table.stored.sync.nameless:
        return say(Text("Someone"))
    return Names([Player(user=notice.about, name=notice.name)]).bold[0]


def _buttons(table: Table, notice: Notice) -> tuple[Button, ...]:
    table_id = table.stored.id
    join = Button(label(Text("Join")), control("join", table_id), "primary")
    match notice.kind:
        case "invited" | "rematch":
            return join, Button(label(Text("Decline")), control("decline", table_id))
        case "role":
            return (join,)
        case "enough" | "ready" | "host-silent":
            return (Button(label(Text("Begin")), control("begin", table_id), "success"),)
        case "expired":
            return (Button(label(Text("Open a new table")), control("rematch", table_id)),)
    return ()
