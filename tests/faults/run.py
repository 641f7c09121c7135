"""Plays games through the sandbox while things break, then checks each table from the players' side."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from bot.runtime.shards import Shards
from bot.sandbox import Sandbox
from bot.store.errors import StoreDown
from bot.store.log import UNDO
from bot.tables.service import Tables
from bot.tournaments.service import Tournaments
from cogs.lam2.commands import Lam2Cog
from cogs.sherlock.commands import SherlockCog
from cogs.terrors.commands import TerrorsCog
from tests.faults import checks, tournament_checks
from tests.faults.chaos import Chaos
from tests.faults.club import Club
from tests.faults.database import Branch, Database
from tests.faults.machines import SHARDS, Bot
from tests.faults.party import Party
from tests.faults.reading import Clicks

SCREENS = {cog.screens.game.name: cog.screens for cog in (Lam2Cog, SherlockCog, TerrorsCog)}
LONGEST_GAME = 20 * 60
LONGEST_STANDSTILL = 4 * 60
LONGEST_SETTLING = 120
COUNTED_EVENTS = ("paused", "timed-out", "lost-seat", "restored")


@dataclass
class Report:
    findings: list = field(default_factory=list)
    endings: Counter = field(default_factory=Counter)
    faults: Counter = field(default_factory=Counter)
    counts: Counter = field(default_factory=Counter)

    @property
    def kinds(self):
        return {finding.partition(":")[0] for finding in self.findings}


class Run:
    def __init__(
        self, folder, games, kills, seed, at_once, tournaments=0, names=tuple(SCREENS), module="bot", progress=None
    ):
        """With any other `module` than the real bot, the run hurries to its end once its `kills` are made."""
        self._folder, self._games, self._kills, self._seed = folder, games, kills, seed
        self._at_once, self._names, self._module, self._progress = at_once, names, module, progress
        self._tournaments, self._clubs, self._is_short, self._hurrying = tournaments, [], module != "bot", False
        self._parties, self._by_place, self._finished = [], {}, 0
        self._unseen = {}
        self.report = Report()

    async def __call__(self):
        async with Sandbox(seed=self._seed) as self._sandbox, Database(self._folder) as self._database:
            self._sandbox.faults.imitate_discord()
            self._clicks = Clicks(self._sandbox.world)
            settings = {"PARLOUR_COMPUTER_PAUSE": "0", "REDIS_URL": self._database.wire.url}

            def new_bot(shard):
                return Bot(shard, self._sandbox.environment | settings, self._folder, self._module)

            bots = [new_bot(shard) for shard in range(SHARDS)]
            chaos = Chaos(
                self._sandbox, bots, self._database, self._parties, Random(self._seed), new_bot, crowd=self._at_once / 4
            )
            try:
                await self._play_all(chaos)
            finally:
                for bot in bots:
                    await bot.stop()
                (self._folder / "faults.txt").write_text("".join(sorted(chaos.diary)))
            await self._check_all()
            self.report.faults = chaos.struck + Counter(replies_lost=self._database.wire.lost)
        for log in self._folder.glob("shard-*.log"):
            self.report.findings += [f"error: {line}" for line in log.read_text().splitlines() if " ERROR " in line]
        return self.report

    async def _play_all(self, chaos):
        self._servers = [self._sandbox.add_server(f"Server {number}") for number in range(2 * SHARDS)]
        self._sandbox.watch(self._show)
        await chaos.calm()
        await self._sandbox.ready(SHARDS)

        def kill_is_due(done):
            return done <= self._kills * (self._finished + self._at_once / 2) / self._games

        storms = [chaos.strike_processes(self._kills, kill_is_due), chaos.strike_discord()] if self._kills else []
        storms = [asyncio.create_task(storm) for storm in storms]
        room = asyncio.Semaphore(self._at_once)
        try:
            async with asyncio.TaskGroup() as self._group:
                clubs = [self._open_club(number) for number in range(self._tournaments)]
                aimed = [self._group.create_task(chaos.strike_tournament(club)) for club in clubs]
                for number in range(self._games):
                    await room.acquire()
                    # Games wait for the kills to catch up, so that every kill hits games in play.
                    while chaos.struck["kill_bot"] < self._kills * (number - self._at_once) / self._games:
                        assert not any(storm.done() for storm in storms), storms
                        await asyncio.sleep(0.2)
                    self._group.create_task(self._play_with_friends(number, room))
                await asyncio.gather(*storms[:1], *(() if self._is_short else aimed))
                await _cancel(storms)
                await chaos.calm()
                if self._is_short:
                    self._hurry()
        finally:
            await _cancel(storms)
        await self._settle()

    def _show(self, message):
        place = message.channel_id
        if reader := self._by_place.get(place) or next((club for club in self._clubs if place in club.heads), None):
            reader.see(message)

    def _hurry(self):
        faults, self._hurrying = self._sandbox.faults, True
        faults.channel_limit, faults.reaction_limit, faults.latency = None, None, (0, 0)

    async def _play_with_friends(self, number, room):
        rng, game = Random(f"{self._seed}:{number}"), self._names[number % len(self._names)]
        party = Party.of_friends(self._sandbox, rng.choice(self._servers), number, game, rng)
        self._parties.append(party)
        self._by_place |= dict.fromkeys(party.places, party)
        await _play(party, self._follow, LONGEST_GAME)
        self._finished += 1
        room.release()
        if self._progress:
            self._progress(self._finished)

    def _open_club(self, number):
        def seat(party):
            self._parties.append(party)
            self._group.create_task(_play(party, self._follow, LONGEST_GAME))

        rng, server = Random(f"{self._seed}:club:{number}"), self._servers[number % len(self._servers)]
        game, knockout = self._names[number % len(self._names)], (self._seed + number) % 2 == 0
        # Two tables a round, and at duels a bye.
        size = 7 if game != "terrors" else 4 if knockout else 5
        club = Club(self._sandbox, server.add_channel(f"club-{number}"), server, game, size, knockout, rng, seat)
        self._clubs.append(club)
        self._by_place |= dict.fromkeys(club.places, club)
        self._group.create_task(_play(club, self._follow_club, 2 * LONGEST_GAME))
        return club

    async def _follow_club(self, club):
        database, rollbacks, safe = self._database, self._database.rollbacks, self._database.copied_at is None
        stored = club.id and await database.store.tournaments.load(club.id)
        if rollbacks != database.rollbacks:
            return
        if club.id in database.forgotten:
            club.start_again()
        elif stored and stored.record.phase == "over":
            club.over = safe
        elif stored and all(party.over for party in club.parties.values()):
            club.over = time.time() - stored.record.changed_at > LONGEST_STANDSTILL

    async def _follow(self, party):
        """See whether the table is over for good, and that nobody is timed out who was not shown their turn."""
        database, rollbacks, safe = self._database, self._database.rollbacks, self._database.copied_at is None
        if self._hurrying:
            party.hurry()
        if (table_id := party.table_id) is None:
            party.over = not party.channel.exists
            return
        stored = await database.store.tables.load(table_id)
        if rollbacks != database.rollbacks:
            return
        if stored is None and table_id in database.forgotten:
            party.start_again()
        elif stored is None or stored.record.phase == "closed":
            party.over = safe
        elif time.time() - stored.record.changed_at > LONGEST_STANDSTILL:
            party.over = True
        for seat, player in enumerate(stored.record.players if stored and stored.record.state else ()):
            missed, looks = self._unseen.get((table_id, seat, rollbacks), (player.missed, []))
            if player.missed > missed and looks and not any(looks):
                finding = f"unseen: {player.name} was timed out at {time.time():.0f} with no turn before them"
                self.report.findings.append(f"{finding} ({party.game}, {table_id})")
            # Three looks, since a time-out that is under way may already have taken the turn off the screen.
            looks = [*looks[-2:], party.is_calling(player.user, f"{seat}.{player.moves}")]
            self._unseen[table_id, seat, rollbacks] = player.missed, looks

    async def _settle(self):
        """Wait until no table has any work left."""
        deadline = time.monotonic() + LONGEST_SETTLING
        while await self._database.store.deadlines.due(float("inf")) and time.monotonic() < deadline:
            await asyncio.sleep(0.5)

    async def _check_all(self):
        tables, cut_short = Tables(self._database.store, Shards(SHARDS, []), 0), self._database.cut_short
        for screens in SCREENS.values():
            tables.games.register(screens.game)
        lost = [entry for branches in cut_short.values() for _, log, kept in branches for entry in log[kept:]]
        self._rolled_back = {entry.operation for entry in lost}
        self.report.counts["moves rolled back"] = sum(bool(entry.move) for entry in lost)
        self.report.counts["tables rolled back whole"] = len(self._database.forgotten)
        self.report.counts["calls refused with 429"] = self._sandbox.record.statuses[429]
        for party in self._parties:
            if party.table_id is not None:
                await self._check(party, await tables.load(party.table_id))
            elif party.channel.exists and party.club is None:
                self.report.findings.append(f"stuck: no table ever opened in {party.channel.name}")
            if any(str(party.table_id) in finding for finding in self.report.findings):
                self._write_history(party)
        for club in self._clubs:
            if club.id is None:
                self.report.findings.append(f"stuck: no tournament ever opened in {club.channel.name}")
            else:
                await self._check_club(club, tables)

    async def _check_club(self, club, service):
        store = self._database.store
        tournament = await Tournaments(store, service).load(club.id)
        record, every = tournament.record, [await service.load(id) for id in await store.tables.in_guild(club.id.guild)]
        tables = {one.stored.id: one for one in every if one.record.tournament and one.record.tournament.id == club.id}
        findings = [
            *tournament_checks.tournament_ended(record),
            *tournament_checks.tables_opened_once(club, record, tables, self._database.lost_times),
            *[finding async for finding in tournament_checks.results_count_once(store, tournament, tables)],
            *tournament_checks.channel_matches(club, tournament, SCREENS[club.game]),
            *(f"unseen: nobody was shown {id}" for id in tables.keys() - club.parties.keys()),
        ]
        self.report.findings += [f"{finding} ({club.game} tournament, {club.id})" for finding in findings]
        self.report.endings[f"{club.game} {'knockout' if record.knockout else 'rounds'}", record.ending or "open"] += 1
        self.report.counts["tables of tournaments"] += len(tables)

    async def _check(self, party, table):
        log, screens = await self._database.store.tables.log(party.table_id), SCREENS[party.game]
        findings = [*checks.table_ended(table)]
        findings += checks.moves_are_logged_once(party, table, log, self._clicks.accepted, self._rolled_back)
        if log:
            findings += checks.log_replays_to_the_state(table, log)
        ended = [branch for id in {party.table_id, *party.forgotten} for branch in self._database.cut_short[id]]
        findings += checks.secrets_are_kept(party, table.game, [Branch(table.players, log), *ended])
        if table.record.phase == "closed":
            findings += checks.dms_match(party, table, screens)
            findings += checks.channel_matches(party, table, screens) if party.channel.exists else ()
        self.report.findings += [f"{finding} ({party.game}, {party.table_id})" for finding in findings]
        kinds = [event.kind for entry in log for event in entry.events]
        ending = "played out" if not table.record.closing else kinds[-1] if kinds else "closed in the lobby"
        self.report.endings[party.game, ending] += 1
        counts = self.report.counts
        counts.update(kind for kind in kinds if kind in COUNTED_EVENTS)
        counts["clicks seen accepted"] += sum(self._clicks.accepted(action) for action, _, _ in party.clicks)
        counts["moves logged"] += sum(bool(entry.move) for entry in log)
        counts["undos"] += sum(entry.move == UNDO for entry in log)
        counts["messages shown with a picture"] += sum(bool(message.picture) for _, _, message in party.history)

    def _write_history(self, party):
        """All that a table's people were shown, for whoever must find the cause."""
        names = {person.id: person.name for person in party.people}
        lines = (
            f"{at:.2f} {names.get(reader, 'channel')}{' (private reply)' * bool(message.only_for)} "
            f"{'' if self._sandbox.refresh(message) else '(gone) '}{message}\n"
            for at, reader, message in party.history
        )
        (self._folder / f"{party.table_id}.txt").write_text("".join(lines))


async def _play(people, follow, seconds):
    """Let a party or a club play, until `follow` finds that it is over."""
    playing, deadline = asyncio.create_task(people.play()), time.monotonic() + seconds
    while time.monotonic() < deadline and not playing.done() and not people.over:
        await asyncio.sleep(1)
        with suppress(StoreDown):
            await follow(people)
    people.over = True
    await playing


async def _cancel(tasks):
    for task in tasks:
        task.cancel()
    for result in await asyncio.gather(*tasks, return_exceptions=True):
        if isinstance(result, Exception):
            raise result
