"""Seats that are kept for someone, and the pings that ask people to come."""

from bot.store.records import Invitation, NoticeKind, Player
from bot.tables import lobby, lobby_notices, lobby_times
from bot.tables.table import Table
from rules.game import Refusal
from rules.text import Text


def invite(table: Table, user: int, guest: Player) -> None:
    require_may_invite(table, user)
    record = table.record
    assert guest.user is not None
    if record.seat_of(guest.user) is not None or record.invitation_of(guest.user) is not None:
        raise Refusal("seated", Text("{name} already has a seat.", name=guest.name))
    if guest.user in record.removed:
        raise Refusal("removed", Text("The host removed {name} from this table.", name=guest.name))
    if any(notice.kind == "declined" and notice.about == guest.user for notice in record.notices):
        raise Refusal("declined", Text("{name} has declined already.", name=guest.name))
    lobby.require_room(table)
    keep_seat(table, user, guest, "invited")


def keep_seat(table: Table, user: int, guest: Player, notice: NoticeKind | None) -> None:
    until = table.now + lobby_times.seat_seconds(table)
    table.record.invitations.append(Invitation(guest=guest, until=until))
    if notice is not None:
        lobby_notices.tell(table, notice, guest, about=table.players[table.require_seat(user)])
    lobby_notices.update(table, user)


def decline(table: Table, user: int) -> None:
    lobby.require_lobby(table)
    record = table.record
    if (invitation := record.invitation_of(user)) is None:
        raise Refusal("not-invited", Text("No seat is being kept for you here."))
    record.invitations.remove(invitation)
    host = next(player for player in record.players if player.user == record.host)
    lobby_notices.tell(table, "declined", host, about=invitation.guest)
    lobby_notices.update(table, user)


def drop_lapsed(table: Table) -> None:
    table.record.invitations = [invitation for invitation in table.record.invitations if invitation.until > table.now]
    lobby_notices.update(table, None)


def ping_role(table: Table, user: int, role: int) -> None:
    require_may_invite(table, user)
    if has_pinged_role(table):
        raise Refusal("pinged", Text("This lobby has pinged the role already."))
    lobby.require_room(table)
    lobby_notices.tell_role(table, role, table.players[table.require_seat(user)])
    lobby_notices.update(table, user)


def has_pinged_role(table: Table) -> bool:
    return any(notice.kind == "role" for notice in table.record.notices)


def require_may_invite(table: Table, user: int) -> None:
    lobby.require_lobby(table)
    if table.record.seat_of(user) is None:
        raise Refusal("not-seated", Text("Press Join first: only those who are seated can invite."))
