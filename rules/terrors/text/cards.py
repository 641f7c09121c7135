"""Rules text, generated from effects so that the two cannot disagree.

A `Phrase` lacks its last full stop, so that it can also be an option or a button. With `relic`, `destroy_this` reads
"discard this", since a Relic that is destroyed in play only goes to the discard pile.
"""

from collections.abc import Iterable, Sequence
from functools import reduce

from rules.terrors.cards.vocabulary import FREE, GAINS, VERBS, Clause, Cost, Effect, Filter, Sentence
from rules.terrors.text import nouns
from rules.terrors.text.counts import condition, for_each
from rules.terrors.text.foe import THE_FOE, THE_FOE_AT_START
from rules.text import Listing, Plural, Text

Phrase = Text | Listing


def effect_text(effect: Effect) -> Text:
    return _sentence(_effect(effect))


def trigger_text(effect: Effect) -> Text:
    return Text("As your turn starts: {effect}.", effect=_effect(effect))


def ability_text(price: Cost, effect: Effect, uses: int = 1, relic: bool = False) -> Text:
    phrase = _effect(effect, relic)
    if price != FREE:
        phrase = _priced(price, phrase, relic)
    if uses == 1:
        return _sentence(phrase)
    if uses == 2:
        return Text("{effect}. Twice a turn.", effect=phrase)
    return Text("{effect}. Up to {count} times a turn.", effect=phrase, count=uses)


def acolyte_text(effects: Iterable[Effect]) -> Text:
    first, *others = dict.fromkeys(map(_effect, effects)) or [_effect(())]
    either = reduce(lambda one, other: Text("{one}; or {other}", one=one, other=other), others, first)
    return Text("Bought face down: {effects}.", effects=either)


def short_price(price: Cost) -> Listing | None:
    """For a button, such as "2 Terror". None if nothing is paid but cards."""
    amounts = _amounts(price)
    return Listing([amounts, *_payments(price, False)[1:]]) if amounts.items else None


def offer_phrase(price: Cost, clause: Clause, relic: bool) -> Phrase:
    """What accepting a clause's `pay` costs and does."""
    return _priced(price, _body(clause, relic), relic)


def clause_phrase(clause: Clause, relic: bool = False) -> Phrase:
    phrase = _body(clause, relic)
    if clause.when and clause.pay:
        phrase = Text(
            "If {condition}, you may {pay}: {effect}",
            condition=condition(clause.when),
            pay=Listing(_payments(clause.pay, relic)),
            effect=phrase,
        )
    elif clause.when:
        phrase = Text("If {condition}: {effect}", condition=condition(clause.when), effect=phrase)
    elif clause.pay:
        phrase = Text("You may {pay}: {effect}", pay=Listing(_payments(clause.pay, relic)), effect=phrase)
    if isinstance(clause, Sentence) and clause.otherwise:
        return Text("{effect}. Otherwise: {other}", effect=phrase, other=clause_phrase(clause.otherwise, relic))
    return phrase


def _sentence(phrase: Phrase) -> Text:
    return Text("{effect}.", effect=phrase)


def _in_turn(phrases: Sequence[Phrase]) -> Phrase:
    *earlier, last = phrases
    return Listing([*map(_sentence, earlier), last], "sentences") if earlier else last


def _effect(effect: Effect, relic: bool = False) -> Phrase:
    return _in_turn([clause_phrase(sentence, relic) for sentence in effect]) if effect else Text("No effect")


def _body(clause: Clause, relic: bool) -> Phrase:
    """What a clause does once its condition holds and its price is paid."""
    gains = [_gain(verb, count) for verb in GAINS if (count := getattr(clause, verb))]
    parts = [_scaled(Listing(gains, "commas"), clause)] if gains else []
    parts += [_verb(clause, verb, relic) for verb in VERBS if verb not in GAINS and getattr(clause, verb)]
    if isinstance(clause, Sentence) and clause.choose:
        options = [clause_phrase(option, relic) for option in clause.choose]
        either = reduce(lambda one, other: Text("{one} / {other}", one=one, other=other), options)
        parts.append(Text("Choose: {options}", options=either))
    # Semicolons show how far a condition or a price reaches.
    return Listing(parts, "semicolons") if clause.when or clause.pay else _in_turn(parts)


def _scaled(phrase: Phrase, clause: Clause) -> Phrase:
    return for_each(phrase, clause.per) if clause.per else phrase


def _priced(price: Cost, effect: Phrase, relic: bool) -> Text:
    payments = Listing([_first_payment(price, relic), *_payments(price, relic)[1:]])
    return Text("{pay}: {effect}", pay=payments, effect=effect)


def _amounts(price: Cost) -> Listing:
    units = (
        (nouns.terror, price.terror),
        (nouns.coin, price.coin),
        (nouns.power, price.power),
        (nouns.health, price.health),
    )
    return Listing(unit(count) for unit, count in units if count)


def _payments(price: Cost, relic: bool) -> list[Text]:
    """Each follows "you may", or an earlier payment."""
    amounts = _amounts(price)
    payments: list[tuple[object, Text]] = [
        (amounts.items, Text("pay {amounts}", amounts=amounts)),
        (price.discard, Plural("discard a card", "discard {count} cards", price.discard)),
        (price.destroy, Plural("destroy a card in your hand", "destroy {count} cards in your hand", price.destroy)),
        (price.destroy_this, Text("discard this") if relic else Text("destroy this")),
    ]
    return [payment for due, payment in payments if due]


def _first_payment(price: Cost, relic: bool) -> Text:
    """As it starts a sentence."""
    if (amounts := _amounts(price)).items:
        return Text("Pay {amounts}", amounts=amounts)
    if price.discard:
        return Plural("Discard a card", "Discard {count} cards", price.discard)
    if price.destroy:
        return Plural("Destroy a card in your hand", "Destroy {count} cards in your hand", price.destroy)
    return Text("Discard this") if relic else Text("Destroy this")


def _gain(verb: str, count: int) -> Text:
    return {
        "power": Plural("+{count} Power", "+{count} Power", count),
        "coin": Plural("+{count} Coin", "+{count} Coin", count),
        "armor": Plural("+{count} Armor", "+{count} Armor", count),
        "terror": Plural("+{count} Terror", "+{count} Terror", count),
        "restore": Text("Restore {count}", count=count),
    }[verb]


def _verb(clause: Clause, verb: str, relic: bool) -> Phrase:
    count, only = getattr(clause, verb), clause.only or Filter()
    match verb:
        case "damage":
            return _scaled(Text("{foe} loses {amount}", foe=THE_FOE_AT_START, amount=nouns.health(count)), clause)
        case "draw":
            return _scaled(Plural("Draw a card", "Draw {count} cards", count), clause)
        case "lose_health":
            return Text("Lose {amount}", amount=nouns.health(count))
        case "foe_terror":
            return Text("{foe} loses {amount}", foe=THE_FOE_AT_START, amount=nouns.terror(count))
        case "foe_discard":
            return Plural("{foe} discards a card", "{foe} discards {count} cards", count, foe=THE_FOE_AT_START)
        case "discount":
            return Text("Your next Street card this turn costs {count} less", count=count)
        case "deliver" if clause.deliver == "deck":
            return Text("The next monster you buy this turn goes on top of your deck")
        case "deliver":
            return Text("The next monster you buy this turn goes into your hand")
        case "acolyte":
            return Plural("Gain an Acolyte", "Gain {count} Acolytes", count)
        case "discard":
            return Plural("Discard a card", "Discard {count} cards", count)
        case "cycle":
            return _up_to_times(Text("You may discard a card to draw a card"), count)
        case "sift":
            return _up_to_times(Text("Reveal your top card, and keep, discard or destroy it"), count)
        case "destroy":
            return _destroy(nouns.up_to(count, only, "card"), clause.zones)
        case "destroy_street":
            return Text("You may destroy {cards} in the Street", cards=nouns.up_to(count, only, "card"))
        case "destroy_relic":
            return Text("You may destroy {cards} of {foe}'s", foe=THE_FOE, cards=nouns.up_to(count, only, "relic"))
        case "recover":
            cards = nouns.up_to(count, only, "card")
            return Text("You may take {cards} from your discard pile into your hand", cards=cards)
        case "recover_top":
            cards = nouns.up_to(count, only, "card")
            return Text("You may put {cards} from your discard pile on top of your deck", cards=cards)
        case "take":
            return Text("You may gain {cards} from the Street, free", cards=nouns.up_to(count, only, "card"))
        case "haunt":
            return Text("You may Haunt {cards}", cards=nouns.up_to(count, only, "monster"))
        case "repeat":
            return _times(
                Text("Repeat the main effect of {card} you have in play", card=nouns.one(only, "card")), count
            )
        case "haunt_this":
            return Text("Haunt this")
        case "destroy_this":
            return Text("Discard this") if relic else Text("Destroy this")
    raise AssertionError(f"{verb} has no text")


def _destroy(cards: Text, zones: Iterable[str]) -> Text:
    return {
        ("play",): Text("You may destroy {cards} you played", cards=cards),
        ("hand",): Text("You may destroy {cards} in your hand", cards=cards),
        ("discard",): Text("You may destroy {cards} in your discard pile", cards=cards),
        ("hand", "play"): Text("You may destroy {cards} you played or in your hand", cards=cards),
        ("discard", "play"): Text("You may destroy {cards} you played or in your discard pile", cards=cards),
        ("discard", "hand"): Text("You may destroy {cards} in your hand or in your discard pile", cards=cards),
        ("discard", "hand", "play"): Text(
            "You may destroy {cards} you played, in your hand or in your discard pile", cards=cards
        ),
    }[tuple(sorted(zones))]


def _times(effect: Text, count: int) -> Text:
    if count > 2:
        return Text("{effect}, {count} times", effect=effect, count=count)
    return Text("{effect}, twice", effect=effect) if count == 2 else effect


def _up_to_times(effect: Text, count: int) -> Text:
    return Text("{effect}, up to {count} times", effect=effect, count=count) if count > 2 else _times(effect, count)
