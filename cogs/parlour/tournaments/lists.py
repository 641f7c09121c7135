"""A tournament's standings and tables as text."""

import re
from collections.abc import Iterable

from bot.store.tournaments import FORFEIT, Pairing
from bot.tournaments import standings
from cogs.common.screens import long_lists, paging
from cogs.common.screens.lobby import cards_words, timer_words
from cogs.common.screens.words import say, small
from cogs.parlour.tournaments.context import TournamentContext
from rules.text import Argument, Listing, Text

_ADDRESS = re.compile(r"\]\(https://[^)]*\)")


def split(blocks: Iterable[str], height: int, characters: int) -> list[list[str]]:
    """At least one page of whole blocks. A link's address takes no height, but many of a message's characters."""
    pages: list[list[str]] = [[]]
    for block in blocks:
        text = "\n".join([*pages[-1], block])
        if pages[-1] and (long_lists.height(_ADDRESS.sub("", text)) > height or paging.length(text) > characters):
            pages.append([])
        pages[-1].append(block)
    return pages


def standing_lines(context: TournamentContext) -> list[str]:
    record, lines = context.record, list[str]()
    if not record.rounds:
        return [context.name(number) for number in range(len(record.entrants))]
    ranking = standings.ranking(record)
    for rank, entrant, points in ranking:
        name, still_in = context.name(entrant), record.entrants[entrant].status == "in"
        line: Argument
        if (ranking[-1].rank == 1 and not points) or (context.knockout and still_in and record.phase != "over"):
            # A column of first places says nothing.
            line = name
        elif context.knockout:
            line = Text("**{rank}** · {name}", rank=rank, name=name)
        else:
            line = Text("**{rank}** · {name} · {points} points", rank=rank, name=name, points=points)
        if still_in and (where := context.whereabouts(entrant)):
            line = Listing([line, where], "commas")
        lines.append(say(line if still_in else Text("{line} (out)", line=line)))
    return lines


def table_lines(context: TournamentContext, pairings: list[Pairing]) -> list[str]:
    lines = [_table(context, one) for one in pairings if one.number]
    byes = [number for one in pairings if not one.number for number in one.entrants]
    return [say(line) for line in (*lines, *(Text("Bye: {name}", name=context.name(number)) for number in byes))]


def settings_lines(context: TournamentContext) -> list[str]:
    tournament, setup = context.tournament, context.record.setup
    game = tournament.game
    lines = list(context.screens.lobby.summary(game, game.seats[-1] // 2))
    lines += [] if game.real_time else [timer_words(game, setup.timer), cards_words(game, setup)]
    return [small(say(line)) for line in lines]


def _table(context: TournamentContext, pairing: Pairing) -> Text:
    table = context.table_name(pairing)
    if pairing.places is None:
        return Text("{table}, playing: {names}", table=table, names=Listing(map(context.name, pairing.entrants)))
    places, winner = pairing.places, standings.winner(pairing)
    seats = sorted(range(len(places)), key=lambda seat: -standings.points_for(places, seat))
    if not context.knockout or winner is None:
        results = Listing((_result(context, pairing, places, seat) for seat in seats), "commas")
        return Text("{table}: {results}", table=table, results=results)
    others = Listing(_result(context, pairing, places, seat) for seat in seats if pairing.entrants[seat] != winner)
    who: dict[str, Argument] = {"table": table, "winner": context.name(winner), "others": others}
    if places.count(1) > 1:
        return Text("{table}: a draw, so **{winner}** goes through ahead of {others}", **who)
    return Text("{table}: **{winner}** beat {others}", **who)


def _result(context: TournamentContext, pairing: Pairing, places: list[int], seat: int) -> Argument:
    name = context.name(pairing.entrants[seat])
    if places[seat] == FORFEIT:
        return Text("{name} (forfeit)", name=name)
    return (
        name
        if context.knockout
        else Text("{name}\u00a0+{points}", name=name, points=standings.points_for(places, seat))
    )
