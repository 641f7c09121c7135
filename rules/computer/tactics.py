"""What a game tells computer players about itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import lru_cache, singledispatch
from random import Random
from typing import Any, ClassVar, Generic, Literal, TypeVar

from rules.game import AnyGame, Game, Move, S, Seat, TimedMove, V

Level = Literal["random", "easy", "normal", "hard"]


class Tactics(ABC, Generic[S, V]):
    """Methods that take a state are only ever given one guessed from a view, so they cannot cheat."""

    iterations: ClassVar[int] = 200
    """Playouts that the search may spend on one decision."""
    horizon: ClassVar[int | None] = None
    """Turns after which a playout stops and is estimated. None plays to the end."""
    confidence: ClassVar[float] = 0.5
    """The standard errors by which a searched move must beat the quick advice to replace it."""
    slip_chance: ClassVar[float] = 0.3
    """The share of its moves in which `easy` slips."""

    def __init__(self, game: Game[S, V]) -> None:
        self.game = game

    @abstractmethod
    def advise(self, view: V, rng: Random) -> Move:
        """The best move that a quick look finds: the `normal` player."""

    def slip(self, view: V, rng: Random) -> Move:
        """A move that a beginner might make."""
        return rng.choice(view.moves)

    def candidates(self, view: V) -> Sequence[Move]:
        """The moves worth searching."""
        return view.moves

    def playout_move(self, state: S, seat: Seat, rng: Random) -> Move:
        """How the search expects a seat to play."""
        return self.advise(self.game.view(state, seat), rng)

    def estimate(self, state: S, seat: Seat) -> float:
        """How good a playout's last state is for a seat, from 0 to 1."""
        outcome = self.game.outcome(state)
        if outcome is None or not outcome.winners:
            return 0.5
        return (seat in outcome.winners) / len(outcome.winners)

    def react(self, view: V, level: Level, rng: Random) -> TimedMove | None:
        """In a real-time game: what the seat will do and how soon, or None to keep watching.

        Asked whenever the game's timed move changes, which drops the earlier plan, and after the seat's own move.
        """
        return None


T = TypeVar("T", bound=type[Tactics[Any, Any]])


def plays(game_type: type[AnyGame]) -> Callable[[T], T]:
    """Decorates the tactics of a game, so that the game itself need not know of computer players."""

    def register(tactics_type: T) -> T:
        _new_tactics.register(game_type, tactics_type)
        return tactics_type

    return register


@lru_cache(64)
def tactics_for(game: AnyGame) -> Tactics[Any, Any]:
    return _new_tactics(game)


@singledispatch
def _new_tactics(game: object) -> Tactics[Any, Any]:
    raise LookupError(f"no tactics are decorated with @plays({type(game).__name__})")
