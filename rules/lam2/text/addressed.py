"""The log's sentences as they are said to the player whom they concern."""

from rules.game import Seat
from rules.text import WHO, Text

_TO_YOU = {
    "{cards} from {owner}'s hand": ("owner", Text("{cards} from your hand")),
    "{cards} from {owner}'s neighborhood": ("owner", Text("{cards} from your neighborhood")),
    "{who} moved {card} to {other}'s neighborhood.": ("other", Text("{who} moved {card} to your neighborhood.")),
    "{who} passed {card} to {other}'s hand.": ("other", Text("{who} passed {card} to your hand.")),
    "{who} returned {card} to {other}'s hand.": ("other", Text("{who} returned {card} to your hand.")),
    "{who} swapped hands with {other}.": ("other", Text("{who} swapped hands with you.")),
    "{who} looked at {other}'s faction.": ("other", Text("{who} looked at your faction.")),
    "{who} looked at {other}'s hand.": ("other", Text("{who} looked at your hand.")),
    "{who} made {other} miss a turn.": ("other", Text("{who} made you miss a turn.")),
    "{who} missed a turn.": ("who", Text("You missed a turn.")),
    "{who} lost {card}.": ("who", Text("You lost {card}.")),
    "{who} received {card}.": ("who", Text("You received {card}.")),
    "{who} saw {cards}.": ("who", Text("You saw {cards}.")),
}
"""By a template of `events`: the argument that may be the reader, and what is then said."""


def addressed(text: Text, reader: Seat | None) -> Text:
    if reader is None or type(text) is not Text:
        return text
    arguments = {
        name: addressed(value, reader) if isinstance(value, Text) else value for name, value in text.arguments.items()
    }
    name, to_you = _TO_YOU.get(text.template, ("", text))
    return Text(to_you.template if arguments.get(name) == WHO[reader] else text.template, **arguments)
