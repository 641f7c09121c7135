"""Each legal move in words, for a button or a line of a menu. Every figure is the chooser's own gain or loss."""

from typing import NamedTuple

from rules.game import Move
from rules.lam2.cards.faces import CardFace
from rules.lam2.forecast import Change, Forecast
from rules.lam2.scoring import worth_of
from rules.lam2.text.cards import skill_when_played
from rules.lam2.text.scores import icons_reason, signed
from rules.lam2.view import Decision, View
from rules.text import WHO, Argument, CardName, Listing, Plural, Text


class MoveInfo(NamedTuple):
    """Labels can repeat, as cards do."""

    label: Text
    meaning: Text


def describe(view: View, move: Move, forecast: Forecast) -> MoveInfo:
    """`move` is one of `view.moves`."""
    decision, face = view.decision, face_of(view, move)
    if decision is None:
        return _describe_turn(face, forecast)
    if face is not None:
        return _describe_card(view, decision, move, face, forecast)
    match move:
        case ("use",) if decision.reactor is not None:
            label, meaning = Text("Use the skill"), decision.card.ongoing or decision.prompt
        case ("decline",) if decision.reactor is not None:
            label, meaning = Text("Skip the skill"), Text("Nothing happens this time.")
        case ("use",):
            label, meaning = Text("Use the skill"), skill_when_played(decision.card)
        case ("more",) if decision.action:
            label, meaning = Text("One more"), Text("{clause}.", clause=decision.action)
        case ("decline",):
            label, meaning = Text("Skip the skill"), Text("Your card still scores, but its skill is spent.")
        case ("done",):
            label = Text("Done")
            meaning = Text("Choose no more.") if len(view.moves) > 1 else Text("There is no card to choose.")
        case ("option", int(place)):
            label, meaning = Text("Option {number}", number=place + 1), decision.options[place]
        case ("player", int(seat)) if decision.action:
            player, label = view.players[seat], _player_label(view, decision, seat, forecast)
            meaning = Text(
                "{action}. They have {heroes}, {monsters}, {held} in hand.",
                action=decision.action,
                heroes=icons_reason("hero", player.white),
                monsters=icons_reason("monster", player.black),
                held=player.hand_size,
            )
        case _:
            raise ValueError(f"not a move of this game: {move}")
    return MoveInfo(_with_points(label, forecast), meaning)


def face_of(view: View, move: Move) -> CardFace | None:
    """The card that a move plays or picks."""
    match move:
        case ("play", int(position)):
            return view.hand[position].face
        case ("table", int(owner), int(position)):
            return view.players[owner].neighborhood[position]
        case ("hand", int(owner), int(position)):
            return view.players[owner].known_hand[position]
        case ("deck", _, int(position)):
            return dict(view.known_deck)[position]
        case ("discards", _, int(position)):
            return view.discards[position]
    return None


def own_gain(forecast: Forecast) -> Text:
    points = forecast.points
    if forecast.unsure:
        return Text("That is {points} for you, and the rest of the skill may change it.", points=signed(points))
    if points > 0 and forecast.at_best:
        return Plural("You can gain {count} point.", "You can gain {count} points.", points)
    if points > 0:
        return Plural("You gain {count} point.", "You gain {count} points.", points)
    if points < 0:
        return Plural("You lose {count} point.", "You lose {count} points.", -points)
    return Text("Your score can stay the same.") if forecast.at_best else Text("Your score stays the same.")


def _describe_turn(face: CardFace | None, forecast: Forecast) -> MoveInfo:
    if face is not None:
        points = signed(forecast.points) + "?" * forecast.unsure
        return MoveInfo(
            Text("Play {card} ({points})", card=CardName(face.name), points=points), skill_when_played(face)
        )
    if forecast.may_end_game:
        return MoveInfo(Text("Draw the last card"), Text("This ends the game."))
    return MoveInfo(Text("Draw"), Text("Take the top card of the deck."))


def _describe_card(view: View, decision: Decision, move: Move, face: CardFace, forecast: Forecast) -> MoveInfo:
    zone, mine = move[0], move[0] in ("table", "hand") and move[1] == view.seat
    label = _card_label(decision, CardName(face.name), mine, int(move[1]))
    if decision.verb == "copy":
        return MoveInfo(_with_points(label, forecast), face.skill or Text("No skill."))
    if decision.verb in ("draw", "take") and zone != "table" and not (forecast.points or forecast.unsure):
        label = Text("{choice} ({points} if played)", choice=label, points=signed(_worth(view, face)))
        return MoveInfo(label, skill_when_played(face))
    sentences = [*map(_change, forecast.changes), own_gain(forecast)]
    if zone != "hand" and not forecast.changes:
        sentences.insert(0, _what_it_has(face))
    if forecast.points and _decides_bonus(view, face, in_play=mine and zone == "table"):
        sentences.insert(-1, Text("It is your bonus card."))
    if zone == "hand" and mine and decision.verb != "place":
        sentences.append(Text("Played, it would be {points}.", points=signed(_worth(view, face))))
    return MoveInfo(_with_points(label, forecast), Text("{sentences}", sentences=Listing(sentences, "sentences")))


def _player_label(view: View, decision: Decision, seat: int, forecast: Forecast) -> Text:
    """A gift is named, if no choice of card is still to come."""
    if decision.verb != "give" or not view.record.pending[-1].assigned:
        return Text("{who}", who=WHO[seat])
    gifts = [face for change in forecast.changes if change.seat == seat for face in change.gained]
    if len(gifts) == 1:
        return Text("Give {card} to {other}", card=CardName(gifts[0].name), other=WHO[seat])
    return Text("Give a card to {other}", other=WHO[seat])


def _what_it_has(face: CardFace) -> Text:
    if face.side == "neutral":
        return Text("It is neutral: +1 for either side.")
    return Text("It has {icons}.", icons=_icons((face,))) if face.icons else Text("It has no icons.")


def _decides_bonus(view: View, face: CardFace, in_play: bool) -> bool:
    assert view.score is not None
    named = view.score.faction.bonus
    return face.name in named and sum(card.name in named for card in view.score.neighborhood) == in_play


def _card_label(decision: Decision, card: CardName, mine: bool, owner: int) -> Text:
    match decision.verb:
        case "draw":
            return Text("Draw {card}", card=card)
        case "take" | "return" if mine:
            return Text("Take back {card}", card=card)
        case "take":
            return Text("Take {card}", card=card)
        case "return":
            return Text("Return {card} to {owner}'s hand", card=card, owner=WHO[owner])
        case "discard":
            return Text("Discard your {card}", card=card) if mine else Text("Discard {card}", card=card)
        case "keep":
            return Text("Keep your {card}", card=card) if mine else Text("Spare {card}", card=card)
        case "steal":
            return Text("Steal {card}", card=card)
        case "revive":
            return Text("Revive {card}", card=card)
        case "place":
            return Text("Put {card} into play", card=card)
        case "give" if decision.other is not None:
            return Text("Give {card} to {other}", card=card, other=WHO[decision.other])
        case "pass" if decision.other is not None:
            return Text("Pass {card} to {other}'s hand", card=card, other=WHO[decision.other])
        case "bury":
            return Text("Put {card} under the deck", card=card)
        case "stack":
            return Text("Put {card} on top of the deck", card=card)
        case "swap":
            return Text("Swap away {card}", card=card) if mine else Text("Swap for {card}", card=card)
        case "copy":
            return Text("Copy {card}", card=card)
    raise ValueError(f"not a verb that picks a card: {decision.verb}")


def _with_points(label: Text, forecast: Forecast) -> Text:
    if not forecast.points:
        return label
    points = signed(forecast.points) + "?" * forecast.unsure
    if forecast.at_best and forecast.points > 0:
        return Text("{choice} (up to {points})", choice=label, points=points)
    return Text("{choice} ({points})", choice=label, points=points)


def _change(change: Change) -> Text:
    who, lost, gained = WHO[change.seat], _icons(change.lost), _icons(change.gained)
    if change.lost and change.gained:
        return Text("{who} loses {lost} and gets {gained}.", who=who, lost=lost, gained=gained)
    if change.lost:
        return Text("{who} loses {icons}.", who=who, icons=lost)
    return Text("{who} gets {icons}.", who=who, icons=gained)


def _icons(faces: tuple[CardFace, ...]) -> Argument:
    return Listing(icons_reason(face.side, 1 if face.side == "neutral" else face.icons) for face in faces)


def _worth(view: View, face: CardFace) -> int:
    assert view.score is not None
    return worth_of(face, view.score)
