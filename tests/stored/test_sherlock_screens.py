"""Races that the release be072f3 stored, as today's screens show them."""

import json

from cogs.common.screens import private, public
from cogs.sherlock.screens import SherlockScreens
from tests.stored.test_sherlock import RACES, opened


async def test_every_old_race_has_a_table_details_and_verdicts(room):
    screens, tables = SherlockScreens(), {}
    for race in RACES:
        game, state = opened(race)
        players = len(state.scores)
        if players not in tables:
            room.channel = room.guild.create_text_channel("race")
            await room.begin("sherlock", room.people(players))
            tables[players] = (await room.loaded()).stored.id
        table = await room.bot.tables.load(tables[players])
        table.game, table.state, table.record.state = game, state, json.dumps(race["state"])
        if outcome := game.outcome(state):
            table.close(result=outcome.places)
        key, screen = public.table_screen(screens, table)
        assert (key, bool(screen.reactions)) == (("end", False) if outcome else (str(state.round), True))
        assert ("Nobody accused for three rounds" in screen.content) == state.abandoned
        for verdict in state.verdicts:
            page = private.private_screen(screens, table, 0, f"details-{verdict.round}").content
            if verdict.culprits:
                assert page.count("Guilty") == len(set(verdict.culprits) - {6}) and "Still a suspect" not in page
