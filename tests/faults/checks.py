"""What must be true of a table afterwards. Each check yields its findings, which start with a kind."""

from collections import Counter

from bot.store.records import digest
from cogs.common.screens import public
from cogs.common.screens.controls import encode_move
from cogs.common.screens.names import Names
from rules.game import TABLE
from tests.harness import MOVE_CONTROLS


def accepted(action):
    """The hand changed in place. A refusal is a new message instead."""
    return action.kind in ("update", "deferred")


def moves_are_logged_once(party, table, log):
    logged = Counter(entry.operation for entry in log if entry.move)
    entries = {entry.operation: entry for entry in log if entry.move}
    yield from (f"doubled: {entries[operation][1:3]}" for operation, times in logged.items() if times > 1)
    for action, user, move in party.clicks:
        entry = entries.get(digest(action.id))
        if entry is None and accepted(action):
            yield f"lost: {move}"
        elif entry is not None and (entry.seat, encode_move(entry.move)) != (table.record.seat_of(user), move):
            yield f"changed: {move} became {entry[1:3]}"
    taps = {digest(tap) for tap in party.taps}
    for entry in log if table.game.real_time else ():
        if entry.seat != TABLE and table.players[entry.seat].user is not None and entry.operation not in taps:
            yield f"invented: {entry[1:3]}"


def log_replays_to_the_state(table, log):
    game = table.game
    try:
        deal, *moves = (entry for entry in log if entry.move)
        state, events = game.setup(len(table.players), *deal.move)
        for entry in moves:
            events += game.apply(state, entry.seat, entry.move)
    except Exception as error:
        yield f"replay: {error!r}"
        return
    if game.dump(state) != table.record.state or events != [e for entry in (deal, *moves) for e in entry.events]:
        yield "replay: the log gives another game"


def table_ended(table):
    record = table.record
    if record.phase != "closed":
        yield f"stuck: still in phase {record.phase}, sync {table.stored.sync}"
    elif not record.closing and table.game.outcome(table.state) is None:
        yield "stuck: closed with no result and no reason"


async def messages_match(party, table, screens):
    for person in party.people:
        # Without private replies to clicks, which the bot cannot edit later.
        dms = person.dm.messages
        for number, dm in enumerate(dms, 1):
            if any(control.id.startswith(MOVE_CONTROLS) for control in dm.controls):
                yield f"stale: DM {number} of {len(dms)} to {person.name} still offers moves"
    if not party.channel.exists:
        return
    _, screen = public.table_screen(screens, table)
    wanted = screen.content
    shown = [message for message in party.channel.messages if message.reactions or message.controls]
    if not shown or not shown[-1].text.startswith(wanted):
        lines = shown[-1].text.split("\n") if shown else []
        yield f"stale: the table lacks {[line for line in wanted.split(chr(10)) if line not in lines]}"
    elif len(shown) > 1:
        yield f"stale: an earlier message was left behind: {shown[0]}"


def secrets_are_kept(party, table, log):
    names = Names(table.players)
    events = [event for entry in log for event in entry.events]
    for reader, lines in party.read.items():
        seat = reader and table.record.seat_of(reader)
        allowed = {names.say(event.text) for event in events if event.to in (None, seat)}
        forbidden = {names.say(event.text) for event in events} - allowed
        for line in lines:
            if line.removeprefix("🔒 ") in forbidden:
                yield f"leak: seat {seat} read {line!r}"
            elif line.startswith(MOVE_CONTROLS) and line.split(":")[2].partition(".")[0] != str(seat):
                yield f"leak: seat {seat} was shown another seat's hand"
            elif reader is None and "🔒" in line:
                yield f"leak: the channel was shown {line!r}"
