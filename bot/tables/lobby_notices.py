"""What a lobby has to tell people. Each notice is stored with the table, and becomes one message."""

from bot.store.records import Notice, NoticeKind, Player, TableRecord
from bot.tables import lobby_times
from bot.tables.table import Table

LASTING: tuple[NoticeKind, ...] = ("declined", "removed", "expired", "not-first")
"""These stay true. The others are withdrawn when their moment has passed."""
IN_CHANNEL: tuple[NoticeKind, ...] = ("invited", "role")
"""Their readers have joined nothing, and so get no DM."""
MOST_REPEATS = 3
"""Of one kind to one person, so that joining and leaving cannot be used to pester."""


def tell(table: Table, kind: NoticeKind, reader: Player, about: Player | None = None) -> None:
    notices = table.record.notices
    if reader.user is not None and sum((old.kind, old.user) == (kind, reader.user) for old in notices) < MOST_REPEATS:
        by_dm = reader.by_dm and kind not in IN_CHANNEL
        notices.append(_naming(Notice(kind=kind, user=reader.user, by_dm=by_dm, language=reader.language), about))


def tell_role(table: Table, role: int, sender: Player) -> None:
    table.record.notices.append(_naming(Notice(kind="role", role=role, by_dm=False), sender))


def stands(record: TableRecord, notice: Notice) -> bool:
    return not notice.withdrawn and (record.phase == "lobby" or notice.kind in LASTING)


def update(table: Table, by: int | None) -> None:
    """After any change to a lobby, made `by` a person or by time: who must hear what, and who may begin."""
    record = table.record
    if record.phase != "lobby":
        return
    enough = len(record.players) >= table.game.seats[0] and len(record.people) > 1
    waits_on_host = enough and not record.invitations
    if not waits_on_host:
        record.host_due, record.anyone_begins = None, False
    elif by == record.host or (record.host_due is None and not record.anyone_begins):
        record.host_due, record.anyone_begins = table.now + lobby_times.host_seconds(table), False
    for notice in record.notices:
        notice.withdrawn |= not _is_true(table, notice, enough)
    kind: NoticeKind = "ready" if waits_on_host else "enough"
    told = any(notice.kind == kind and not notice.withdrawn for notice in record.notices)
    if enough and not told and by != record.host and not record.anyone_begins:
        tell(table, kind, next(player for player in record.players if player.user == record.host))


def strike_out(record: TableRecord, user: int) -> None:
    """A notice keeps its place, since that names its message."""
    for notice in record.notices:
        if notice.user == user:
            notice.user, notice.language, notice.withdrawn = None, "", True
        if notice.about == user:
            notice.about, notice.name = None, ""


def _naming(notice: Notice, about: Player | None) -> Notice:
    return notice if about is None else notice.model_copy(update={"about": about.user, "name": about.name})


def _is_true(table: Table, notice: Notice, enough: bool) -> bool:
    record = table.record
    match notice.kind:
        case "invited" | "rematch":
            return notice.user is not None and record.invitation_of(notice.user) is not None
        case "enough" | "ready":
            return enough and notice.user == record.host and bool(record.invitations) == (notice.kind == "enough")
        case "host-silent":
            return record.anyone_begins and notice.user is not None and record.seat_of(notice.user) is not None
        case "role":
            return len(record.players) < table.game.seats[-1]
    return True
