"""Why a move is not allowed."""

from rules.game import Refusal
from rules.text import Text


def not_two_players() -> Refusal:
    return Refusal("players", Text("Terrors of London is for exactly two players."))


def game_over() -> Refusal:
    return Refusal("game-over", Text("The game is over."))


def already_chosen() -> Refusal:
    return Refusal("not-your-turn", Text("You have already chosen."))


def not_your_turn() -> Refusal:
    return Refusal("not-your-turn", Text("It is not your turn."))


def decision_pending() -> Refusal:
    return Refusal("decision-pending", Text("Settle the open decision first."))


def no_effect() -> Refusal:
    return Refusal("no-effect", Text("That would do nothing just now, so nothing was spent."))


def illegal_move() -> Refusal:
    return Refusal("illegal-move", Text("You cannot do that now."))


def havens_need_expansion() -> Refusal:
    return Refusal(
        "havens", Text("Havens come with The Reptile Tomb. Play with the expansion, or else without Havens.")
    )
