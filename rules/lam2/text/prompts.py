"""What a player is asked."""

from rules.game import Seat
from rules.lam2.cards.compiled import Cards
from rules.lam2.cards.steps import Step
from rules.lam2.state import HAND_LIMIT, Pending
from rules.lam2.text.cards import effect_text, own_effect_text
from rules.lam2.view import Decision
from rules.text import WHO, CardName, Listing, Text

CARD_ACTIONS = {
    "draw": Text("Draw"),
    "take": Text("Take into your hand"),
    "discard": Text("Discard"),
    "steal": Text("Steal"),
    "revive": Text("Revive"),
    "place": Text("Put in your neighborhood"),
    "return": Text("Return to hand"),
    "bury": Text("Put under the deck"),
    "stack": Text("Put on top of the deck"),
    "swap": Text("Take in the swap"),
    "copy": Text("Copy its skill"),
}
PLAYER_ACTIONS = {
    "give": Text("Their neighborhood gets it"),
    "pass": Text("Their hand gets it"),
    "peek": Text("Look at theirs"),
    "swap-hands": Text("Swap hands with them"),
    "skip": Text("They miss a turn"),
}


def turn_prompt(held: int) -> Text:
    if not held:
        return Text("Your hand is empty, so draw a card.")
    return Text("Play a card or draw one.") if held < HAND_LIMIT else Text("Your hand is full, so play a card.")


def decision_of(cards: Cards, pending: Pending, reactor: Seat | None) -> Decision:
    face = cards.faces[pending.kind]
    name = CardName(face.name)
    if pending.effect is None:
        options = tuple(effect_text(step.effect) for step in cards.skills[pending.kind].written)
        return Decision(face, Text("{card}: choose one.", card=name), None, options)
    step = cards.step(pending)
    text = own_effect_text(step.effect) if pending.assigned else effect_text(step.effect)
    request, action = _request(step, pending)
    sentences = Listing([text, request], "sentences") if request else text
    prompt = Text("{card}: {sentences}", card=name, sentences=sentences)
    return Decision(face, prompt, action, (), "keep" if step.all_but else step.verb, pending.other, reactor)


def _request(step: Step, pending: Pending) -> tuple[Text | None, Text | None]:
    """What is being chosen just now, and what happens to it."""
    if not pending.assigned:
        return (Text("Choose who.") if step.effect.who == "other" else None), Text("They must do it")
    if step.needs_other and pending.other is None:
        return Text("Choose the player."), PLAYER_ACTIONS.get(step.verb) or Text("Pick from their cards")
    if step.all_but:
        return Text("Choose another card to stay.") if pending.kept else Text("Choose a card to stay."), Text("Keep")
    if step.awaits_offer(pending):
        return Text("Choose the card to give."), Text("Give in the swap")
    action = _card_action(step.verb, pending.other)
    if not action or step.automatic or (step.look and not pending.looked):
        return None, action
    if step.verb == "swap":
        return Text("Choose the card to take."), action
    return (Text("Choose another card.") if pending.done else Text("Choose the card.")), action


def _card_action(verb: str, other: Seat | None) -> Text | None:
    if other is not None and verb == "give":
        return Text("Move to {other}", other=WHO[other])
    if other is not None and verb == "pass":
        return Text("Pass to {other}", other=WHO[other])
    return CARD_ACTIONS.get(verb)
