"""A first game's lessons, and the reason for a hint."""

from collections.abc import Iterator

from cogs.common.screens.game import Lesson
from cogs.terrors import cards, opening
from rules.game import Move
from rules.terrors.cards.faces import CardFace
from rules.terrors.text.moves import describe
from rules.terrors.view import View
from rules.text import Argument, CardName, Listing, Plural, Text

_LESSONS = {
    "goal": Text("The goal: bring your foe's health to 0. Buy monsters to make your weak deck strong."),
    "play": Text(
        "Cards cost nothing to play. They give **Coin** to buy with and **Power** to hit with, for this turn."
    ),
    "buy": Text("For a **Horde** bonus, you link two monsters in play whose edge icons match."),
    "deck": Text("What you buy joins your discards. They are shuffled when your deck runs out."),
    "horde": Text("Each link gives one of the linked monsters' **Horde** bonuses. More monsters make more links."),
    "haunt": Text("A **Haunted** monster stays in play and works again on your next turn, but never twice running."),
    "destroy": Text("A **destroyed** card is gone for good. Without weak cards, you draw strong ones more often."),
    "armor": Text("**Armor** stops Power until its owner's next turn, but not cards that take health directly."),
    "relic": Text("A **Relic** works every turn. Power equal to its **Defence** breaks it, until it is drawn again."),
    "terror": Text("**Terror** pays for some overlords' abilities. It keeps from turn to turn, up to 6."),
    "ability": Text(
        "Your overlord's **ability** is in the first menu. **Undo** takes back a move that turned no card up."
    ),
    "details": Text("A word at a card's foot means that it does more. **Details** has every card's whole text."),
    "haven": Text(
        "A **Haven** lies under a slot of the Street. Buy a monster of its faction there, and you get a reward."
    ),
    "abbey": Text("**Westminster Abbey** destroys the Street's last card for 1 Terror, and brings in a new one."),
    "restore": Text("**Restore** heals you, up to the health that you began with."),
    "acolyte": Text("An **Acolyte** is a cheap follower, bought face down, for when the Street is too dear."),
}
_FOR_A_PICK = {
    "discard": Text("You should miss it least."),
    "make_room": Text("You should miss it least."),
    "cycle": Text("A new card is likely to be better."),
    "sacrifice": Text("You should miss it least."),
    "destroy": Text("Without it, you draw your better cards more often."),
    "destroy_street": Text("Then your foe cannot buy it."),
    "destroy_relic": Text("It stops working until your foe draws it again."),
    "rise": Text("Each of them works in turn."),
}


def lessons(view: View) -> list[Lesson]:
    return [Lesson(name, _LESSONS[name]) for name, matters in _terms(view) if matters]


def _terms(view: View) -> Iterator[tuple[str, object]]:
    """The most pressing first."""
    yield "goal", True
    if not view.round:
        return
    me, verbs = view.sides[view.active], {move[0] for move in view.moves}
    asked = view.decision.kind if view.decision else ""
    for_sale = [view.street[int(move[1])] for move in view.moves if move[0] == "buy"]
    yield "haunt", asked == "haunt" or any(played.haunting for side in view.sides for played in side.play)
    yield "destroy", asked in ("destroy", "sacrifice", "sift") or any(played.doomed for played in me.play)
    yield "play", "all" in verbs
    yield "buy", any(slot.card and slot.card.horde for slot in for_sale)
    yield "horde", "horde" in verbs
    yield "relic", any(side.relics for side in view.sides)
    yield "deck", view.this_turn and any(card.kind != "relic" for card in view.this_turn.gained)
    yield "haven", any(slot.rewarded for slot in for_sale)
    yield "armor", any(side.armor for side in view.sides)
    yield "details", any(card.also for card in view.hand)
    yield "ability", "ability" in verbs
    yield "terror", any(side.terror for side in view.sides)
    yield "haunt", any(slot.card and slot.card.also.startswith("haunt") for slot in for_sale)
    yield "destroy", any(slot.card and slot.card.also.startswith("destroy") for slot in for_sale)
    yield "relic", any(slot.card and slot.card.defence for slot in for_sale)
    yield "abbey", "abbey" in verbs
    yield "acolyte", "acolyte" in verbs
    yield (
        "restore",
        any(kind == "restore" for card in (*view.hand, *(each.card for each in me.play)) for kind, _ in card.gains),
    )


def hint(view: View, move: Move) -> Text:
    if move[0] == "overlord":
        # The computer picks at random, which is no advice.
        return Text("Pick **{overlord}**, who has the least to learn.", overlord=CardName(opening.suggested(view).name))
    info = describe(view, move, cards.name)
    return Text("**{move}**: {reason}", move=info.label, reason=_reason(view, move, info.meaning or "", info.card))


def _reason(view: View, move: Move, meaning: Argument, card: CardFace | None) -> Argument:
    me, foe = view.sides[view.active], view.sides[1 - view.active]
    match move[0]:
        case "influence":
            return Text("They should do much for a deck that is still weak.")
        case "all":
            return Text("It costs nothing, and what you leave unused this turn is wasted.")
        case "end" if me.power >= foe.health + foe.armor:
            return Text("Your Power is enough to win.")
        case "end":
            return Text("Nothing else looks worth its price. {effect}", effect=meaning)
        case "buy" if card:
            return Listing([Text("Unspent Coin is lost."), *_strengths(view, card)], "sentences")
        case "acolyte":
            return Text("Unspent Coin is lost, and it is a cheap way to a stronger deck.")
        case "horde" if move in view.bare_links:
            return Text("It costs nothing, and makes a longer Horde.")
        case "horde":
            return Text("A link costs nothing. {bonus}", bonus=meaning)
        case "ability" | "relic":
            return Text("{effect} That looks worth it now.", effect=meaning)
        case "break":
            return Text("It would do your foe more good than this Power does as damage.")
        case "abbey":
            return Text("Your Terror is at its limit, so a token is going spare.")
        case "skip":
            return Text("Nothing on offer looks like a gain.")
        case "pick" if view.decision and view.decision.kind == "destroy" and ("skip",) not in view.moves:
            # A card must go, even if all are good.
            return _FOR_A_PICK["sacrifice"]
        case "pick" if view.decision and view.decision.kind in _FOR_A_PICK:
            return _FOR_A_PICK[view.decision.kind]
    return Text("Of these choices, it looks worth the most now.")


def _strengths(view: View, card: CardFace) -> Iterator[Text]:
    if card.ongoing:
        yield card.full_text
    elif card.kind == "relic":
        yield Text("Once every turn: {effect}", effect=card.text)
    elif partners := len(cards.partners(view, card)):
        yield Plural("It links with {count} monster of yours.", "It links with {count} monsters of yours.", partners)
    else:
        yield Text("Each time that you play it: {effect}", effect=card.text)
