"""Rules text, generated from effects so that the two cannot disagree."""

from collections import Counter
from collections.abc import Iterable

from rules.prose import listing
from rules.terrors.cards.vocabulary import FREE, GAINS, VERBS, Clause, Condition, Cost, Count, Effect, Filter, Sentence

ANY_CARD = Filter()
KINDS = {
    "monster": "monster",
    "relic": "Relic",
    "starter": "starting card",
    "acolyte": "Acolyte",
    "influence": "Influence card",
}
ZONES = {"play": "you played", "hand": "in your hand", "discard": "in your discard pile"}
PLACES = {
    "play": "in play",
    "relics": "in play",
    "foe-relics": "of the foe's",
    "horde": "in your largest Horde",
    "hand": "in your hand",
    "discard": "in your discard pile",
    "gained": "gained this turn",
    "destroyed": "destroyed this turn",
}
UNITS = {
    "terror": "Terror",
    "armor": "Armor",
    "health": "health",
    "foe-health": "health",
    "deficit": "health less than the foe",
}
TEMPLATES = {
    "damage": "The foe loses {n} health{each}",
    "draw": "Draw {cards}{each}",
    "lose_health": "Lose {n} health",
    "foe_terror": "The foe loses {n} Terror",
    "foe_discard": "The foe discards {cards}",
    "discount": "Your next Street card this turn costs {n} less",
    "acolyte": "Gain {acolytes}",
    "discard": "Discard {cards}",
    "cycle": "You may discard a card to draw a card{times}",
    "sift": "Reveal your top card, and keep, discard or destroy it{times}",
    "destroy": "You may destroy {picks} {zones}",
    "destroy_street": "You may destroy {picks} in the Street",
    "destroy_relic": "You may destroy {relics} of the foe's",
    "recover": "You may take {picks} from your discard pile into your hand",
    "recover_top": "You may put {picks} from your discard pile on top of your deck",
    "take": "You may gain {picks} from the Street, free",
    "haunt": "You may Haunt {monsters}",
    "repeat": "Repeat the main effect of {one} you have in play{times}",
    "haunt_this": "Haunt this",
    "destroy_this": "Destroy this",
}
DELIVERIES = {"deck": "on top of your deck", "hand": "into your hand"}


def effect_text(effect: Effect) -> str:
    return " ".join(clause_text(sentence) for sentence in effect)


def ability_text(price: Cost, effect: Effect, uses: int = 1) -> str:
    text = effect_text(effect) or "No effect."
    if price != FREE:
        text = f"{capital(cost_text(price))}: {text}"
    return text if uses == 1 else f"{text} {capital(_times(uses))} a turn."


def relic_text(price: Cost, effect: Effect) -> str:
    """A Relic destroyed in play only goes to the discard pile, so its text says that."""
    return ability_text(price, effect).replace("Destroy this", "Discard this").replace("destroy this", "discard this")


def clause_text(clause: Clause) -> str:
    gates = [f"If {_condition(clause.when)}"] if clause.when else []
    if clause.pay:
        gates.append(f"you may {cost_text(clause.pay)}")
    text = f"{capital(', '.join(gates))}: {body_text(clause)}" if gates else body_text(clause)
    if isinstance(clause, Sentence) and clause.otherwise:
        text += f" Otherwise: {clause_text(clause.otherwise)}"
    return text


def body_text(clause: Clause) -> str:
    """What a clause does once its condition holds and its price is paid."""
    each = f" for {_each(clause.per)}" if clause.per else ""
    gains = [_gain(verb, amount) for verb in GAINS if (amount := getattr(clause, verb))]
    parts = [", ".join(gains) + each] if gains else []
    parts += [_verb(clause, verb, each) for verb in VERBS if verb not in GAINS and getattr(clause, verb)]
    if isinstance(clause, Sentence) and clause.choose:
        parts.append("Choose: " + " / ".join(clause_text(option).removesuffix(".") for option in clause.choose))
    # Semicolons show how far a condition or a price reaches.
    return ("; " if clause.when or clause.pay else ". ").join(parts) + "."


def cost_text(cost: Cost) -> str:
    amounts = {"Terror": cost.terror, "Coin": cost.coin, "Power": cost.power, "health": cost.health}
    paid = [f"{amount} {unit}" for unit, amount in amounts.items() if amount]
    parts = [f"pay {listing(paid)}"] if paid else []
    if cost.discard:
        parts.append(f"discard {_cards(cost.discard)}")
    if cost.destroy:
        parts.append(f"destroy {_cards(cost.destroy)} in your hand")
    if cost.destroy_this:
        parts.append("destroy this")
    return listing(parts)


def tallied(names: Iterable[str]) -> str:
    """Such as "Cultist ×3 and Ghoul"."""
    return listing(name if times == 1 else f"{name} ×{times}" for name, times in Counter(names).items())


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _gain(verb: str, amount: int) -> str:
    return f"Restore {amount}" if verb == "restore" else f"+{amount} {verb.title()}"


def _verb(clause: Clause, verb: str, each: str) -> str:
    if verb == "deliver":
        return f"The next monster you buy this turn goes {DELIVERIES[str(clause.deliver)]}"
    amount, only = int(getattr(clause, verb)), clause.only or ANY_CARD
    up_to = "up to " if amount > 1 else ""
    return TEMPLATES[verb].format(
        n=amount,
        each=each,
        times="" if amount == 1 else f", {_times(amount, verb != 'repeat')}",
        cards=_cards(amount),
        acolytes=_cards(amount, noun="Acolyte"),
        picks=up_to + _cards(amount, only),
        relics=up_to + _cards(amount, only, "Relic"),
        monsters=up_to + _cards(amount, only, "monster"),
        one=_cards(1, only),
        zones=listing((ZONES[zone] for zone in ZONES if zone in clause.zones), "or"),
    )


def _times(times: int, optional: bool = True) -> str:
    return "twice" if times == 2 else f"{'up to ' * optional}{times} times"


def _cards(amount: int, only: Filter = ANY_CARD, noun: str = "card") -> str:
    return _counted(amount, _noun(only, noun, amount != 1))


def _counted(amount: int, noun: str) -> str:
    if amount != 1:
        return f"{amount} {noun}"
    return f"an{noun}" if noun.startswith("other ") else f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def _noun(only: Filter, noun: str, plural: bool) -> str:
    noun = KINDS[only.kind] if only.kind else noun
    if only.named:
        noun = f"{only.named} card" if plural else only.named
    if only.faction:
        noun = f"{only.faction.title()} {noun}"
    return noun + "s" * plural + ("" if only.max_cost is None else f" costing {only.max_cost} or less")


def _things(count: Count, plural: bool) -> str:
    if count.of in UNITS:
        return UNITS[count.of]
    if count.of == "factions":
        return f"faction{'s' * plural} in play"
    noun = {"relics": "Relic", "foe-relics": "Relic", "haunted": "monster", "horde": "monster"}.get(count.of, "card")
    things = _noun(count, noun, plural)
    return "other " * count.other + (f"Haunted {things}" if count.of == "haunted" else f"{things} {PLACES[count.of]}")


def _each(count: Count) -> str:
    owner = "the foe has" if count.of == "foe-health" else "you have"
    things = _things(count, count.every > 1)
    if count.of in UNITS:
        things = "health you are behind" if count.of == "deficit" else f"{things} {owner}"
    elif count.of in ("play", "relics", "factions"):
        things = things.removesuffix(" in play") + " you have in play"
    elif count.of == "haunted":
        things += " of yours"
    return f"each {things}" if count.every == 1 else f"every {count.every} {things}"


def _condition(when: Condition) -> str:
    least, most = when.at_least, when.at_most
    if most is None and least in (None, 1):
        if when.of == "deficit":
            return "you have less health than the foe"
        amount = f"any {UNITS[when.of]}" if when.of in UNITS else _counted(1, _things(when, False))
    else:
        bounds = f"at least {least}" if most is None else f"{least} to {most}" if least else f"at most {most}"
        bounds = "no" if most == 0 else f"exactly {most}" if least == most else bounds
        amount = f"{bounds} {_things(when, most != 1)}"
    if when.of in ("foe-health", "foe-relics"):
        return "the foe has " + amount.removesuffix(" of the foe's")
    return f"you have {amount}"
