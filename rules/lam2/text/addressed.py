"""The log's sentences as they are said to the player whom they concern."""

from rules.addressing import Addressing
from rules.text import template

_DONE_TO_YOU = {
    "{cards} from {owner}'s hand": template("{cards} from your hand"),
    "{cards} from {owner}'s neighborhood": template("{cards} from your neighborhood"),
    "{owner}'s {card} reacted.": template("Your {card} reacted."),
    "{who} moved {card} to {other}'s neighborhood.": template("{who} moved {card} to your neighborhood."),
    "{who} passed {card} to {other}'s hand.": template("{who} passed {card} to your hand."),
    "{who} returned {card} to {other}'s hand.": template("{who} returned {card} to your hand."),
    "{who} swapped hands with {other}.": template("{who} swapped hands with you."),
    "{who} looked at {other}'s faction.": template("{who} looked at your faction."),
    "{who} looked at {other}'s hand.": template("{who} looked at your hand."),
    "{who} made {other} miss a turn.": template("{who} made you miss a turn."),
}

_DONE_BY_YOU = {
    "{cards} from their hand": template("{cards} from your hand"),
    "{cards} from their neighborhood": template("{cards} from your neighborhood"),
    "{who} drew a card.": template("You drew a card."),
    "{who} drew {card}.": template("You drew {card}."),
    "{who} played {card}.": template("You played {card}."),
    "{who} replayed {card}, whose skill works only once.": template(
        "You replayed {card}, whose skill works only once."
    ),
    "{who} did not use the skill.": template("You did not use the skill."),
    "{who} had no card to choose.": template("You had no card to choose."),
    "{who} had no room for another card.": template("You had no room for another card."),
    "{who} had nothing to do for {card}.": template("You had nothing to do for {card}."),
    "{who} took {card}.": template("You took {card}."),
    "{who} discarded {card}.": template("You discarded {card}."),
    "{who} stole {card}.": template("You stole {card}."),
    "{who} revived {card} from the discards.": template("You revived {card} from the discards."),
    "{who} put {card} into play.": template("You put {card} into play."),
    "{who} moved {card} to {other}'s neighborhood.": template("You moved {card} to {other}'s neighborhood."),
    "{who} passed {card} to {other}'s hand.": template("You passed {card} to {other}'s hand."),
    "{who} returned {card} to their hand.": template("You returned {card} to your hand."),
    "{who} returned {card} to {other}'s hand.": template("You returned {card} to {other}'s hand."),
    "{who} put {card} under the deck.": template("You put {card} under the deck."),
    "{who} put {card} on top of the deck.": template("You put {card} on top of the deck."),
    "{who} lost {card}.": template("You lost {card}."),
    "{who} received {card}.": template("You received {card}."),
    "{who} swapped {given} for {taken}.": template("You swapped {given} for {taken}."),
    "{who} swapped hands with {other}.": template("You swapped hands with {other}."),
    "{who} copied the skill of {card}.": template("You copied the skill of {card}."),
    "{who} looked at {other}'s faction.": template("You looked at {other}'s faction."),
    "{who} looked at {other}'s hand.": template("You looked at {other}'s hand."),
    "{who} saw that {other} is with the Heroes.": template("You saw that {other} is with the Heroes."),
    "{who} saw that {other} is with the Monsters.": template("You saw that {other} is with the Monsters."),
    "{who} saw {cards}.": template("You saw {cards}."),
    "{who} showed their hand: {cards}.": template("You showed your hand: {cards}."),
    "{who} shuffled the deck.": template("You shuffled the deck."),
    "{who} gained another turn.": template("You gained another turn."),
    "{who} made {other} miss a turn.": template("You made {other} miss a turn."),
    "{who} missed a turn.": template("You missed a turn."),
}

addressed = Addressing(_DONE_BY_YOU, _DONE_TO_YOU)
