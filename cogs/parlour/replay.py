"""Replay: a table's stored events, move by move, with their secrets. It needs no rules, so it outlives a fix."""

from collections.abc import Sequence

from bot.clock import DAY
from bot.store.log import Entry
from bot.store.records import TableId
from bot.store.tables import KEEP_DAYS, Stored
from cogs.common.input.answers import Answer
from cogs.common.input.clicks import Action, Click
from cogs.common.screens import legacy, safe_text
from cogs.common.screens.controls import control
from cogs.common.screens.names import Names
from cogs.common.screens.paging import MENU_CHOICES
from cogs.common.screens.safe_text import listing
from cogs.common.screens.screen import Button, Choice, Menu, Row, Screen
from rules.game import GAME_OVER, TABLE, Event, Refusal
from rules.text import Text

STRIDE = 10
EARLIER_LINES = 4
MOST_EVENTS = 12
"""A move with more than this takes several steps, so that nothing is cut off."""

Step = list[Event]


def steps_of(log: Sequence[Entry], closed: bool) -> list[Step]:
    """While the table is open, only its finished games. The move that ends a game of a match also deals the next."""
    steps: list[Step] = []
    finished = 0
    for entry in log:
        for position, event in enumerate(entry.events):
            if position == 0 or finished == len(steps) or len(steps[-1]) == MOST_EVENTS:
                steps.append([])
            steps[-1].append(event)
            if event.kind == GAME_OVER:
                finished = len(steps)
    return steps if closed else steps[:finished]


def replay_screen(title: str, stored: Stored, steps: Sequence[Step], at: int) -> Screen:
    record = stored.record
    names = Names(record.players, stored.sync.nameless)
    if record.phase == "closed":
        scope = f"This replay is deleted {safe_text.countdown(record.changed_at + KEEP_DAYS * DAY)}."
    else:
        scope = "The match goes on, so only its finished games are here."
    earlier = [event for step in steps[max(0, at - EARLIER_LINES) : at] for event in step][-EARLIER_LINES:]
    return legacy.Screen(
        title=f"Replay: {title}",
        body=f"{listing(names.bold)}\n-# 🔒 marks what was secret. {scope}",
        sections=(
            ("Just before", "\n".join(_line(event, names) for event in earlier)),
            (f"Move {at + 1} of {len(steps)}", "\n".join(_line(event, names) for event in steps[at])),
        ),
        rows=_controls(stored.id, steps, at, names),
    )


def _line(event: Event, names: Names) -> str:
    if event.to is None:
        return names.say(event.text)
    witness = "nobody" if event.to == TABLE else safe_text.escape(names.plain[event.to])
    return f"🔒 {names.say(event.text)} (seen by {witness})"


def _controls(table_id: TableId, steps: Sequence[Step], at: int, names: Names) -> tuple[Row, ...]:
    last = len(steps) - 1

    def go(label: str, name: str, to: int) -> Button:
        to = max(0, min(last, to))
        # Two buttons may lead to one move, and no two may have one id.
        target = control("replay-at", table_id, f"{to}.{name}")
        return Button(label, target, "primary" if name == "next" else "secondary", disabled=to == at)

    stops = tuple(Choice(f"Move {to + 1}", str(to), names.label(steps[to][0].text)) for to in _stops(steps))
    return (
        (go("Back", "back", at - 1), go("Next", "next", at + 1)),
        (
            go("Start", "start", 0),
            go(f"−{STRIDE}", "earlier", at - STRIDE),
            go(f"+{STRIDE}", "later", at + STRIDE),
            go("End", "end", last),
        ),
        Menu("Jump to…", control("replay-at", table_id), stops),
    )


def _stops(steps: Sequence[Step]) -> list[int]:
    """The start of each game, and as many evenly spaced moves as the menu then has room for."""
    starts = [0, *(at + 1 for at, step in enumerate(steps[:-1]) if step[-1].kind == GAME_OVER)][: MENU_CHOICES // 2]
    room = MENU_CHOICES - len(starts)
    return sorted({*starts, *((len(steps) - 1) * part // room for part in range(1, room + 1))})


async def _replay(click: Click) -> Answer:
    store = click.bot.store.tables
    stored = await store.load(click.table_id)
    if stored is None or stored.id.guild != click.interaction.guild_id:
        raise Refusal("no-table", Text("That replay is gone. Replays are kept for {days} days.", days=KEEP_DAYS))
    steps = steps_of(await store.log(stored.id), closed=stored.record.phase == "closed")
    if not steps:
        raise Refusal("running", Text("There is nothing to replay until a game is over."))
    wanted = click.value or click.control.argument.partition(".")[0]
    at = min(int(wanted), len(steps) - 1) if wanted.isdecimal() else 0
    game = stored.record.setup.game
    title = click.games[game].title if game in click.games else game
    return Answer(replay_screen(title, stored, steps, at), in_place=click.in_private)


ACTIONS: dict[str, Action] = {"replay": _replay, "replay-at": _replay}
