"""The log's sentences as they are said to the player whom they concern."""

from rules.game import Seat
from rules.text import WHO, Text

_DONE_TO_YOU = {
    "{cards} from {owner}'s hand": Text("{cards} from your hand"),
    "{cards} from {owner}'s neighborhood": Text("{cards} from your neighborhood"),
    "{who} moved {card} to {other}'s neighborhood.": Text("{who} moved {card} to your neighborhood."),
    "{who} passed {card} to {other}'s hand.": Text("{who} passed {card} to your hand."),
    "{who} returned {card} to {other}'s hand.": Text("{who} returned {card} to your hand."),
    "{who} swapped hands with {other}.": Text("{who} swapped hands with you."),
    "{who} looked at {other}'s faction.": Text("{who} looked at your faction."),
    "{who} looked at {other}'s hand.": Text("{who} looked at your hand."),
    "{who} made {other} miss a turn.": Text("{who} made you miss a turn."),
}
"""By a template of `events` whose `owner` or `other` is the reader."""

_DONE_BY_YOU = {
    "{cards} from their hand": Text("{cards} from your hand"),
    "{cards} from their neighborhood": Text("{cards} from your neighborhood"),
    "{who} drew a card.": Text("You drew a card."),
    "{who} drew {card}.": Text("You drew {card}."),
    "{who} played {card}.": Text("You played {card}."),
    "{who} laid {card} again, with no skill.": Text("You laid {card} again, with no skill."),
    "{who} did not use the skill.": Text("You did not use the skill."),
    "{who} had no card to choose.": Text("You had no card to choose."),
    "{who} had nothing to do for {card}.": Text("You had nothing to do for {card}."),
    "{who} took {card}.": Text("You took {card}."),
    "{who} discarded {card}.": Text("You discarded {card}."),
    "{who} stole {card}.": Text("You stole {card}."),
    "{who} revived {card} from the discards.": Text("You revived {card} from the discards."),
    "{who} put {card} into play.": Text("You put {card} into play."),
    "{who} moved {card} to {other}'s neighborhood.": Text("You moved {card} to {other}'s neighborhood."),
    "{who} passed {card} to {other}'s hand.": Text("You passed {card} to {other}'s hand."),
    "{who} returned {card} to their hand.": Text("You returned {card} to your hand."),
    "{who} returned {card} to {other}'s hand.": Text("You returned {card} to {other}'s hand."),
    "{who} put {card} under the deck.": Text("You put {card} under the deck."),
    "{who} put {card} on top of the deck.": Text("You put {card} on top of the deck."),
    "{who} lost {card}.": Text("You lost {card}."),
    "{who} received {card}.": Text("You received {card}."),
    "{who} swapped {given} for {taken}.": Text("You swapped {given} for {taken}."),
    "{who} swapped hands with {other}.": Text("You swapped hands with {other}."),
    "{who} copied the skill of {card}.": Text("You copied the skill of {card}."),
    "{who} looked at {other}'s faction.": Text("You looked at {other}'s faction."),
    "{who} looked at {other}'s hand.": Text("You looked at {other}'s hand."),
    "{who} saw that {other} is with the Heroes.": Text("You saw that {other} is with the Heroes."),
    "{who} saw that {other} is with the Monsters.": Text("You saw that {other} is with the Monsters."),
    "{who} saw {cards}.": Text("You saw {cards}."),
    "{who} showed their hand: {cards}.": Text("You showed your hand: {cards}."),
    "{who} shuffled the deck.": Text("You shuffled the deck."),
    "{who} gained another turn.": Text("You gained another turn."),
    "{who} made {other} miss a turn.": Text("You made {other} miss a turn."),
    "{who} missed a turn.": Text("You missed a turn."),
}
"""By a template whose sentence has the reader as its `who`. Any other sentence keeps the reader's name."""


def addressed(text: Text, reader: Seat | None, by_reader: bool = False) -> Text:
    if reader is None or type(text) is not Text:
        return text
    by_reader |= text.arguments.get("who") == WHO[reader]
    to_reader = WHO[reader] in (text.arguments.get("owner"), text.arguments.get("other"))
    forms = _DONE_BY_YOU if by_reader else _DONE_TO_YOU if to_reader else {}
    arguments = {
        name: addressed(value, reader, by_reader) if isinstance(value, Text) else value
        for name, value in text.arguments.items()
    }
    return Text(forms.get(text.template, text).template, **arguments)
