"""Why a move is not allowed, in words."""

from rules.game import Refusal
from rules.text import Text

_MESSAGES = {
    "game-over": Text("This game is over."),
    "not-due": Text("That moment has passed."),
    "unknown-move": Text("That is not a move in Sherlock Express."),
    "ready-already": Text("You are ready. The race begins when the others are, or in a moment anyway."),
    "begun": Text("The race has begun."),
    "other-round": Text("That round is over."),
    "not-racing": Text("You are not in this round."),
    "before-first-flip": Text("Wait for the first alibi."),
    "out": Text("You are out until the next round."),
    "same-target": Text("You have already accused that suspect."),
    "no-touches": Text("You have no touch left in this round."),
}


def refusal(reason: str) -> Refusal:
    return Refusal(reason, _MESSAGES[reason])


def wrong_player_count(seats: range) -> Refusal:
    message = Text("Sherlock Express takes {fewest} to {most} players.", fewest=seats[0], most=seats[-1])
    return Refusal("player-count", message)
