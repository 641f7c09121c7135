"""Friends at one table. They act only on what Discord shows them, and remember what they saw."""

import asyncio
import re
import time
from collections import defaultdict
from contextlib import suppress

from bot.sandbox import RefusedError, UnansweredError
from cogs.sherlock.symbols import REACTIONS
from tests.cogs.sherlock.reading import answers_in_payload, is_round
from tests.harness import MOVE_CONTROLS

NAMES = ("Ada", "Bram", "Cora", "Dorian")
CLICK_AGAIN = 2
"""Seconds after which someone tries a screen again that did not change."""


class Party:
    def __init__(self, sandbox, server, number, game, rng):
        self._sandbox, self.server, self.game, self._rng = sandbox, server, game, rng
        self.channel = server.add_channel(f"table-{number}")
        self.in_thread = rng.random() < 0.3
        if self.in_thread:
            self.channel = self.channel.add_thread("table")
        seats = 2 if game == "terrors" else rng.randint(2, 4)
        self.computers = int(rng.random() < 0.3)
        self.people = [server.add_user(name) for name in NAMES[: seats - self.computers]]
        self.table_id = None
        self.record = None
        self.over = False
        self.clicks = []
        """(action, user id, the move as its control named it)"""
        self.taps = set()
        self.read = defaultdict(set)
        """Every line and control id that was ever shown, by reader. None is everybody."""
        self._readers = {person.dm.id: person.id for person in self.people}
        self._hands = {}
        self._mentions = {}
        self._tried = {}
        self._changed = asyncio.Event()

    @property
    def places(self):
        return [self.channel.id, *self._readers]

    @property
    def playing(self):
        return self.record is not None and not self.record.button("Join") and not self.over

    def see(self, message):
        reader = message.only_for or self._readers.get(message.channel_id)
        self.read[reader].update(message.text.split("\n"), (control.id for control in message.controls))
        if reader is not None:
            if message.controls:
                self._hands[reader] = message
        elif not message.content.startswith("<@"):
            self.record = message if self.record is None or message.id >= self.record.id else self.record
        elif message.pings:
            self._mentions[message.pings[0]] = message
        self._changed.set()

    async def play(self):
        while not self.over:
            self._changed.clear()
            with suppress(RefusedError, UnansweredError):
                await (
                    self._gather() if not self.playing else self._race() if self.game == "sherlock" else self._turn()
                )
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), CLICK_AGAIN)

    def _is_new(self, *what):
        """Whether to act on this screen: not again until it has had time to change."""
        if time.monotonic() - self._tried.get(what, -CLICK_AGAIN) < CLICK_AGAIN:
            return False
        self._tried[what] = time.monotonic()
        return True

    async def _gather(self):
        host, lobby = self.people[0], self.record
        if lobby is None:
            options = {
                "lam2": {"timer": "20"},
                "sherlock": {"pace": 1, "variant": "accusing-alibis" if self._rng.random() < 0.2 else "classic"},
                "terrors": {"timer": "20", "havens": self._rng.random() < 0.5},
            }
            if self._is_new("start"):
                await host.slash(self.channel, f"{self.game} start", **options[self.game])
        elif self._is_new(lobby.text):
            late = next((person for person in self.people if f"**{person.name}**" not in lobby.text), None)
            wanted = "Join" if late else "Add computer" if lobby.text.count("🤖") < self.computers else "Begin"
            await (late or host).click(lobby, wanted)

    async def _race(self):
        message = self._sandbox.refresh(self.record)
        if message is None or not self._is_new(message.id, message.text):
            return
        if message.button("Resume"):
            await self.people[0].click(message, "Resume")
        for person in self.people if message.button("Ready") else ():
            action = person.click(message, "Ready")
            self.taps.add(action.id)
            await action
        if not is_round(message.text):
            return
        right = answers_in_payload(message.payload)
        # One player is much the quickest, so that games are short.
        for person in sorted(self.people, key=lambda person: (person is self.people[0]) * -0.7 + self._rng.random()):
            for emoji in [self._rng.choice(REACTIONS)] if self._rng.random() < 0.03 else right[:2]:
                self.taps.add((message.id, person.id, emoji.replace("\ufe0f", "")))
                person.react(message, emoji)

    async def _turn(self):
        for person in self.people:
            mention = self._mentions.get(person.id)
            if mention and self._sandbox.refresh(mention) and not self._options(person) and self._is_new(mention.id):
                await person.click(mention, "My hand")
            hand = self._hands.get(person.id)
            if hand is None or not self._is_new(hand.id, hand.text, *(control.id for control in hand.controls)):
                continue
            if hand.button("I'm back"):
                await person.click(hand, "I'm back")
            elif options := self._options(person):
                await self._move(person, hand, *self._choose(options))

    def _options(self, person):
        hand = self._hands.get(person.id)
        return [
            (control, value)
            for control in (hand.controls if hand else ())
            if control.id.startswith(MOVE_CONTROLS) or control.label == "End turn"
            for value in control.options or [None]
        ]

    def _choose(self, options):
        """At random, but playing the whole hand first, so that a duel gets somewhere."""
        return next((option for option in options if option[0].label == "Play all"), self._rng.choice(options))

    async def _move(self, person, hand, control, value):
        move = value or control.id.rpartition(":")[2]
        # A nervous thumb now and then taps twice.
        for _ in range(1 + (self._rng.random() < 0.03)):
            action = person.click(hand, control) if value is None else person.select(hand, value, menu=control)
            if control.id.startswith(MOVE_CONTROLS) and re.match(r"[a-z]", move):
                self.clicks.append((action, person.id, move))
        await action
