"""Replay: a table's stored events, a turn or a round at a time, with their secrets and the running score."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.clock import DAY
from bot.store.tables import KEEP_DAYS, Stored
from cogs.common.input.answers import Answer
from cogs.common.input.clicks import Action, Click
from cogs.common.screens import long_lists, paging, reader, words
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.names import Names
from cogs.common.screens.safe_text import Markdown
from cogs.common.screens.screen import Button, Choice, Menu, Row, Screen
from cogs.parlour.help import game_named
from cogs.parlour.turns import Turn, turns_of
from rules.game import TABLE, AnyGame, Event, Refusal
from rules.text import WHO, Text, Who

STRIDE = 10
NAME_CELLS = 12
ROOM, LEAST_ROOM = 370, 130
"""In px, for a turn's events and its score together, and for the events however long the score."""


@dataclass(frozen=True, slots=True)
class Replay:
    screens: AnyScreens
    stored: Stored
    turns: Sequence[Turn]
    names: Names
    game: AnyGame

    def screen(self, address: str) -> Screen:
        """The address is a turn's position, a dot, and a page of that turn."""
        with reader.with_cards_of(self.stored.record.setup, self.game):
            return self._screen(address)

    def _screen(self, address: str) -> Screen:
        wanted, wanted_page, *_ = [*paging.page_name(address).split("."), ""]
        at = long_lists.page_number(wanted, self.turns)
        pages = self._pages(at)
        page = long_lists.page_number(wanted_page, pages)
        heading = self._heading(self.turns[at])
        if len(pages) > 1:
            heading = Text("{turn} (page {page} of {pages})", turn=heading, page=page + 1, pages=len(pages))
        screen = Screen(
            (words.say(Text("**Replay: {game}**", game=self.screens.title)), f"**{words.say(heading)}**", *pages[page]),
            foot=(self._score(self.turns[at]), words.small(words.say(self._scope(at)))),
            rows=self._controls(at, page, len(pages)),
        )
        return paging.fit(screen, address, partial(control, "replay-turn", self.stored.id))

    def _pages(self, at: int) -> list[list[str]]:
        room = max(LEAST_ROOM, ROOM - long_lists.height(self._score(self.turns[at])))
        return long_lists.split(map(self._line, self.turns[at].events), room)

    def _line(self, event: Event) -> str:
        if event.to is None:
            return self.names.say(event.text)
        if event.to == TABLE:
            return self.names.say(Text("🔒 {secret} (seen by nobody)", secret=event.text))
        if {named for named in event.text.arguments.values() if isinstance(named, Who)} == {WHO[event.to]}:
            return f"🔒 {self.names.say(event.text)}"
        return self.names.say(Text("🔒 {secret} (seen by {who})", secret=event.text, who=WHO[event.to]))

    def _score(self, turn: Turn) -> str:
        if not turn.scores:
            return ""
        each = (
            Text("{who}:\u00a0**{score}**", who=self.names.short(seat, NAME_CELLS), score=score)
            for seat, score in enumerate(turn.scores)
        )
        scores = Markdown(" · ".join(map(self.names.say, each)))
        return self.names.say(Text("📊 {score} afterwards\n{scores}", score=self.screens.score_name, scores=scores))

    def _heading(self, turn: Turn) -> Text:
        last = max(other.number for other in self.turns if other.game == turn.game)
        if turn.number == 0:
            heading = Text("The start")
        elif self.screens.game.real_time:
            heading = Text("Round {number} of {last}", number=turn.number, last=last)
        else:
            heading = Text("Turn {number} of {last}", number=turn.number, last=last)
        match = self.turns[-1].game > 1 or self.stored.record.phase != "closed"
        return Text("Game {game} · {turn}", game=turn.game, turn=heading) if match else heading

    def _scope(self, at: int) -> Text | str:
        record = self.stored.record
        if record.phase != "closed":
            return Text("🔒 was secret. A game that is still being played is left out.")
        if at:
            return Text("🔒 was secret.") if any(event.to is not None for event in self.turns[at].events) else ""
        return Text("🔒 was secret. Kept until {time}.", time=words.moment(record.changed_at + KEEP_DAYS * DAY, DAY))

    def _controls(self, at: int, page: int, pages: int) -> tuple[Row, ...]:
        last = len(self.turns) - 1
        start, end = (0, 0), (last, len(self._pages(last)) - 1)

        def go(text: Text, name: str, to: tuple[int, int]) -> Button:
            to = max(start, min(end, to))
            # Two buttons may lead to one place, and no two may have one id.
            target = control("replay-turn", self.stored.id, f"{to[0]}.{to[1]}.{name}")
            return Button(words.label(text), target, "primary" if name == "next" else "secondary", to == (at, page))

        back = (at, page - 1) if page or not at else (at - 1, len(self._pages(at - 1)) - 1)
        stops = tuple(Choice(words.label(self._heading(self.turns[to])), f"{to}.0") for to in self._stops())
        return (
            Menu(words.label(Text("Jump to…")), control("replay-turn", self.stored.id), stops),
            (
                go(Text("Start"), "start", start),
                go(Text("−{count}", count=STRIDE), "earlier", (at - STRIDE, 0)),
                go(Text("+{count}", count=STRIDE), "later", (at + STRIDE, 0)),
                go(Text("End"), "end", end),
            ),
            (
                go(Text("Back"), "back", back),
                go(Text("Next"), "next", (at, page + 1) if page + 1 < pages else (at + 1, 0)),
            ),
        )

    def _stops(self) -> list[int]:
        """The start of each game, and as many evenly spaced turns as the menu then has room for."""
        turns = self.turns
        starts = [at for at, turn in enumerate(turns) if at == 0 or turn.game != turns[at - 1].game]
        room = paging.MENU_CHOICES - len(starts)
        return sorted({*starts, *((len(turns) - 1) * part // room for part in range(1, room + 1))})


async def _load(click: Click) -> Replay:
    store = click.bot.store.tables
    stored = await store.load(click.table_id)
    if stored is None:
        raise Refusal("no-table", Text("That replay is gone. Replays are kept for {days} days.", days=KEEP_DAYS))
    record = stored.record
    if stored.id.guild != click.interaction.guild_id and record.seat_of(click.user) is None:
        raise Refusal("not-seated", Text("Outside its server, only a table's players can replay it."))
    turns = turns_of(await store.log(stored.id), closed=record.phase == "closed")
    if not turns:
        raise Refusal("running", Text("There is nothing to replay until a game is over."))
    screens, names = game_named(click.games, record.setup.game), Names(record.players, stored.sync.nameless)
    return Replay(screens, stored, turns, names, await click.bot.tables.games.of(stored.id.guild, record))


async def _open(click: Click) -> Answer:
    """In a message of its own, so that a result stays as it is."""
    return Answer((await _load(click)).screen(""))


async def _turn_to(click: Click) -> Answer:
    return Answer((await _load(click)).screen(click.value or click.control.argument), in_place=True)


async def _turn_of_move(click: Click) -> Answer:
    """The controls of version 1.0 count moves."""
    replay, wanted = await _load(click), click.value or click.control.argument.partition(".")[0]
    move = int(wanted) if wanted.isdecimal() else 0
    at = max((at for at, turn in enumerate(replay.turns) if turn.first_move <= move), default=0)
    return Answer(replay.screen(str(at)), in_place=True)


ACTIONS: dict[str, Action] = {"replay": _open, "replay-turn": _turn_to, "replay-at": _turn_of_move}
