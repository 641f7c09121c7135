"""Friends at one table. They act only on what Discord shows them, and remember what they saw."""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress

from bot.sandbox import RefusedError, UnansweredError
from cogs.common.screens.controls import Control
from cogs.common.screens.paging import PAGE_PREFIX
from cogs.sherlock.symbols import REACTIONS
from tests.cogs.sherlock.reading import answers_in_payload, is_round
from tests.faults.reading import MOVES, is_mention, is_table, table_of, words_in

NAMES = ("Ada", "Bram", "Cora", "Dorian")
CLICK_AGAIN = 2
"""Seconds after which someone tries a screen again that did not change."""
ANSWERS_TO_ABSENCE = ("Claim the win", "Wait", "Wait", "Play on")
WEIGHTS = {"Play all": 30, "End turn": 1, "Continue": 1, "Undo": 0.4, "Back": 0.3, "Details": 0.04}


class Party:
    @classmethod
    def of_friends(cls, sandbox, server, number, game, rng):
        channel = server.add_channel(f"table-{number}")
        if rng.random() < 0.3:
            channel = channel.add_thread("table")
        seats = 2 if game == "terrors" else rng.randint(2, 4)
        computers = int(rng.random() < 0.3)
        people = [server.add_user(name) for name in NAMES[: seats - computers]]
        return cls(sandbox, channel, people, game, rng, computers=computers)

    def __init__(self, sandbox, channel, people, game, rng, club=None, computers=0):
        self._sandbox, self.channel, self.people, self.game, self._rng = sandbox, channel, people, game, rng
        self.club, self.computers = club, computers
        self.in_thread = channel.parent_id is not None
        self.table_id = None
        self.forgotten = club.forgotten if club else set()
        """Tables of theirs that a rollback took away altogether."""
        self.over = False
        self.thinking = 0
        """Seconds before each click at a card game."""
        self.deleted = set()
        """Messages that somebody other than the bot deleted."""
        self.clicks = []
        """(action, user id, the move as its control named it)"""
        self.taps = set()
        self.read = defaultdict(set)
        """All that was ever shown, by reader. None is everybody."""
        self.history = []
        self._readers = {person.dm.id: person.id for person in self.people}
        self._tables = {}
        self._private = defaultdict(dict)
        self._mentions = {}
        self._tried = {}
        self._changed = asyncio.Event()
        self._steps = 0
        self._pause_at = rng.randint(2, 12) if rng.random() < 0.4 else None
        self._absence_at = rng.randint(2, 12) if rng.random() < 0.12 and game != "sherlock" else None
        self._absent_until = 0

    @property
    def places(self):
        return [self.channel.id, *self._readers]

    @property
    def record(self):
        """The table's newest message."""
        while self._tables and not self._stands(self._tables[max(self._tables)]):
            del self._tables[max(self._tables)]
        return self._tables[max(self._tables)] if self._tables else None

    @property
    def playing(self):
        return not self.over and (record := self.record) is not None and not record.button("Join")

    def see(self, message):
        reader = message.only_for or self._readers.get(message.channel_id)
        self.read[reader].update(words_in(message))
        self.history.append((time.time(), reader, message))
        if (table_id := table_of(message)) in self.forgotten:
            return
        if reader is not None:
            self._see_private(self._private[reader], message)
        elif is_table(message):
            self._tables[message.id], self.table_id = message, table_id or self.table_id
        elif is_mention(message):
            self._tables.pop(message.id, None)
            for person in self.people:
                if f"<@{person.id}>" in message.text and message.id >= self._mentions.get(person.id, message).id:
                    self._mentions[person.id] = message
        else:
            self._tables.pop(message.id, None)
        if message.button("Resume"):
            self._pause_at = None
        self._changed.set()

    def _see_private(self, kept, message):
        """A private reply is never brought up to date, so it is of use only until something newer comes."""
        if message.loading or (message.only_for and not message.controls):
            return
        if message.id > max(kept, default=0):
            for id in [id for id, other in kept.items() if other.only_for or id in (*self.deleted, *sorted(kept)[:-4])]:
                del kept[id]
        kept[message.id] = message

    def start_again(self):
        self.forgotten.add(self.table_id)
        # A tournament opens a new table by itself.
        self.table_id, self.over = None, self.club is not None
        for seen in (self._tables, self._private, self._mentions):
            seen.clear()

    def hurry(self):
        """Nobody walks away or pauses any more."""
        self._pause_at, self._absence_at, self._absent_until = None, None, 0

    def dms_of(self, person):
        """Those of this table, without private replies to clicks, which the bot cannot edit later."""
        seen = {message.id for _, _, message in self.history}
        return [dm for dm in person.dm.messages if dm.id in seen and table_of(dm) not in self.forgotten]

    def is_calling(self, user, decision):
        """Whether this person has before them a way to the move that their table waits for."""
        mention = self._mentions.get(user)
        if mention and mention.controls and (self._stands(mention) or mention.id in self.deleted):
            return True
        return any(
            message.button("Back")
            or message.button("Continue")
            or any(Control.parse(one.id).argument.partition(":")[0] == decision for one in message.controls)
            for message in self._private[user].values()
            if self._stands(message) or message.id in self.deleted
        )

    async def play(self):
        while not self.over:
            self._changed.clear()
            with suppress(RefusedError, UnansweredError):
                await self._act()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), CLICK_AGAIN)

    async def _act(self):
        if self.table_id is None or ((record := self.record) is not None and record.button("Join")):
            await self._gather()
            return
        if self.game == "sherlock" and record is not None:
            await self._race(record)
        elif record and record.button("Resume") and self._is_new(record.id, "Resume", again=10 * CLICK_AGAIN):
            # Someone whose DMs are closed has no other way back, once their private reply has failed them.
            await self._resume(self.people[0], record)
        if self._absence_at is not None and self._steps >= self._absence_at:
            self._absence_at, self._absent_until = None, time.monotonic() + self._rng.uniform(30, 80)
        for person in self.people[: -1 if time.monotonic() < self._absent_until else None]:
            await self._look_at_messages(person)

    def _stands(self, message):
        return self._sandbox.refresh(message) is not None

    def _is_new(self, *what, again=CLICK_AGAIN):
        """Whether to act on this screen: not again until it has had time to change."""
        if time.monotonic() - self._tried.get(what, -again) < again:
            return False
        self._tried[what] = time.monotonic()
        return True

    @property
    def _wants_pause(self):
        return self._pause_at is not None and self._steps >= self._pause_at

    async def _gather(self):
        host, lobby = self.people[0], self.record
        if lobby is None:
            options = {
                "lam2": {"timer": "20"},
                "sherlock": {"pace": 1, "variant": "accusing-alibis" if self._rng.random() < 0.2 else "classic"},
                "terrors": {"timer": "20", "havens": self._rng.random() < 0.5},
            }
            if self._is_new("start", again=3 * CLICK_AGAIN):
                await host.slash(self.channel, f"{self.game} start", **options[self.game])
        elif self._is_new(lobby.text):
            late = next((person for person in self.people if f"**{person.name}**" not in lobby.text), None)
            wanted = "Join" if late else "Add computer" if lobby.text.count("🤖") < self.computers else "Begin"
            await (late or host).click(lobby, wanted)

    async def _race(self, message):
        if not self._is_new(message.id, message.text):
            return
        if message.button("Resume"):
            await self._resume(self._rng.choice(self.people), message)
        elif self._wants_pause and message.button("Details"):
            await asyncio.gather(*(person.click(message, "Details") for person in self.people))
        for person in self.people if message.button("Ready") else ():
            action = person.click(message, "Ready")
            self.taps.add(action.id)
            await action
        if not is_round(message.text) or not (right := answers_in_payload(message.payload)):
            return
        self._steps += 2
        # One player is much the quickest, so that games are short.
        for person in sorted(self.people, key=lambda person: (person is self.people[0]) * -0.7 + self._rng.random()):
            for emoji in [self._rng.choice(REACTIONS)] if self._rng.random() < 0.03 else right[:2]:
                self.taps.add((message.id, person.id, emoji.replace("\ufe0f", "")))
                person.react(message, emoji)

    async def _look_at_messages(self, person):
        kept, mention = self._private[person.id], self._mentions.get(person.id)
        for message in (kept[id] for id in sorted(kept, reverse=True) if not mention or id > mention.id):
            if (step := self._step(message)) and message.id in self.deleted and self.game != "sherlock":
                # The bot is not told when a DM or a private reply goes.
                if self.record is not None and self._is_new(message.id):
                    await person.click(self.record, "My hand")
                return
            if step and self._stands(message):
                if self._is_new(message.id, message.text, *(control.id for control in message.controls)):
                    await self._take(person, message, *step)
                return
        if mention and mention.controls and self._stands(mention) and self._is_new(mention.id):
            if step := self._step(mention):
                await self._take(person, mention, *step)
            elif "your turn" in mention.text:
                await person.click(mention, "My hand")

    def _step(self, message):
        """A control and its value, if the message asks for anything."""
        labels = ["I'm back", "Resume", *["Pause"] * self._wants_pause]
        labels += [self._rng.choice(ANSWERS_TO_ABSENCE), "Play on"] if message.button("Play on") else []
        labels += ["Claim the win"] if message.text.startswith("**Claim the win?**") else []
        if pressing := next(filter(None, map(message.button, labels)), None):
            return pressing, None
        if not any(control.id.startswith(MOVES) or control.label == "End turn" for control in message.controls):
            way_out = message.button("Continue") or message.button("Back")
            return way_out and (way_out, None)
        if self._wants_pause and message.button("Details") and self._rng.random() < 0.5:
            return message.button("Details"), None
        steps = [
            (control, value)
            for control in message.controls
            if control.id.startswith((*MOVES, "page:"))
            for value in control.options or [None]
        ]
        weights = [WEIGHTS.get(control.label, 1 if _move_of(control, value) else 0.2) for control, value in steps]
        return self._rng.choices(steps, weights)[0]

    async def _take(self, person, message, control, value):
        await asyncio.sleep(self.thinking)
        move = _move_of(control, value)
        if message.only_for and not control.id.startswith((*MOVES, "page:")):
            self._private[person.id].pop(message.id, None)
        if control.label == "Resume":
            await self._resume(person, message)
            return
        self._steps += bool(move)
        # A nervous thumb now and then taps twice.
        for _ in range(1 + (self._rng.random() < 0.03)):
            action = person.click(message, control) if value is None else person.select(message, value, menu=control)
            if move:
                self.clicks.append((action, person.id, move))
        await action

    async def _resume(self, person, message):
        await asyncio.sleep(self._rng.uniform(0, 6))
        await person.click(message, "Resume")


def _move_of(control, value):
    """None for a control or a choice that makes no move."""
    if control.id.startswith("undo:"):
        return "undo"
    move = value or control.id.rpartition(":")[2].rpartition("=")[2]
    return move if control.id.startswith(MOVES) and not move.startswith(PAGE_PREFIX) else None
