"""Rules text, generated from effects so that the two cannot disagree.

A `Phrase` lacks its last full stop, so that it can also be an option or a button. With `relic`, `destroy_this` reads
"discard this", since a Relic that is destroyed in play only goes to the discard pile.

Players and the parser must read a text one way, even with no punctuation. So whatever governs comes first, and words
show how far it reaches: a "For each" over all that "and" joins, and an "If", a price or an option over "then" too.
"""

from collections.abc import Iterable, Sequence
from functools import reduce

from rules.terrors.cards.vocabulary import FREE, GAINS, SCALED, VERBS, Clause, Cost, Effect, Filter, Ongoing, Sentence
from rules.terrors.text import nouns
from rules.terrors.text.counts import condition, for_each
from rules.terrors.text.foe import THE_FOE, THE_FOE_AT_START
from rules.text import Listing, Plural, Text

Phrase = Text | Listing


def effect_text(effect: Effect) -> Text:
    return _sentence(effect_phrase(effect))


def trigger_text(effect: Effect) -> Text:
    return Text("As your turn starts: {effect}.", effect=effect_phrase(effect))


def ongoing_text(ongoing: Iterable[Ongoing], relic: bool = False) -> Text:
    """Triggers come last, since each reaches as far as the next."""
    return _sentence(_in_turn([_ongoing(each, relic) for each in sorted(ongoing, key=lambda each: bool(each.then))]))


def ability_text(price: Cost, effect: Effect, uses: int = 1, relic: bool = False) -> Text:
    phrase = effect_phrase(effect, relic)
    if price != FREE:
        # Without "to use", only a colon would tell the price "Discard a card" from the effect.
        pay = _price(price, relic)
        if _amounts(price).items:
            phrase = Text("{pay}: {effect}", pay=pay, effect=phrase)
        else:
            phrase = Text("{pay} to use: {effect}", pay=pay, effect=phrase)
    if uses == 1:
        return _sentence(phrase)
    if uses == 2:
        return Text("{effect}. Twice a turn.", effect=phrase)
    return Text("{effect}. Up to {count} times a turn.", effect=phrase, count=uses)


def acolyte_text(effects: Iterable[Effect]) -> Text:
    first, *others = dict.fromkeys(map(effect_phrase, effects)) or [effect_phrase(())]
    if others:
        return Text("Luck picks its kind: {effects}.", effects=reduce(_or, others, first))
    return Text("Bought face down: {effects}.", effects=first)


def short_price(price: Cost) -> Listing | None:
    """For a button, such as "2 Terror". None if nothing is paid but cards."""
    amounts = _amounts(price)
    return Listing([amounts, *_payments(price, False)[1:]]) if amounts.items else None


def offer_phrase(price: Cost, clause: Clause, relic: bool) -> Phrase:
    """What accepting a clause's `pay` costs and does."""
    return Text("{pay}: {effect}", pay=_price(price, relic), effect=_body(clause, relic))


def clause_phrase(clause: Clause, relic: bool = False) -> Phrase:
    phrase = _body(clause, relic)
    if clause.when and clause.pay:
        phrase = Text(
            "If {condition}, you may {pay}; if you do: {effect}",
            condition=condition(clause.when),
            pay=Listing(_payments(clause.pay, relic)),
            effect=phrase,
        )
    elif clause.when:
        phrase = Text("If {condition}: {effect}", condition=condition(clause.when), effect=phrase)
    elif clause.pay:
        phrase = Text("You may {pay}; if you do: {effect}", pay=Listing(_payments(clause.pay, relic)), effect=phrase)
    if isinstance(clause, Sentence) and clause.otherwise:
        return Text("{effect}. Otherwise: {other}", effect=phrase, other=clause_phrase(clause.otherwise, relic))
    return phrase


def _sentence(phrase: Phrase) -> Text:
    return Text("{effect}.", effect=phrase)


def _in_turn(phrases: Sequence[Phrase]) -> Phrase:
    *earlier, last = phrases
    return Listing([*map(_sentence, earlier), last], "sentences") if earlier else last


def effect_phrase(effect: Effect, relic: bool = False) -> Phrase:
    return _in_turn([_sentences(sentence, relic) for sentence in effect]) if effect else Text("No effect")


def _sentences(sentence: Sentence, relic: bool) -> Phrase:
    """With nothing to govern them all, a table's words are sentences of their own."""
    if sentence.when or sentence.pay:
        return clause_phrase(sentence, relic)
    if sentence.per or sentence.that_many:
        return _in_turn([*_scalables(sentence), *_others(sentence, SCALED, relic)])
    gains = [_gain(verb, count) for verb in GAINS if (count := getattr(sentence, verb))]
    return _in_turn([*([Listing(gains, "commas")] if gains else []), *_others(sentence, GAINS, relic)])


def _body(clause: Clause, relic: bool) -> Phrase:
    """What a clause does once its condition holds and its price is paid."""
    return reduce(_then, [*_scalables(clause), *_others(clause, SCALED, relic)])


def _scalables(clause: Clause) -> list[Phrase]:
    """The words that a count can multiply, as one phrase or none."""
    verbs = [verb for verb in SCALED if getattr(clause, verb)]
    if not verbs:
        return []
    phrase = reduce(_and, [_scalable(clause, verb, follows=verb != verbs[0]) for verb in verbs])
    if isinstance(clause, Sentence) and clause.that_many:
        return [Text("That many times: {effect}", effect=phrase)]
    return [for_each(phrase, clause.per) if clause.per else phrase]


def _others(clause: Clause, said: tuple[str, ...], relic: bool) -> list[Phrase]:
    parts = [_verb(clause, verb, relic) for verb in VERBS if verb not in said and getattr(clause, verb)]
    if isinstance(clause, Sentence) and clause.choose:
        options = reduce(_or, [clause_phrase(option, relic) for option in clause.choose])
        parts.append(Text("Choose: {options}", options=options))
    return parts


def _and(one: Phrase, other: Phrase) -> Text:
    return Text("{one} and {other}", one=one, other=other)


def _then(one: Phrase, other: Phrase) -> Text:
    return Text("{one}, then: {other}", one=one, other=other)


def _or(one: Phrase, other: Phrase) -> Text:
    return Text("{one}; or {other}", one=one, other=other)


def _ongoing(ongoing: Ongoing, relic: bool) -> Text:
    only, effect = ongoing.only or Filter(), effect_phrase(ongoing.then, relic)
    match ongoing.whenever:
        case "buy":
            return Text("Whenever you buy {card}: {effect}", card=nouns.one(only, "card"), effect=effect)
        case "play":
            return Text("Whenever you play {card}: {effect}", card=nouns.one(only, "card"), effect=effect)
        case "destroy":
            return Text("Whenever you destroy {card}: {effect}", card=nouns.one(only, "card"), effect=effect)
        case "turn-starts":
            return Text("As your turn starts: {effect}", effect=effect)
    if ongoing.cheaper:
        cards = nouns.things(only, "card", 2)
        return Text("You pay {count} less for {cards} in the Street", count=ongoing.cheaper, cards=cards)
    return Plural(
        "You draw an extra card as your turn ends", "You draw {count} extra cards as your turn ends", ongoing.extra_draw
    )


def _price(price: Cost, relic: bool) -> Listing:
    return Listing([_first_payment(price, relic), *_payments(price, relic)[1:]])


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


def _scalable(clause: Clause, verb: str, follows: bool) -> Text:
    count = getattr(clause, verb)
    if verb == "damage":
        return Text("{foe} loses {amount}", foe=THE_FOE if follows else THE_FOE_AT_START, amount=nouns.health(count))
    if verb == "draw" and follows:
        return Plural("draw a card", "draw {count} cards", count)
    return Plural("Draw a card", "Draw {count} cards", count) if verb == "draw" else _gain(verb, count)


def _verb(clause: Clause, verb: str, relic: bool) -> Phrase:
    count, only = getattr(clause, verb), clause.only or Filter()
    match verb:
        case "damage" | "draw":
            return _scalable(clause, verb, follows=False)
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
        case "destroy" if clause.must:
            return _must_destroy(nouns.exactly(count, only, "card"), clause.zones)
        case "destroy_street" if clause.must:
            return Text("Destroy {cards} in the Street", cards=nouns.exactly(count, only, "card"))
        case "destroy_relic" if clause.must:
            return Text("Destroy {cards} of {foe}'s", foe=THE_FOE, cards=nouns.exactly(count, only, "relic"))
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


def _must_destroy(cards: Text, zones: Iterable[str]) -> Text:
    return {
        ("play",): Text("Destroy {cards} you played", cards=cards),
        ("hand",): Text("Destroy {cards} in your hand", cards=cards),
        ("discard",): Text("Destroy {cards} in your discard pile", cards=cards),
        ("hand", "play"): Text("Destroy {cards} you played or in your hand", cards=cards),
        ("discard", "play"): Text("Destroy {cards} you played or in your discard pile", cards=cards),
        ("discard", "hand"): Text("Destroy {cards} in your hand or in your discard pile", cards=cards),
        ("discard", "hand", "play"): Text(
            "Destroy {cards} you played, in your hand or in your discard pile", cards=cards
        ),
    }[tuple(sorted(zones))]


def _times(effect: Text, count: int) -> Text:
    if count > 2:
        return Text("{effect}, {count} times", effect=effect, count=count)
    return Text("{effect}, twice", effect=effect) if count == 2 else effect


def _up_to_times(effect: Text, count: int) -> Text:
    return Text("{effect}, up to {count} times", effect=effect, count=count) if count > 2 else _times(effect, count)
