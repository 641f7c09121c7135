"""A loaded tournament with its game."""

from dataclasses import dataclass

from bot.store.tournaments import Pairing, StoredTournament, TournamentRecord
from bot.tournaments import pairing
from rules.game import AnyGame, Refusal
from rules.text import Text

FEWEST_PLAYERS, MOST_PLAYERS = 3, 64
USUAL_ROUNDS, MOST_ROUNDS = 3, 12


@dataclass
class Tournament:
    """Changes are made in memory. They count only if `Tournaments.change` commits them."""

    stored: StoredTournament
    game: AnyGame
    now: float

    @property
    def record(self) -> TournamentRecord:
        return self.stored.record

    @property
    def fewest_players(self) -> int:
        return max(FEWEST_PLAYERS, self.game.seats[0])

    @property
    def bracket(self) -> list[list[pairing.Group]]:
        return pairing.bracket(len(self.record.entrants), self.game.seats)

    @property
    def total_rounds(self) -> int:
        record, players = self.record, len(self.record.entrants)
        if record.knockout:
            return len(self.bracket)
        # Duels need enough rounds to leave one player unbeaten.
        enough = (players - 1).bit_length() if self.game.seats[-1] == 2 else 0
        return record.total_rounds or record.chosen_rounds or max(USUAL_ROUNDS, enough)

    @property
    def unopened(self) -> list[Pairing]:
        waiting = (one for one in self.record.pairings if one.table is None and one.places is None)
        return list(waiting) if self.record.phase == "playing" else []

    def require_open(self) -> None:
        if self.record.phase == "over":
            raise Refusal("closed", Text("That tournament is over."))

    def require_not_begun(self) -> None:
        self.require_open()
        if self.record.rounds:
            raise Refusal("begun", Text("The tournament has already begun."))
