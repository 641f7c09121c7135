"""What a player is asked: a decision, or whether to end a turn that would waste something."""

from collections.abc import Iterable

from rules.terrors.cards.faces import CardFace
from rules.terrors.cards.steps import FORCED_DISCARD, MAKE_ROOM, RISE, Step
from rules.terrors.text import nouns
from rules.terrors.view import Decision, Waste
from rules.text import CardName, Listing, Plural, Text

_RULES = {
    RISE.path: Text("Haunt"),
    FORCED_DISCARD.path: Text("A curse"),
    MAKE_ROOM.path: Text("Three Relics at most"),
}
_PROMPTS = {
    "choose": Text("Choose one."),
    "pay": Text("Use its optional effect?"),
    "discard": Text("Discard a card."),
    "sacrifice": Text("Destroy a card in your hand, for good."),
    "cycle": Text("You may discard a card to draw a card."),
    "destroy": Text("You may destroy one of your cards, for good."),
    "destroy_street": Text("You may destroy a card in the Street."),
    "destroy_relic": Text("You may break a Relic of the foe's, until they draw it again."),
    "recover": Text("You may take a discarded card into your hand."),
    "recover_top": Text("You may put a discarded card on top of your deck."),
    "take": Text("You may gain a card from the Street, free."),
    "haunt": Text("You may Haunt a monster: it stays, and works again next turn."),
    "repeat": Text("Repeat the main effect of a card in play."),
    "rise": Text("Which Haunted monster works next?"),
    "make_room": Text("Discard an older Relic to make room."),
}
_COMPULSORY = {
    "destroy": Text("Destroy one of your cards, for good."),
    "destroy_street": Text("Destroy a card in the Street."),
    "destroy_relic": Text("Break a Relic of the foe's, until they draw it again."),
}
_SIFT_OPTIONS = (Text("Keep it on top"), Text("Discard it"), Text("Destroy it for good"))


def decision(step: Step, left: int) -> Decision:
    prompt = (_COMPULSORY if step.must else _PROMPTS)[step.verb]
    if left > 1:
        prompt = Plural("{prompt} ({count} left)", "{prompt} ({count} left)", left, prompt=prompt)
    return Decision(step.verb, _RULES.get(step.path) or CardName(step.owner), prompt, step.labels)


def sifting(step: Step, top: CardFace) -> Decision:
    prompt = Text(
        "Your deck's top card is {card}: “{effect}” Draw it next, discard it until the next shuffle, or destroy it?",
        card=CardName(top.name),
        effect=top.full_text,
    )
    return Decision(step.verb, CardName(step.owner), prompt, _SIFT_OPTIONS)


def unplayed(count: int) -> Waste:
    return Waste("play", Plural("You have {count} unplayed card.", "You have {count} unplayed cards.", count))


def unlinked() -> Waste:
    return Waste("horde", Text("You can still link a Horde."))


def unused(names: Iterable[str]) -> Waste:
    return Waste("use", Text("You can still use {abilities}.", abilities=Listing(map(CardName, names))))


def unspent(coin: int) -> Waste:
    return Waste("buy", Text("You can still buy a card with your {coin}.", coin=nouns.coin(coin)))


def unbroken(names: Iterable[str]) -> Waste:
    return Waste("break", Text("You have the Power to break {relics}.", relics=Listing(map(CardName, names), "or")))
