"""The cards that an effect means, as noun phrases such as "an undead monster with at most one icon"."""

from typing import NamedTuple

from rules.lam2.cards.vocabulary import VERBS, Effect, Filter
from rules.text import Argument, CardName, Listing, Plural, Text

NUMBERS = dict(
    enumerate(
        (
            Text("one"),
            Text("two"),
            Text("three"),
            Text("four"),
            Text("five"),
            Text("six"),
            Text("seven"),
            Text("eight"),
            Text("nine"),
            Text("ten"),
        ),
        start=1,
    )
)
"""For `{number}`. A language whose numbers have a gender can write `{count}`, the figure, instead."""


class _Forms(NamedTuple):
    one: Text
    several: Text
    every: Text
    one_or_two: Text
    one_to_several: Text


def picked(effect: Effect, yours: bool) -> Argument:
    """The cards that an effect picks, and where from. `yours` is false when another player carries it out."""
    if effect.card == "this":
        # Where it must be matters once an earlier effect has moved it.
        usual = effect.source == VERBS[effect.do].sources[0]
        return Text("this card") if usual else _from(Text("this card"), effect, yours)
    if effect.all_but:
        return _from(Text("all but {cards}", cards=some(effect, effect.all_but, numbered=True)), effect, yours)
    if effect.source == "deck" and not effect.look and effect.do != "draw" and not effect.up_to:
        return top_of_deck(effect.count)
    cards = some(effect, effect.count, effect.up_to)
    if effect.look:
        limited = effect.card != "any" or effect.tag or effect.named or effect.min_icons or effect.max_icons is not None
        if effect.count == 1 and effect.look != 1 and not limited:
            return Text("one of those cards")
        return Text("{cards} from there", cards=cards)
    if effect.do == "draw":
        return cards
    if effect.count != "all" if effect.source == "other-hand" else effect.random:
        cards = Text("{cards} at random", cards=cards)
    return _from(cards, effect, yours)


def offered(effect: Effect, yours: bool) -> Text:
    """The card that a swap gives."""
    if effect.offer == "this":
        return Text("this card")
    return _from_own_neighborhood(_forms(effect.offer, 1).one, yours)


def top_of_deck(count: int | str) -> Text:
    if isinstance(count, str):
        return Text("the whole deck")
    return Plural("the top card of the deck", "the top {number} cards of the deck", count, number=NUMBERS[count])


def some(wanted: Filter, count: int | str, up_to: bool = False, numbered: bool = False) -> Argument:
    """With `numbered`, a single card is "one card" rather than "a card"."""
    cards: Argument = _counted(wanted, count, up_to, numbered)
    names = [CardName(name) for name in wanted.named]
    if names and (count != 1 or numbered or wanted.tag or wanted.card != "any"):
        cards = Text("{cards} named {names}", cards=cards, names=Listing(names, "or"))
    elif names:
        cards = Listing(names, "or")
    limits: list[Text] = []
    if least := wanted.min_icons:
        limits.append(Plural("at least {number} icon", "at least {number} icons", least, number=NUMBERS[least]))
    if most := wanted.max_icons:
        limits.append(Plural("at most {number} icon", "at most {number} icons", most, number=NUMBERS[most]))
    elif most == 0:
        limits.append(Text("no icons"))
    return Text("{cards} with {icons}", cards=cards, icons=Listing(limits)) if limits else cards


def _counted(wanted: Filter, count: int | str, up_to: bool, numbered: bool) -> Text:
    if wanted.tag and wanted.tag.casefold() == "neutral":
        # Before the noun, it would read as the side.
        untagged = _counted(wanted.model_copy(update={"tag": None}), count, up_to, numbered)
        return Text("{cards} tagged {tag}", cards=untagged, tag=CardName(wanted.tag))
    amount = 1 if isinstance(count, str) else count
    forms = _tagged_forms(wanted.card, amount, wanted.tag) if wanted.tag else _forms(wanted.card, amount)
    if amount == 1 and not numbered:
        return forms.every if count == "all" else forms.one
    if up_to:
        return forms.one_or_two if amount == 2 else forms.one_to_several
    return forms.several


def _forms(side: str, count: int) -> _Forms:
    number = NUMBERS[count]
    match side:
        case "hero":
            return _Forms(
                Text("a hero"),
                Plural("{number} hero", "{number} heroes", count, number=number),
                Text("every hero"),
                Text("one or two heroes"),
                Text("one to {number} heroes", count=count, number=number),
            )
        case "monster":
            return _Forms(
                Text("a monster"),
                Plural("{number} monster", "{number} monsters", count, number=number),
                Text("every monster"),
                Text("one or two monsters"),
                Text("one to {number} monsters", count=count, number=number),
            )
        case "neutral":
            return _Forms(
                Text("a neutral card"),
                Plural("{number} neutral card", "{number} neutral cards", count, number=number),
                Text("every neutral card"),
                Text("one or two neutral cards"),
                Text("one to {number} neutral cards", count=count, number=number),
            )
        case _:
            return _Forms(
                Text("a card"),
                Plural("{number} card", "{number} cards", count, number=number),
                Text("every card"),
                Text("one or two cards"),
                Text("one to {number} cards", count=count, number=number),
            )


def _tagged_forms(side: str, count: int, word: str) -> _Forms:
    number, tag, vowel = NUMBERS[count], CardName(word), word[0] in "aeiouAEIOU"
    match side:
        case "hero":
            return _Forms(
                Text("an {tag} hero", tag=tag) if vowel else Text("a {tag} hero", tag=tag),
                Plural("{number} {tag} hero", "{number} {tag} heroes", count, number=number, tag=tag),
                Text("every {tag} hero", tag=tag),
                Text("one or two {tag} heroes", tag=tag),
                Text("one to {number} {tag} heroes", count=count, number=number, tag=tag),
            )
        case "monster":
            return _Forms(
                Text("an {tag} monster", tag=tag) if vowel else Text("a {tag} monster", tag=tag),
                Plural("{number} {tag} monster", "{number} {tag} monsters", count, number=number, tag=tag),
                Text("every {tag} monster", tag=tag),
                Text("one or two {tag} monsters", tag=tag),
                Text("one to {number} {tag} monsters", count=count, number=number, tag=tag),
            )
        case "neutral":
            return _Forms(
                Text("an {tag} neutral card", tag=tag) if vowel else Text("a {tag} neutral card", tag=tag),
                Plural("{number} {tag} neutral card", "{number} {tag} neutral cards", count, number=number, tag=tag),
                Text("every {tag} neutral card", tag=tag),
                Text("one or two {tag} neutral cards", tag=tag),
                Text("one to {number} {tag} neutral cards", count=count, number=number, tag=tag),
            )
        case _:
            return _Forms(
                Text("an {tag} card", tag=tag) if vowel else Text("a {tag} card", tag=tag),
                Plural("{number} {tag} card", "{number} {tag} cards", count, number=number, tag=tag),
                Text("every {tag} card", tag=tag),
                Text("one or two {tag} cards", tag=tag),
                Text("one to {number} {tag} cards", count=count, number=number, tag=tag),
            )


def _from(cards: Argument, effect: Effect, yours: bool) -> Text:
    # In a gift, `other` is who gets the card.
    other = "chosen" if effect.do == "give" else effect.other
    match effect.source, other:
        case "neighborhoods", _ if effect.several:
            return Text("{cards} from the table", cards=cards)
        case "neighborhoods", _:
            return Text("{cards} from any neighborhood", cards=cards)
        case "your-neighborhood", _:
            return _from_own_neighborhood(cards, yours)
        case "other-neighborhoods", "next":
            return Text("{cards} from the next player's neighborhood", cards=cards)
        case "other-neighborhoods", "previous":
            return Text("{cards} from the previous player's neighborhood", cards=cards)
        case "other-neighborhoods", "same":
            return Text("{cards} from that same player's neighborhood", cards=cards)
        case "other-neighborhoods", _ if effect.several:
            return Text("{cards} from the other neighborhoods", cards=cards)
        case "other-neighborhoods", _:
            return Text("{cards} from another player's neighborhood", cards=cards)
        case "your-hand", _ if yours:
            return Text("{cards} from your hand", cards=cards)
        case "your-hand", _:
            return Text("{cards} from their hand", cards=cards)
        case "other-hand", "next":
            return Text("{cards} from the next player's hand", cards=cards)
        case "other-hand", "previous":
            return Text("{cards} from the previous player's hand", cards=cards)
        case "other-hand", "same":
            return Text("{cards} from that same player's hand", cards=cards)
        case "other-hand", _:
            return Text("{cards} from another player's hand", cards=cards)
        case "deck", _:
            return Text("{cards} from the deck", cards=cards)
    return Text("{cards} from the discards", cards=cards)


def _from_own_neighborhood(cards: Argument, yours: bool) -> Text:
    if yours:
        return Text("{cards} from your neighborhood", cards=cards)
    return Text("{cards} from their neighborhood", cards=cards)
