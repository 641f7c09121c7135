"""Each legal move in words, for a button or a line of a menu."""

from typing import NamedTuple

from rules.game import WHO, Move
from rules.lam2.view import Face, View


class Choice(NamedTuple):
    """Both texts may hold `WHO[seat]`. Labels can repeat, as cards do."""

    label: str
    meaning: str
    face: Face | None = None


def explain(view: View, move: Move) -> Choice:
    """`move` is one of `view.moves`."""
    if view.decision is None:
        return _turn_choice(view, move)
    card, action = view.decision.card, view.decision.action
    match move:
        case ("use",):
            return Choice("Use the skill", card.skill)
        case ("more",):
            return Choice("One more", f"{action}.")
        case ("decline",):
            return Choice("Skip the skill", "Your card still scores, but its skill is spent.")
        case ("done",):
            return Choice("Done", "Choose no more." if len(view.moves) > 1 else "There is no card to choose.")
        case ("option", int(index)):
            return Choice(f"Option {index + 1}", view.decision.options[index])
        case ("player", int(seat)):
            player = view.players[seat]
            facts = f"{player.white} white, {player.black} black, {player.hand_size} in hand"
            return Choice(WHO[seat], f"{action}. They have {facts}.")
        case (str(zone), int(owner), int(position)):
            face, where = _locate(view, zone, owner, position)
            return Choice(face.name, f"{action}: {icons_text(face)}, {where}{_to_my_side(view, face)}.", face)
    raise ValueError(f"not a move of this game: {move}")


def icons_text(face: Face) -> str:
    if face.side == "neutral":
        return "neutral"
    return f"{face.icons} {'white' if face.side == 'hero' else 'black'}"


def _turn_choice(view: View, move: Move) -> Choice:
    if move == ("draw",):
        last = view.deck_size == 1
        return Choice("Draw", "The last card: this ends the game." if last else "Take the top card of the deck.")
    face, worth, _ = view.hand[int(move[1])]
    skill = "Its skill is spent." if face.spent else face.skill or "No skill."
    return Choice(f"Play {face.name}", f"{worth:+} for you. {skill}", face)


def _locate(view: View, zone: str, owner: int, position: int) -> tuple[Face, str]:
    whose = "your" if owner == view.seat else f"{WHO[owner]}'s"
    if zone == "table":
        return view.players[owner].neighborhood[position], f"in {whose} neighborhood"
    if zone == "hand":
        return view.players[owner].known_hand[position], f"in {whose} hand"
    if zone == "deck":
        return dict(view.known_deck)[position], "in the deck"
    return view.discards[position], "in the discards"


def _to_my_side(view: View, face: Face) -> str:
    assert view.faction is not None
    worth = 1 if face.side == "neutral" else face.icons if face.side == view.faction.side else -face.icons
    return f". Worth {worth:+} to your side" + (", and a bonus character" if face.name in view.faction.bonus else "")
