"""What must be true of a table afterwards. Each check yields its findings, which start with a kind."""

from collections import Counter
from functools import partial

from bot.store.log import UNDO, without_undone
from bot.store.records import digest
from cogs.common.screens import notices, public
from cogs.common.screens.controls import encode_move
from cogs.common.screens.names import Names
from cogs.lam2 import pictures as lam2
from cogs.terrors import pictures as terrors
from rules.game import TABLE
from rules.lam2.text.addressed import addressed as in_lam2
from rules.terrors.text.addressed import addressed as in_terrors
from tests.faults.reading import MOVES, is_mention, is_result, is_table, table_of

OFFERS = (*MOVES, "back:", "resume:", "pause:", "claim:", "wait:", "play-on:", "begin:", "join:")
"""Controls that are wrong once the game is over."""
PICTURES = {
    "lam2": (partial(lam2.table_picture, to_move=None), partial(lam2.hand_picture, forecasts={})),
    "terrors": (terrors.table_picture, terrors.hand_picture),
}
EVERYBODY, NOBODY = None, 0


def moves_are_logged_once(party, table, log, accepted, rolled_back):
    """`rolled_back` holds the operations that Redis had stored, and then lost to an older copy."""
    logged = Counter(entry.operation for entry in log if entry.move)
    entries = {entry.operation: entry for entry in log if entry.move}
    yield from (f"doubled: {entries[operation][1:3]}" for operation, times in logged.items() if times > 1)
    for action, user, move in party.clicks:
        entry = entries.get(digest(action.id))
        if entry is None and accepted(action) and digest(action.id) not in rolled_back:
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
        deal, *moves = (entry for entry in without_undone(log) if entry.move)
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


def dms_match(party, table, screens):
    for person in party.people:
        dms = party.dms_of(person)
        for number, dm in enumerate(dms, 1):
            # Details is dated, and stays open for as long as its reader likes.
            wrong = MOVES if dm.button("How to play") else OFFERS
            if offers := [control.label for control in dm.controls if control.id.startswith(wrong)]:
                yield f"stale: DM {number} of {len(dms)} to {person.name} still offers {offers} ({dm.id})"
        # A rollback may have undone someone's Join, just as the host pressed Begin.
        if table.record.state is None or (seat := table.record.seat_of(person.id)) is None:
            continue
        result = notices.result_screen(screens, table, seat).lines[0]
        told = [dm for dm in dms if dm.text.partition("\n")[0] == result]
        told += [one for one in party.channel.messages if one.text == notices.result_mention(table, seat).content]
        if not told and party.channel.exists and not any(result in line for line in party.read[person.id]):
            yield f"untold: {person.name} got no result"
        for dm in dms:
            if is_result(dm) and dm not in told:
                yield f"stale: {person.name} has another result ({dm.id})"


def channel_matches(party, table, screens):
    _, screen = public.table_screen(screens, table)
    since = min(message.id for _, _, message in party.history if table_of(message) == table.stored.id)
    messages = [message for message in party.channel.messages if message.id >= since]
    shown = list(filter(is_table, messages))
    if not shown or shown[-1].text.split() != screen.content.split():
        lines = shown[-1].text.split("\n") if shown else []
        yield f"stale: the table lacks {[line for line in screen.content.split(chr(10)) if line not in lines]}"
    elif [file.name for file in shown[-1].files] != [screen.picture_name] * bool(screen.picture):
        yield "stale: the table has another picture"
    results = {notices.result_mention(table, seat).content for seat in table.record.people}
    for message in messages:
        old_call = is_mention(message) and message.text not in results
        if (message.controls or old_call or is_table(message)) and message not in shown[-1:]:
            yield f"stale: an earlier message was left behind: {message}"


def secrets_are_kept(party, game, branches):
    """`branches` are the game as it stands, and each that a rollback ended."""
    secrets = {
        (kind, words, EVERYBODY if to is None else NOBODY if to == TABLE else branch.players[to].user or NOBODY)
        for branch in branches
        for kind, words, to in (*_sayings(branch), *_pictures(game, branch))
    }
    for reader, seen in party.read.items():
        allowed = "\n".join(words for _, words, to in secrets if to in (EVERYBODY, reader))
        read = "\n".join(seen)
        for kind, words in {(kind, words) for kind, words, to in secrets if to not in (EVERYBODY, reader)}:
            if words in read and words not in allowed:
                yield f"leak: {kind} was shown to {reader or 'the channel'}: {words!r}"
        seats = {str(seat) for one in branches for seat, player in enumerate(one.players) if player.user == reader}
        for line in seen:
            if line.startswith(MOVES) and (reader is None or line.split(":")[2].partition(".")[0] not in seats):
                yield f"leak: {reader or 'the channel'} was shown another seat's controls"
            elif reader is None and "🔒" in line:
                yield f"leak: the channel was shown {line!r}"


def _sayings(branch):
    """Each event, in every form that a message, a label or a picture could give it."""
    names = Names(branch.players)
    for entry in branch.log:
        # What the host itself notes is no secret, though it may be kept out of the news.
        for event in entry.events if entry.move not in ((), UNDO) else ():
            seats = (None, *range(len(branch.players)))
            for text in {addressed(event.text, seat) for addressed in (in_lam2, in_terrors) for seat in seats}:
                yield "an event", names.say(text), event.to
                yield "an event", names.label(text), event.to


def _pictures(game, branch):
    """The alt text of the table's picture and of each seat's, at every state that the game went through."""
    names, states = Names(branch.players).plain, []
    for entry in (entry for entry in branch.log if entry.move and game.name in PICTURES):
        try:
            if entry.move == UNDO:
                states.pop()
                continue
            if states:
                game.apply(state := game.load(states[-1]), entry.seat, entry.move)
            else:
                state, _ = game.setup(len(names), *entry.move)
        except Exception:
            return  # The replay's check reports it.
        states.append(game.dump(state))
        of_table, of_hand = PICTURES[game.name]
        for seat in (None, *range(len(names))) if game.outcome(state) is None else ():
            yield "a hand's alt text", (of_table if seat is None else of_hand)(game.view(state, seat), names).alt, seat
