"""A card's rules text, generated from its effect so that the two cannot disagree."""

from collections.abc import Sequence

from rules.lam2.cards.vocabulary import Condition, Filter, Step

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
OTHER = {"chosen": "another player", "next": "the next player", "previous": "the previous player"}
SUBJECTS = {
    "other": "another player of your choice",
    "others": "each other player",
    "everyone": "every player",
    "next": "the next player",
    "previous": "the previous player",
}
ZONES = {
    "neighborhoods": "any neighborhood",
    "your-neighborhood": "{your} neighborhood",
    "other-neighborhoods": "{other}'s neighborhood",
    "your-hand": "{your} hand",
    "other-hand": "{other}'s hand",
    "deck": "the deck",
    "discards": "the discards",
}
SENTENCES = {
    "draw": "draw {cards}",
    "take": "take {cards} into {your} hand",
    "discard": "discard {cards}",
    "steal": "steal {cards} into {your} neighborhood",
    "revive": "revive {cards} into {your} neighborhood",
    "place": "put {cards} into {your} neighborhood",
    "give": "move {cards} to {other}'s neighborhood",
    "pass": "pass {cards} to {other}'s hand",
    "return": "return {cards} to {owner} hand",
    "bury": "put {cards} under the deck",
    "stack": "put {cards} on top of the deck",
    "swap": "swap {offer} for {cards}",
    "swap-hands": "swap hands with {other}",
    "peek": "look at {sight}",
    "reveal": "show everyone {sight}",
    "shuffle": "shuffle the deck",
    "copy": "use the skill of {cards}",
    "again": "take another turn",
    "skip": "make {other} miss a turn",
}


def skill_text(steps: Sequence[Step], optional: bool, choose_one: bool) -> str:
    text = (", or " if choose_one else ", then ").join(_clause(step) for step in steps)
    return _sentence(f"you can {text}" if optional else text) if steps else ""


def step_text(step: Step) -> str:
    return _sentence(_clause(step))


def own_step_text(step: Step) -> str:
    """Addressed to whoever carries the step out."""
    return _sentence(_action(step, "your"))


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _clause(step: Step) -> str:
    your = "your" if step.who == "you" else "their"
    text = _action(step, your)
    if step.who != "you":
        text = f"make {SUBJECTS[step.who]} {text}"
    if step.when:
        text += f" if {_condition(step.when, your)}"
    if step.unless:
        text += f" unless {_condition(step.unless, your)}"
    return text


def _action(step: Step, your: str) -> str:
    other = OTHER[step.other]
    holder = other
    if step.do == "give" and step.source == "other-neighborhoods":
        holder, other = OTHER["chosen"], "a third player" if step.other == "chosen" else other
    zone = ZONES.get(step.source, "").format(your=your, other=holder)
    offer = "this card" if step.offer == "this" else f"a {_noun(step.offer)} from {your} neighborhood"
    sight = f"{other}'s faction" if step.source == "faction" else _top(step.count) if step.source == "deck" else zone
    owner = your if step.source == "your-neighborhood" or step.card == "this" else "the owner's"
    words = {"your": your, "other": other, "offer": offer, "sight": sight, "owner": owner}
    template = SENTENCES[step.do]
    if step.source == "other-neighborhoods":
        template = template.replace("{your} neighborhood", "{your}s")
    text = template.format(cards=_cards(step, zone), **words)
    if step.look:
        return f"look at {_top(step.look) if step.source == 'deck' else zone} and {text}"
    return text


def _cards(step: Step, zone: str) -> str:
    if step.card == "this":
        return "this card"
    if step.source == "deck" and not step.look and step.do != "draw" and not step.up_to:
        return _top(step.count)
    cards = _some(step, step.count, step.up_to)
    if step.look:
        return "one of those cards" if cards == "a card" and step.look != 1 else f"{cards} from there"
    if step.do == "draw":
        return cards
    if step.random or step.source == "other-hand":
        cards += "" if step.count == "all" else " at random"
    if step.count != 1:
        zone = {"any neighborhood": "the table", "another player's neighborhood": "the other neighborhoods"}.get(
            zone, zone
        )
    return f"{cards} from {zone}"


def _top(count: int | str) -> str:
    if isinstance(count, str):
        return "the whole deck"
    return "the top card of the deck" if count == 1 else f"the top {NUMBERS[count]} cards of the deck"


def _noun(card: str) -> str:
    return {"any": "card", "neutral": "neutral card"}.get(card, card)


def _some(cards: Filter, count: int | str, up_to: bool = False) -> str:
    """Such as "an undead monster with at most one icon"."""
    several = count not in (1, "all")
    noun = " ".join(filter(None, (cards.tag, _noun(cards.card)))) + "s" * several
    if isinstance(count, str):
        amount = "every"
    elif count == 1:
        amount = "an" if noun[0].lower() in "aeiou" else "a"
    else:
        amount = f"one {'or' if count == 2 else 'to'} {NUMBERS[count]}" if up_to else NUMBERS[count]
    text = f"{amount} {noun}"
    if cards.named and (several or cards.tag or cards.card != "any"):
        text += f" named {' or '.join(cards.named)}"
    elif cards.named:
        text = (" and " if count == "all" else " or ").join(cards.named)
    limits = [
        f"at {word} {NUMBERS[limit]} icon{'s' * (limit != 1)}" if limit else "no icons"
        for word, limit in (("least", cards.min_icons or None), ("most", cards.max_icons))
        if limit is not None
    ]
    return f"{text} with {' and '.join(limits)}" if limits else text


def _condition(condition: Condition, your: str) -> str:
    zone = {"neighborhoods": "on the table", "other-neighborhoods": "in the other neighborhoods"}.get(
        condition.zone, "in " + ZONES[condition.zone].format(your=your, other="")
    )
    cards = _some(condition, condition.at_least)
    return f"{cards} is {zone}" if condition.at_least == 1 else f"at least {cards} are {zone}"
