"""Each legal move in words, for a button or a line of a menu."""

from typing import NamedTuple

from rules.game import Move
from rules.lam2.cards.faces import CardFace
from rules.lam2.text.cards import icons_text, skill_when_played
from rules.lam2.view import View
from rules.text import WHO, Argument, CardName, Text


class MoveInfo(NamedTuple):
    """Labels can repeat, as cards do."""

    label: Text
    meaning: Text
    face: CardFace | None = None
    """The card that the move plays or picks."""


def describe(view: View, move: Move) -> MoveInfo:
    """`move` is one of `view.moves`."""
    if view.decision is None:
        return _describe_turn(view, move)
    action = view.decision.action
    match move:
        case ("use",):
            return MoveInfo(Text("Use the skill"), skill_when_played(view.decision.card))
        case ("more",) if action:
            return MoveInfo(Text("One more"), Text("{clause}.", clause=action))
        case ("decline",):
            return MoveInfo(Text("Skip the skill"), Text("Your card still scores, but its skill is spent."))
        case ("done",):
            meaning = Text("Choose no more.") if len(view.moves) > 1 else Text("There is no card to choose.")
            return MoveInfo(Text("Done"), meaning)
        case ("option", int(place)):
            return MoveInfo(Text("Option {number}", number=place + 1), view.decision.options[place])
        case ("player", int(seat)) if action:
            player = view.players[seat]
            meaning = Text(
                "{action}. They have {white} white, {black} black, {held} in hand.",
                action=action,
                white=player.white,
                black=player.black,
                held=player.hand_size,
            )
            return MoveInfo(Text("{who}", who=WHO[seat]), meaning)
        case (str(zone), int(owner), int(position)) if action:
            face = _face_at(view, zone, owner, position)
            meaning = Text(
                "{choice} {worth}", choice=_choice(view, action, face, zone, owner), worth=_worth(view, face)
            )
            return MoveInfo(Text("{card}", card=CardName(face.name)), meaning, face)
    raise ValueError(f"not a move of this game: {move}")


def _describe_turn(view: View, move: Move) -> MoveInfo:
    if move == ("draw",):
        last = view.deck_size == 1
        meaning = Text("The last card: this ends the game.") if last else Text("Take the top card of the deck.")
        return MoveInfo(Text("Draw"), meaning)
    face, worth, _ = view.hand[int(move[1])]
    meaning = Text("{worth:+} for you. {skill}", worth=worth, skill=skill_when_played(face))
    return MoveInfo(Text("Play {card}", card=CardName(face.name)), meaning, face)


def _face_at(view: View, zone: str, owner: int, position: int) -> CardFace:
    if zone == "table":
        return view.players[owner].neighborhood[position]
    if zone == "hand":
        return view.players[owner].known_hand[position]
    return dict(view.known_deck)[position] if zone == "deck" else view.discards[position]


def _choice(view: View, action: Text, face: CardFace, zone: str, owner: int) -> Text:
    words: dict[str, Argument] = {"action": action, "icons": icons_text(face)}
    match zone:
        case "table" if owner == view.seat:
            return Text("{action}: {icons}, in your neighborhood.", **words)
        case "table":
            return Text("{action}: {icons}, in {owner}'s neighborhood.", owner=WHO[owner], **words)
        case "hand" if owner == view.seat:
            return Text("{action}: {icons}, in your hand.", **words)
        case "hand":
            return Text("{action}: {icons}, in {owner}'s hand.", owner=WHO[owner], **words)
        case "deck":
            return Text("{action}: {icons}, in the deck.", **words)
    return Text("{action}: {icons}, in the discards.", **words)


def _worth(view: View, face: CardFace) -> Text:
    assert view.faction is not None
    worth = 1 if face.side == "neutral" else face.icons if face.side == view.faction.side else -face.icons
    if face.name in view.faction.bonus:
        return Text("Worth {worth:+} to your side, and a bonus character.", worth=worth)
    return Text("Worth {worth:+} to your side.", worth=worth)
