"""A tournament in a harness room, run and played through the real cogs."""

import sys
from functools import partial
from random import Random

from discord import app_commands

from bot import client
from bot.store.records import Player
from bot.tournaments import entries
from bot.tournaments.rounds import NOTICE
from rules.computer.tactics import tactics_for
from rules.game import TABLE
from tests.cogs.parlour.helpers import in_bot
from tests.fourth_game import cog
from tests.harness import controls_of, labels_of


async def with_fourth_game(room):
    """As its line in the catalogue would do."""
    room._monkeypatch.setitem(sys.modules, "cogs.matchsticks", cog)
    room._monkeypatch.setattr(client, "EXTENSIONS", ("matchsticks", *client.EXTENSIONS))
    await cog.setup(room.bot)
    start = room.bot.tree.get_command("parlour").get_command("tournament").get_command("start")
    offered = start._params["game"].choices
    start._params["game"].choices = [*offered, app_commands.Choice(name="matchsticks", value="matchsticks")]
    await room.bot.sync_commands()


class Night:
    def __init__(self, room, players):
        self.room = room
        self.organiser = room.person("Olive", moderator=True)
        self.people = room.people(players) + [room.person(f"Guest {at}") for at in range(11, players + 1)]

    async def open(self, game="matchsticks", **options):
        if game == "matchsticks" and game not in self.room.bot.tables.games.types:
            await with_fourth_game(self.room)
        answer = await self.organiser.slash(self.room.channel, "parlour tournament start", game=game, **options)
        self.id = next(iter(await self.room.bot.store.tournaments.in_guild(self.room.guild.id, only_open=True)), None)
        return answer

    async def gather(self, game="matchsticks", **options):
        await self.open(game, **options)
        message = self.live()
        for person in self.people:
            await person.click(message, label="Join")

    async def enter_all(self):
        """Behind the players' backs, which is quicker for a crowd."""

        def join(tournament):
            for person in self.people:
                entries.join(tournament, Player(user=person.id, name=person.name, username=person.name))

        await in_bot(self.room, self.room.bot.tournaments.change(self.id, "enter", join))

    async def begin(self, game="matchsticks", **options):
        await self.gather(game, **options)
        await self.organiser.click(self.live(), label="Begin")
        await self.next_round()
        return self

    async def next_round(self):
        await self.room.skip(NOTICE + 1)

    def live(self):
        return next(one for one in reversed(self.room.public()) if {"Manage", "Run it again"} & set(labels_of(one)))

    def notices(self):
        return [one for one in self.room.public() if labels_of(one) == ["Details", "Leave"]]

    async def record(self):
        return (await self.room.bot.store.tournaments.load(self.id)).record

    async def tables(self):
        """Those of the latest round."""
        return [await self.room.bot.tables.load(one.table) for one in (await self.record()).pairings if one.table]

    def thread(self, table):
        return next(thread for thread in self.room.channel.threads if thread.id == table.stored.id.channel)

    def at(self, table):
        """By seat."""
        return [next(one for one in self.people if one.id == player.user) for player in table.players]

    async def statuses(self):
        return {entrant.player.name: entrant.status for entrant in (await self.record()).entrants}

    async def press(self, person, *labels, on=None):
        """Each label on the answer to the one before."""
        message = on or self.live()
        for label in labels:
            result = await self.room.click(person, message, label)
            message = result.response
        return message

    async def pick(self, person, message, label):
        for menu in controls_of(message):
            for option in menu.get("options", ()):
                if option["label"] == label:
                    return (await self.room.pick(person, message, menu["custom_id"], option["value"])).response
        raise AssertionError(f"no menu offers {label}")

    async def finish(self, *tables):
        """Behind the players' backs: play these tables out, or all that are open, and all at once."""
        tables = tables or [table for table in await self.tables() if table.record.phase == "playing"]
        change = partial(self.room.bot.tables.change, edit=_play_out)
        await in_bot(self.room, *(change(table.stored.id, ("finish", table.stored.id)) for table in tables))

    async def finish_all(self):
        for _ in range(20):
            await self.finish()
            if (await self.record()).phase == "over":
                return await self.record()
            await self.next_round()
        raise AssertionError("the tournament did not end")


def _play_out(table):
    rng, game = Random(table.players[0].name), table.game
    tactics = tactics_for(game)
    while table.record.phase == "playing":
        seats = [seat for seat in table.actors if table.players[seat].present or not game.real_time]
        if not game.real_time:
            table.move(seats[0], tactics.advise(game.view(table.state, seats[0]), rng))
            continue
        reactions = ((seat, tactics.react(game.view(table.state, seat), "hard", rng)) for seat in seats)
        if quick := sorted((reaction.seconds, seat, reaction.move) for seat, reaction in reactions if reaction):
            table.move(*quick[0][1:])
        else:
            table.move(TABLE, game.timed_move(table.state).move)
