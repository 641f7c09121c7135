"""One effect as a clause."""

from typing import NamedTuple

from rules.lam2.cards.vocabulary import Condition, Effect
from rules.lam2.text.nouns import offered, picked, some, top_of_deck
from rules.text import Plural, Text


class Clause(NamedTuple):
    """The same words twice, since nothing changes the case of a text."""

    opening: Text
    """At the start of a sentence."""
    inner: Text
    """After "then", "or", "you can" or "make every player", so an infinitive."""


HANDS = {
    "chosen": Text("another player's hand"),
    "next": Text("the next player's hand"),
    "previous": Text("the previous player's hand"),
    "same": Text("that same player's hand"),
}
NEIGHBORHOODS = {
    "chosen": Text("another player's neighborhood"),
    "next": Text("the next player's neighborhood"),
    "previous": Text("the previous player's neighborhood"),
    "same": Text("that same player's neighborhood"),
}
FACTIONS = {
    "chosen": Text("another player's faction"),
    "next": Text("the next player's faction"),
    "previous": Text("the previous player's faction"),
    "same": Text("that same player's faction"),
}
CARDLESS = {
    ("swap-hands", "chosen"): Clause(Text("Swap hands with another player"), Text("swap hands with another player")),
    ("swap-hands", "next"): Clause(Text("Swap hands with the next player"), Text("swap hands with the next player")),
    ("swap-hands", "previous"): Clause(
        Text("Swap hands with the previous player"), Text("swap hands with the previous player")
    ),
    ("swap-hands", "same"): Clause(Text("Swap hands with that same player"), Text("swap hands with that same player")),
    ("skip", "same"): Clause(Text("Make that same player miss a turn"), Text("make that same player miss a turn")),
    ("skip", "chosen"): Clause(Text("Make another player miss a turn"), Text("make another player miss a turn")),
    ("skip", "next"): Clause(Text("Make the next player miss a turn"), Text("make the next player miss a turn")),
    ("skip", "previous"): Clause(
        Text("Make the previous player miss a turn"), Text("make the previous player miss a turn")
    ),
    ("shuffle", "chosen"): Clause(Text("Shuffle the deck"), Text("shuffle the deck")),
    ("again", "chosen"): Clause(Text("Take another turn"), Text("take another turn")),
}
"""By `do` and `other`."""


def clause(effect: Effect) -> Clause:
    """With who carries it out, and when."""
    yours = effect.who == "you"
    words = action(effect, yours) if yours else _made_to(effect.who, action(effect, yours).inner)
    if effect.when:
        when = _condition(effect.when, yours)
        words = Clause(*(Text("{action} if {condition}", action=form, condition=when) for form in words))
    if effect.unless:
        unless = _condition(effect.unless, yours)
        words = Clause(*(Text("{action} unless {condition}", action=form, condition=unless) for form in words))
    return words


def action(effect: Effect, yours: bool) -> Clause:
    """Only what is done. `yours` is false when it is said of another player."""
    if not effect.source:
        return CARDLESS[effect.do, effect.other]
    if effect.do == "peek":
        sight = _sight(effect, effect.count, yours)
        return Clause(Text("Look at {sight}", sight=sight), Text("look at {sight}", sight=sight))
    if effect.do == "reveal":
        sight = _sight(effect, effect.count, yours)
        return Clause(Text("Show everyone {sight}", sight=sight), Text("show everyone {sight}", sight=sight))
    words = _with_cards(effect, yours)
    if effect.look:
        sight, then = _sight(effect, effect.look, yours), words.inner
        return Clause(
            Text("Look at {sight} and {action}", sight=sight, action=then),
            Text("look at {sight} and {action}", sight=sight, action=then),
        )
    return words


def _with_cards(effect: Effect, yours: bool) -> Clause:
    cards = picked(effect, yours)
    match effect.do:
        case "draw":
            return Clause(Text("Draw {cards}", cards=cards), Text("draw {cards}", cards=cards))
        case "take" if yours:
            return Clause(
                Text("Take {cards} into your hand", cards=cards), Text("take {cards} into your hand", cards=cards)
            )
        case "take":
            return Clause(
                Text("Take {cards} into their hand", cards=cards), Text("take {cards} into their hand", cards=cards)
            )
        case "discard":
            return Clause(Text("Discard {cards}", cards=cards), Text("discard {cards}", cards=cards))
        case "steal" if effect.source == "other-neighborhoods" and yours:
            return Clause(Text("Steal {cards} into yours", cards=cards), Text("steal {cards} into yours", cards=cards))
        case "steal" if effect.source == "other-neighborhoods":
            return Clause(
                Text("Steal {cards} into theirs", cards=cards), Text("steal {cards} into theirs", cards=cards)
            )
        case "steal" if yours:
            return Clause(
                Text("Steal {cards} into your neighborhood", cards=cards),
                Text("steal {cards} into your neighborhood", cards=cards),
            )
        case "steal":
            return Clause(
                Text("Steal {cards} into their neighborhood", cards=cards),
                Text("steal {cards} into their neighborhood", cards=cards),
            )
        case "revive" if yours:
            return Clause(
                Text("Revive {cards} into your neighborhood", cards=cards),
                Text("revive {cards} into your neighborhood", cards=cards),
            )
        case "revive":
            return Clause(
                Text("Revive {cards} into their neighborhood", cards=cards),
                Text("revive {cards} into their neighborhood", cards=cards),
            )
        case "place" if yours:
            return Clause(
                Text("Put {cards} into your neighborhood", cards=cards),
                Text("put {cards} into your neighborhood", cards=cards),
            )
        case "place":
            return Clause(
                Text("Put {cards} into their neighborhood", cards=cards),
                Text("put {cards} into their neighborhood", cards=cards),
            )
        case "give":
            return Clause(
                Text("Move {cards} to {place}", cards=cards, place=_receiving_neighborhood(effect)),
                Text("move {cards} to {place}", cards=cards, place=_receiving_neighborhood(effect)),
            )
        case "pass":
            return Clause(
                Text("Pass {cards} to {place}", cards=cards, place=HANDS[effect.other]),
                Text("pass {cards} to {place}", cards=cards, place=HANDS[effect.other]),
            )
        case "return" if effect.source != "your-neighborhood" and effect.card != "this":
            return Clause(
                Text("Return {cards} to the owner's hand", cards=cards),
                Text("return {cards} to the owner's hand", cards=cards),
            )
        case "return" if yours:
            return Clause(
                Text("Return {cards} to your hand", cards=cards), Text("return {cards} to your hand", cards=cards)
            )
        case "return":
            return Clause(
                Text("Return {cards} to their hand", cards=cards), Text("return {cards} to their hand", cards=cards)
            )
        case "bury":
            return Clause(
                Text("Put {cards} under the deck", cards=cards), Text("put {cards} under the deck", cards=cards)
            )
        case "stack":
            return Clause(
                Text("Put {cards} on top of the deck", cards=cards), Text("put {cards} on top of the deck", cards=cards)
            )
        case "swap":
            return Clause(
                Text("Swap {offer} for {cards}", offer=offered(effect, yours), cards=cards),
                Text("swap {offer} for {cards}", offer=offered(effect, yours), cards=cards),
            )
        case "copy":
            return Clause(Text("Use the skill of {cards}", cards=cards), Text("use the skill of {cards}", cards=cards))
    raise ValueError(f"not a verb that picks cards: {effect.do}")


def _receiving_neighborhood(effect: Effect) -> Text:
    if effect.source == "other-neighborhoods" and effect.other == "chosen":
        return Text("a third player's neighborhood")
    return NEIGHBORHOODS[effect.other]


def _sight(effect: Effect, depth: int | str, yours: bool) -> Text:
    if effect.source == "deck":
        return top_of_deck(depth)
    if effect.source == "your-hand":
        return Text("your hand") if yours else Text("their hand")
    return (FACTIONS if effect.source == "faction" else HANDS)[effect.other]


def _made_to(who: str, action: Text) -> Clause:
    match who:
        case "other":
            return Clause(
                Text("Make another player of your choice {action}", action=action),
                Text("make another player of your choice {action}", action=action),
            )
        case "others":
            return Clause(
                Text("Make each other player {action}", action=action),
                Text("make each other player {action}", action=action),
            )
        case "everyone":
            return Clause(
                Text("Make every player {action}", action=action), Text("make every player {action}", action=action)
            )
        case "same":
            return Clause(
                Text("Make that same player {action}", action=action),
                Text("make that same player {action}", action=action),
            )
        case "next":
            return Clause(
                Text("Make the next player {action}", action=action),
                Text("make the next player {action}", action=action),
            )
        case _:
            return Clause(
                Text("Make the previous player {action}", action=action),
                Text("make the previous player {action}", action=action),
            )


def _condition(condition: Condition, yours: bool) -> Text:
    count, cards = condition.at_least, some(condition, condition.at_least)
    match condition.zone:
        case "neighborhoods":
            return Plural("{cards} is on the table", "at least {cards} are on the table", count, cards=cards)
        case "other-neighborhoods":
            return Plural(
                "{cards} is in the other neighborhoods",
                "at least {cards} are in the other neighborhoods",
                count,
                cards=cards,
            )
        case "discards":
            return Plural("{cards} is in the discards", "at least {cards} are in the discards", count, cards=cards)
        case _ if yours:
            return Plural(
                "{cards} is in your neighborhood", "at least {cards} are in your neighborhood", count, cards=cards
            )
        case _:
            return Plural(
                "{cards} is in their neighborhood", "at least {cards} are in their neighborhood", count, cards=cards
            )
