"""The course of a tournament: the notice before each round, its pairings, their results, and the end."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random

from bot.clock import DAY, MINUTE
from bot.store.tournaments import FORFEIT, Ending, Pairing, TournamentRecord
from bot.tournaments import pairing, standings
from bot.tournaments.tournament import Tournament
from rules.game import Refusal
from rules.text import Text

NOTICE = MINUTE
"""From calling the players to dealing their tables."""
SIGNUP_DAYS = 7
"""One that nobody joins or begins for this long closes."""


def begin(tournament: Tournament) -> None:
    tournament.require_not_begun()
    if tournament.record.phase != "signup":
        raise Refusal("begun", Text("The first round is about to start."))
    if len(tournament.record.entrants) < (fewest := tournament.fewest_players):
        raise Refusal("too-few", Text("A tournament needs {count} players. Wait for more to join.", count=fewest))
    _give_notice(tournament)


def next_due(tournament: Tournament) -> float | None:
    record = tournament.record
    if record.phase == "signup":
        return record.changed_at + SIGNUP_DAYS * DAY if record.starts_at is None else record.starts_at - NOTICE
    if record.phase == "notice" and record.starts_at is not None:
        # If it lies too far ahead, the clock was set back.
        return tournament.now if record.starts_at > tournament.now + 2 * NOTICE else record.starts_at
    settled = record.phase == "playing" and all(one.places is not None for one in record.pairings)
    return tournament.now if settled else None


def advance(tournament: Tournament, ratings: Mapping[int, int], rng: Random) -> None:
    """Do what is due. `ratings` are by user, for a knockout's seeding."""
    record, due = tournament.record, next_due(tournament)
    if due is None or due > tournament.now:
        raise Refusal("outdated", Text("The tournament moved on."))
    if record.phase == "playing":
        _after_round(tournament)
    elif record.starts_at is None:
        end(tournament, "never-begun")
    elif record.phase == "signup" or abs(tournament.now - record.starts_at) > NOTICE:
        # After an outage the last notice is stale, so there is a new one.
        _give_notice(tournament)
    elif record.rounds:
        _start_round(tournament)
    elif len(record.entrants) < tournament.fewest_players:
        record.phase, record.starts_at = "signup", None
    else:
        rng.shuffle(record.entrants)
        if record.knockout:
            rated = [(one, ratings.get(one.player.user or 0)) for one in record.entrants]
            record.entrants = [one for one, rating in sorted(rated, key=lambda its: (its[1] is None, -(its[1] or 0)))]
        record.total_rounds = tournament.total_rounds
        _start_round(tournament)


def settle(tournament: Tournament, settled: Pairing, places: Sequence[int]) -> None:
    """Whoever has left the tournament meanwhile forfeits."""
    entrants = [tournament.record.entrants[number] for number in settled.entrants]
    settled.places = [place if one.status == "in" else FORFEIT for one, place in zip(entrants, places, strict=True)]
    settled.is_open, settled.unseat = False, []
    for number, entrant in zip(settled.entrants, entrants, strict=True):
        if tournament.record.knockout and entrant.status == "in" and number != standings.winner(settled):
            entrant.status = "beaten"


def end(tournament: Tournament, ending: Ending) -> None:
    tournament.require_open()
    record = tournament.record
    record.phase, record.ending, record.starts_at = "over", ending, None
    if ending == "finished":
        best = (row.entrant for row in standings.ranking(record) if row.rank == 1 and row.entrant in record.still_in)
        record.champions = [number for number in best if record.entrants[number].played]


def _give_notice(tournament: Tournament) -> None:
    tournament.record.phase, tournament.record.starts_at = "notice", tournament.now + NOTICE


def _after_round(tournament: Tournament) -> None:
    record = tournament.record
    if len(record.rounds) >= tournament.total_rounds:
        end(tournament, "finished")
    elif record.knockout and not any(one.number for one in _knockout_round(tournament)):
        # Nobody has an opponent, so there is nothing to call anyone to.
        _start_round(tournament)
    elif len(record.still_in) < tournament.game.seats[0]:
        end(tournament, "finished")
    else:
        _give_notice(tournament)


def _start_round(tournament: Tournament) -> None:
    record = tournament.record
    if not record.knockout and len(record.still_in) < tournament.game.seats[0]:
        end(tournament, "finished")
        return
    record.rounds.append(_knockout_round(tournament) if record.knockout else _scored_round(tournament))
    record.phase, record.starts_at = "playing", None
    for bye in (one for one in record.pairings if not one.number):
        settle(tournament, bye, [1] * len(bye.entrants))


def _scored_round(tournament: Tournament) -> list[Pairing]:
    record = tournament.record
    rows = [row for row in standings.ranking(record) if row.entrant in record.still_in]
    earlier = [one for pairings in record.rounds for one in pairings]
    met = Counter(frozenset(pair) for one in earlier for pair in combinations(one.entrants, 2))
    byes = Counter(number for one in earlier if not one.number for number in one.entrants)
    scores = {row.entrant: row.points for row in rows}
    draw = pairing.by_score(list(scores), scores, met, byes, tournament.game.seats)
    return _numbered(tournament, [*draw.tables, *([number] for number in draw.byes)])


def _knockout_round(tournament: Tournament) -> list[Pairing]:
    record = tournament.record
    places = [standings.winner(one) for one in record.pairings] if record.rounds else range(len(record.entrants))
    groups = [[places[place] for place in group] for group in tournament.bracket[len(record.rounds)]]
    return _numbered(tournament, [[number for number in record.still_in if number in group] for group in groups])


def _numbered(tournament: Tournament, groups: Sequence[pairing.Group]) -> list[Pairing]:
    leads, pairings = _first_turns(tournament.record), list[Pairing]()
    for group in groups:
        if len(group) < tournament.game.seats[0]:
            pairings.append(Pairing(entrants=group))
        else:
            number = 1 + sum(bool(one.number) for one in pairings)
            pairings.append(Pairing(entrants=pairing.with_leader_first(group, leads), number=number))
    return pairings


def _first_turns(record: TournamentRecord) -> Counter[int]:
    return Counter(one.entrants[0] for pairings in record.rounds for one in pairings if one.number)
