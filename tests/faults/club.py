"""People in a tournament. At each of its tables, some of them are a party."""

import asyncio
import time
from contextlib import suppress

from bot.sandbox import RefusedError, UnansweredError
from tests.faults.party import CLICK_AGAIN, Party
from tests.faults.reading import is_live, is_notice, table_of, tournament_of

ROUNDS = 2


class Club:
    def __init__(self, sandbox, channel, server, game, size, knockout, rng, on_party):
        self._sandbox, self.channel, self.server, self.game, self._rng = sandbox, channel, server, game, rng
        self._format = {"format": "knockout"} if knockout else {"rounds": ROUNDS}
        self._on_party = on_party
        self.people = [server.add_user(f"Guest{number:02}", moderator=not number) for number in range(size)]
        self.id = None
        self.over = False
        self.forgotten = set()
        """Tables and tournaments that a rollback took away altogether."""
        self.parties = {}
        """By table."""
        self.heads = {}
        """The messages that announce a table, by id. A thread takes the id of its message."""
        self.notices = set()
        self._owners = {}
        self._latest = {}
        self._asked_at = 0
        self._has_pace = game != "sherlock"

    @property
    def places(self):
        return [self.channel.id, *(person.dm.id for person in self.people)]

    def see(self, message):
        if message.channel_id != self.channel.id:
            if party := self._party_for(message):
                party.see(message)
        elif (tournament := tournament_of(message)) and tournament not in self.forgotten and not message.only_for:
            self.id = tournament
            if is_notice(message):
                self.notices.add(message.id)
            elif not is_live(message):
                self.heads[message.id] = message

    def _party_for(self, message):
        """A message that names no table belongs to the one that was last seen in its place."""
        table_id = table_of(message)
        if table_id and table_id not in self.parties:
            people = [person for person in self.people if person.name in self.heads[table_id.channel].text]
            thread = next(thread for thread in self.server.threads if thread.id == table_id.channel)
            party = self.parties[table_id] = Party(self._sandbox, thread, people, self.game, self._rng, self)
            party.table_id = table_id
            self._latest |= dict.fromkeys(party.places, party)
            self._on_party(party)
        party = self.parties[table_id] if table_id else self._owners.get(message.id)
        self._owners[message.id] = party or self._latest.get(message.channel_id)
        return self._owners[message.id]

    def start_again(self):
        self.forgotten.add(self.id)
        self.id, self._has_pace = None, self.game != "sherlock"

    async def play(self):
        while not self.over:
            with suppress(RefusedError, UnansweredError, TimeoutError):
                await self._gather()
            await asyncio.sleep(CLICK_AGAIN)

    async def _gather(self):
        organiser = self.people[0]
        if self.id is None and time.monotonic() > self._asked_at + 10 * CLICK_AGAIN:
            self._asked_at, timer = time.monotonic(), {} if self.game == "sherlock" else {"timer": "20"}
            await organiser.slash(self.channel, "parlour tournament start", game=self.game, **self._format, **timer)
        signup = organiser.find(self.channel, button="Begin")
        if signup is None or tournament_of(signup) != self.id:
            return
        if not self._has_pace:
            options = await organiser.click(signup, "Options").reply()
            paces = [label for menu in options.menus for label in menu.options.values() if "between alibis" in label]
            self._has_pace = bool(paces and await organiser.select(options, paces[0]))
        # The message names only the latest to join, and counts the others.
        if f"({len(self.people)} of" in signup.text:
            await organiser.click(signup, "Begin")
        else:
            for person in (one for one in self.people if one.name not in signup.text):
                person.click(signup, "Join")
                await asyncio.sleep(self._rng.uniform(0, 0.4))
