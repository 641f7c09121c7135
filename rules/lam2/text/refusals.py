"""Why a move, or a table, is not allowed."""

from rules.game import Refusal
from rules.lam2.state import HAND_LIMIT
from rules.text import Plural, Text


def wrong_player_count(seats: range) -> Refusal:
    return Refusal("players", Text("This deck seats {fewest} to {most} players.", fewest=seats[0], most=seats[-1]))


def first_not_seated() -> Refusal:
    return Refusal("first", Text("The first player must be at the table."))


def game_over() -> Refusal:
    return Refusal("game-over", Text("The game is over."))


def not_your_turn() -> Refusal:
    return Refusal("not-your-turn", Text("It is not your turn."))


def not_an_option() -> Refusal:
    return Refusal("illegal-move", Text("Choose one of the options of the skill in play."))


def hand_full() -> Refusal:
    text = Plural(
        "You hold {count} card, so you must play it.", "You hold {count} cards, so you must play one.", HAND_LIMIT
    )
    return Refusal("hand-full", text)


def not_a_turn() -> Refusal:
    return Refusal("illegal-move", Text("Draw, or play a card from your hand."))
