"""Whole tournaments of every size, with results by chance and no tables."""

from collections import Counter
from itertools import combinations
from random import Random
from types import SimpleNamespace

import pytest

from bot.store.records import Player, Setup, TableId
from bot.store.tournaments import FORFEIT, StoredTournament, TournamentRecord
from bot.tournaments import entries, rounds, standings
from bot.tournaments.tournament import Tournament
from rules.game import Refusal

SIZES = range(3, 65)
SEATS = {"duels": range(2, 3), "up to six": range(2, 7)}


def begun(players, seats, format, planned=None):
    setup = Setup(game="any", timer=90)
    record = TournamentRecord(
        setup=setup, knockout=format == "knockout", chosen_rounds=planned, organiser=1, changed_at=0
    )
    tournament = Tournament(StoredTournament(TableId(1, 1, 1), record), SimpleNamespace(seats=seats), 0)
    for user in range(1, players + 1):
        entries.join(tournament, Player(user=user, name=f"P{user}"))
    rounds.begin(tournament)
    return tournament


def each_round(tournament, rng, ratings=None):
    """Yields when a round has been paired, and then settles whatever tables are left."""
    record = tournament.record
    for _ in range(60):
        if record.phase == "over":
            return
        paired, tournament.now = len(record.rounds), rounds.next_due(tournament)
        rounds.advance(tournament, ratings or {}, rng)
        if len(record.rounds) > paired:
            yield record.pairings
            for one in tournament.unopened:
                for number in one.entrants:
                    record.entrants[number].played = True
                rounds.settle(tournament, one, rng.sample(range(1, len(one.entrants) + 1), len(one.entrants)))
    raise AssertionError("it did not end")


@pytest.mark.parametrize("seats", SEATS)
@pytest.mark.parametrize("format", ["rounds", "knockout"])
def test_everyone_plays_once_a_round_or_has_a_bye_and_it_ends_with_a_champion(format, seats):
    for players in SIZES:
        # Matching 64 people takes a while, and six rounds show no more than two.
        tournament = begun(players, SEATS[seats], format, planned=2 if players > 20 else None)
        record = tournament.record
        for pairings in each_round(tournament, Random(players)):
            assert sorted(number for one in pairings for number in one.entrants) == record.still_in
            sizes = [len(one.entrants) for one in pairings if one.number]
            assert max(sizes) - min(sizes) <= 1 and set(sizes) <= set(SEATS[seats])
            assert format == "knockout" or len(pairings) - len(sizes) == (players % 2 if seats == "duels" else 0)
        assert (record.ending, len(record.rounds)) == ("finished", tournament.total_rounds)
        assert record.champions and (format == "rounds" or record.champions == record.still_in)


@pytest.mark.parametrize("seats", SEATS)
@pytest.mark.parametrize("format", ["rounds", "knockout"])
def test_it_ends_whoever_leaves_joins_or_forfeits(format, seats):
    for players in [*range(3, 25), 64]:
        tournament, rng = begun(players, SEATS[seats], format), Random(players)
        record, leaving = tournament.record, rng.choice([0.1, 0.5, 0.9])
        for pairings in each_round(tournament, rng):
            assert sorted(number for one in pairings for number in one.entrants) == record.still_in
            for number in (number for number in record.still_in if rng.random() < leaving):
                entries.withdraw(tournament, record.entrants[number].player.user)
            for one in (one for one in tournament.unopened if rng.random() < 0.2):
                rounds.settle(tournament, one, [FORFEIT] * len(one.entrants))
            try:
                entries.join(tournament, Player(user=rng.randint(1, 70), name="Late"))
            except Refusal as refusal:
                assert refusal.reason in ("seated", "too-late", "full")
        assert record.ending == "finished" and set(record.champions) <= set(record.still_in)


@pytest.mark.parametrize("players", [7, 8, 9, 13, 16, 21])
def test_duels_never_repeat_and_share_out_byes_and_first_turns(players):
    tournament = begun(players, SEATS["duels"], "rounds")
    played = [one.entrants for pairings in each_round(tournament, Random(players)) for one in pairings]
    assert max(Counter(frozenset(pair) for table in played for pair in combinations(table, 2)).values()) == 1
    assert max(Counter(table[0] for table in played if len(table) == 1).values(), default=1) == 1
    leads = Counter(table[0] for table in played if len(table) == 2)
    assert all(abs(leads[number] - tournament.total_rounds / 2) <= 1.5 for number in range(players))


def test_a_knockout_is_seeded_by_rating_with_the_unrated_last_and_a_draw_goes_to_the_higher_seed():
    tournament = begun(5, SEATS["duels"], "knockout")
    record = tournament.record
    pairings = next(each_round(tournament, Random(1), {5: 1400, 2: 1200, 4: 900, 1: -50}))
    assert [entrant.player.user for entrant in record.entrants] == [5, 2, 4, 1, 3]
    assert [sorted(one.entrants) for one in pairings] == [[0], [1], [2], [3, 4]]
    rounds.settle(tournament, pairings[-1], [1, 1])
    assert standings.winner(pairings[-1]) == 3 and record.entrants[4].status == "beaten"


def test_nobody_is_crowned_who_never_moved():
    tournament = begun(3, SEATS["duels"], "knockout")
    for _ in each_round(tournament, Random(1)):
        for one in tournament.unopened:
            rounds.settle(tournament, one, [FORFEIT, FORFEIT])
    assert (tournament.record.ending, tournament.record.champions) == ("finished", [])
