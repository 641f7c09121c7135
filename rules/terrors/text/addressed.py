"""The log's sentences as they are said to the player whom they concern."""

from rules.addressing import Addressing
from rules.game import Seat
from rules.text import WHO, Plural, Text, template

_DONE_BY_YOU = {
    "{who} picked {overlord}.": template("You picked {overlord}."),
    "{who} chose two Influence cards.": template("You chose two Influence cards."),
    "{who} took {one} and {other}.": template("You took {one} and {other}."),
    "{who} played {cards}.": template("You played {cards}."),
    "{who} drew {cards}.": template("You drew {cards}."),
    "{who} bought {card} at {haven}: {reward}": template("You bought {card} at {haven}: {reward}"),
    "{who} linked {left} to {right}: {effect}": template("You linked {left} to {right}: {effect}"),
    "{who} linked {left} to {right}.": template("You linked {left} to {right}."),
    "{who} chose for {card}: {option}.": template("You chose for {card}: {option}."),
    "{who} set off {card}: {effect}.": template("You set off {card}: {effect}."),
    "{who} used {ability}.": template("You used {ability}."),
    "{who} used {card}.": template("You used {card}."),
    "{who} bought {card}.": template("You bought {card}."),
    "{who} destroyed {card} at Westminster Abbey.": template("You destroyed {card} at Westminster Abbey."),
    "{who} revealed {card} and kept it.": template("You revealed {card} and kept it."),
    "{who} revealed {card} and discarded it.": template("You revealed {card} and discarded it."),
    "{who} revealed {card} and destroyed it for good.": template("You revealed {card} and destroyed it for good."),
    "{who} discarded {card}.": template("You discarded {card}."),
    "{who} destroyed {card} for good.": template("You destroyed {card} for good."),
    "{who} destroyed {card} in the Street.": template("You destroyed {card} in the Street."),
    "{who} took back {card}.": template("You took back {card}."),
    "{who} put {card} on top of their deck.": template("You put {card} on top of your deck."),
    "{who} gained {card}.": template("You gained {card}."),
    "{who} Haunted {card}.": template("You Haunted {card}."),
    "{who} repeated {card}.": template("You repeated {card}."),
    "{who} was served again by the Haunted {card}.": template("You were served again by the Haunted {card}."),
    "{who} broke {foe}'s {card}.": template("You broke {foe}'s {card}."),
    "{foe} lost {health} to {who}'s {card}.": template("{foe} lost {health} to your {card}."),
    "{who} made {foe} lose {terror} with {card}.": template("You made {foe} lose {terror} with {card}."),
    "{who} lost {health} to their own {card}.": template("You lost {health} to your own {card}."),
    "{who} hit {foe} for {damage} ({blocked} more stopped by Armor), leaving {health}.": template(
        "You hit {foe} for {damage} ({blocked} more stopped by Armor), leaving {health}."
    ),
    "{who} hit {foe} for {damage}, leaving {health}.": template("You hit {foe} for {damage}, leaving {health}."),
    "{who} ended the turn.": template("You ended the turn."),
}

_DONE_TO_YOU = {
    "{who} broke {foe}'s {card}.": template("{who} broke your {card}."),
    "{foe} lost {health} to {who}'s {card}.": template("You lost {health} to {who}'s {card}."),
    "{who} made {foe} lose {terror} with {card}.": template("{who} made you lose {terror} with {card}."),
    "{who} hit {foe} for {damage} ({blocked} more stopped by Armor), leaving {health}.": template(
        "{who} hit you for {damage} ({blocked} more stopped by Armor), leaving {health}."
    ),
    "{who} hit {foe} for {damage}, leaving {health}.": template("{who} hit you for {damage}, leaving {health}."),
}

_CURSE = "{who} cursed {foe} with {card}: {count} cards to discard."
_sentences = Addressing(_DONE_BY_YOU, _DONE_TO_YOU)


def addressed(text: Text, reader: Seat | None) -> Text:
    if reader is None or text.template != _CURSE:
        return _sentences(text, reader)
    # The only sentence with plural forms, which a table of templates cannot hold.
    who, foe, card, count = (text.arguments[name] for name in ("who", "foe", "card", "count"))
    assert isinstance(count, int)
    if who == WHO[reader]:
        return Plural(
            "You cursed {foe} with {card}: a card to discard.",
            "You cursed {foe} with {card}: {count} cards to discard.",
            count,
            foe=foe,
            card=card,
        )
    return Plural(
        "{who} cursed you with {card}: a card to discard.",
        "{who} cursed you with {card}: {count} cards to discard.",
        count,
        who=who,
        card=card,
    )
