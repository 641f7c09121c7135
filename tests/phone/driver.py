"""Plays whole, sensible games through the real cogs, by the taps that people would make."""

from collections import Counter
from random import Random
from unittest import mock

import pytest
from simcord import ResponseMessage

from rules.catalog import game_type
from rules.computer.tactics import tactics_for
from tests.harness import open_room, text_of
from tests.phone.album import Album
from tests.phone.capture import stored_in
from tests.phone.controls import page_to_try, way_to_make, ways_of

LARGE_TABLE_OPTIONS = {"lam2": {"deck": "combined"}}
THINKING_SECONDS = 2
"""Before each move, so that none is taken for a second tap on the same spot."""
MOST_STEPS = 10_000
MOST_PRESSES = 80


def table_sizes(name):
    game = game_type(name)
    return range(game().seats[0], game(game.options_type(**LARGE_TABLE_OPTIONS.get(name, {}))).seats[-1] + 1)


async def play(game, players, seed, *, pictures=True, computers=0, locale="en-US", **options):
    """A whole game in a room of its own, of which it gives the album. `options` are those of `start`."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        async with open_room(monkeypatch, pictures=pictures) as room:
            room.locale = locale
            driver = Driver(room, room.people(players - computers), seed)
            await driver.begin(game, computers, **options)
            await driver.play()
            return driver.album


def _kind_of_table(table):
    if not table.game.real_time:
        return "table"
    return {"ready": "ready", "verdict": "verdict"}.get(table.state.phase, "round")


class Driver:
    """The first person hosts, and it is their screens that the album keeps."""

    def __init__(self, room, people, seed):
        self.room, self.people = room, people
        self.album = Album(room, people[0])
        self._seed, self._rng = seed, Random(seed)
        self._readied = set()
        self._awaited, self._plans = None, {}

    async def begin(self, game, computers=0, **options):
        room, host = self.room, self.people[0]
        if len(self.people) + computers not in game_type(game)().seats:
            options = LARGE_TABLE_OPTIONS.get(game, {}) | options
        await room.open(game, self.people, computers, **options)
        self.album.keep("lobby", room.table())
        self.album.note_press(host, "channel", room.word("Begin"))
        # The seats and the deal come from the system's randomness.
        with mock.patch("random._urandom", Random(self._seed).randbytes):
            await room.click(host, room.table(), room.word("Begin"))
        self.album.look("channel")

    async def play(self, until=lambda: False):
        """To the end of the game, or until `until()` is true between two moves."""
        for _ in range(MOST_STEPS):
            if until():
                return
            if await self._press_ready():
                continue
            table = await self.room.loaded()
            if table.game.outcome(table.state) is not None:
                await self._finish()
                return
            if table.record.paused:
                # A computer can beat everyone to it so often that the race takes them for absent.
                await self.room.click(self.people[0], self.room.table(), self.room.word("Resume"))
                continue
            self.album.keep(_kind_of_table(table), self.room.table())
            views = {person: table.game.view(table.state, table.require_seat(person.id)) for person in self.people}
            await (self._race(table, views) if table.game.real_time else self._take_turn(table, views))
        raise AssertionError(f"the game did not end; the table says:\n{text_of(self.room.table())}")

    async def _press_ready(self):
        for person in self.people:
            for place, channel in (("channel", self.room.channel), ("dm", person.user.dm_channel)):
                for message in self._latest(channel, person):
                    way = next((way for way in ways_of(message) if way.label == self.room.word("Ready")), None)
                    if way and (person.id, message.id) not in self._readied:
                        self._readied.add((person.id, message.id))
                        self.album.keep("ready", message, person)
                        await self._press(person, place, message, way)
                        return True
        return False

    async def _take_turn(self, table, views):
        self.album.look("dm")
        person = next((person for person in self.people if views[person].moves), None)
        await self.room.skip(THINKING_SECONDS)
        if person is None:
            return
        await self._make(person, tactics_for(table.game).advise(views[person], self._rng), table)
        after = await self.room.loaded()
        if person is self.people[0] and after.require_seat(person.id) not in after.game.actors(after.state):
            self.album.look("dm")
            self.album.look("channel")

    async def _make(self, person, move, table):
        before, tried = table.game.dump(table.state), Counter()
        for presses in range(MOST_PRESSES):
            message = self._turn_message(person)
            way = way_to_make(message, move)
            self.album.keep("turn" if way or not presses else "page", message, person)
            if (way := way or page_to_try(message, move, tried)) is None:
                break
            if way.is_move and presses:
                await self.room.skip(THINKING_SECONDS)
            tried[way.target] += 1
            await self._press(person, "dm", message, way)
            if way.is_move and table.game.dump((await self.room.loaded()).state) != before:
                return
        raise AssertionError(f"no control made {move}; tried {dict(tried)}; the DM says:\n{text_of(message)}")

    def _turn_message(self, person):
        """Not always the newest DM: a warning may have come since."""
        for message in reversed(self._latest(person.user.dm_channel, person)):
            if any(way.is_move or way.opens_page for way in ways_of(message)):
                return message
        raise AssertionError(f"{person.user.name} is to move, but has no DM with a move or a page")

    async def _press(self, person, place, message, way):
        self.album.note_press(person, place, way.label, menu=None if way.value is None else way.custom_id)
        await self.room.move(person, message, (way.custom_id, way.value))

    async def _race(self, table, views):
        """One second of a race. Taps that fall within it arrive back to back, in their order."""
        self.album.look("channel")
        timed = table.game.timed_move(table.state)
        if (awaited := timed and timed.move) != self._awaited:
            self._awaited, self._plans = awaited, {}
        for person in [] if table.game.between_rounds(table.state) else self.people:
            if person not in self._plans:
                plan = tactics_for(table.game).react(views[person], "normal", self._rng)
                self._plans[person] = plan and (self.room.skipped + plan.seconds, plan.move)
        due = [person for person, plan in self._plans.items() if plan and plan[0] <= self.room.skipped]
        for person in sorted(due, key=self._plans.get):
            self._react(person, position=self._plans.pop(person)[1][-1])
        await (self.room.env.settle() if due else self.room.skip(1))

    def _react(self, person, position):
        backend, channel = self.room.env.backend, self.room.channel
        message = [message for message in stored_in(self.room, channel) if message.reactions][-1]
        reaction = message.reactions[position]
        self.album.note_press(person, "channel", reaction.emoji)
        if person.id in reaction.user_ids:
            backend.remove_reaction(channel.id, message.id, reaction.emoji, person.id)
        backend.add_reaction(channel.id, message.id, reaction.emoji, person.id)

    async def _finish(self):
        await self.room.skip(THINKING_SECONDS)
        self.album.keep("result", self.room.table())
        self.album.keep_the_rest(self.room.channel)
        for person in self.people:
            if dms := self._latest(person.user.dm_channel, person):
                self.album.keep("result DM", dms[-1], person)
            self.album.keep_the_rest(person.user.dm_channel, person)
        self.album.look("dm")
        self.album.look("channel")

    def _latest(self, channel, viewer):
        return [ResponseMessage(self.room.env, message) for message in stored_in(self.room, channel, viewer)[-3:]]
