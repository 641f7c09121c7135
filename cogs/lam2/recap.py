"""Whole turns, each told in a line: "Cora played Leviathan and discarded your Dr. Watson"."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.store.records import News
from rules.game import Seat
from rules.lam2.text.addressed import addressed
from rules.text import WHO, Argument, Listing, Text, reworded, template

_DREW = "{who} drew a card."
_DEEDS = {
    _DREW: template("drew a card"),
    "{who} played {card}.": template("played {card}"),
    "{who} replayed {card}, whose skill works only once.": template("replayed {card} (a skill works only once)"),
    "{who} did not use the skill.": template("skipped its skill"),
    "{who} took {card}.": template("took {card}"),
    "{who} discarded {card}.": template("discarded {card}"),
    "{who} stole {card}.": template("stole {card}"),
    "{who} revived {card} from the discards.": template("revived {card} from the discards"),
    "{who} put {card} into play.": template("put {card} into play"),
    "{who} moved {card} to {other}'s neighborhood.": template("put {card} in front of {other}"),
    "{who} moved {card} to your neighborhood.": template("put {card} in front of you"),
    "{who} passed {card} to {other}'s hand.": template("passed {card} to {other}"),
    "{who} passed {card} to your hand.": template("passed {card} to you"),
    "{who} returned {card} to their hand.": template("returned {card} to their hand"),
    "{who} returned {card} to {other}'s hand.": template("returned {card} to {other}'s hand"),
    "{who} returned {card} to your hand.": template("returned {card} to your hand"),
    "{who} put {card} under the deck.": template("put {card} under the deck"),
    "{who} put {card} on top of the deck.": template("put {card} on top of the deck"),
    "{who} swapped {given} for {taken}.": template("swapped {given} for {taken}"),
    "{who} swapped hands with {other}.": template("swapped hands with {other}"),
    "{who} swapped hands with you.": template("swapped hands with you"),
    "{who} copied the skill of {card}.": template("copied the skill of {card}"),
    "{who} looked at {other}'s faction.": template("looked at {other}'s side"),
    "{who} looked at your faction.": template("looked at your side"),
    "{who} looked at {other}'s hand.": template("looked at {other}'s hand"),
    "{who} looked at your hand.": template("looked at your hand"),
    "{who} looked at the top {count} cards of the deck.": template("looked at the top of the deck"),
    "{who} shuffled the deck.": template("shuffled the deck"),
    "{who} gained another turn.": template("gained another turn"),
    "{who} made {other} miss a turn.": template("made {other} miss a turn"),
    "{who} made you miss a turn.": template("made you miss a turn"),
}
"""What a sentence of the log says after its subject. Any other stays a sentence of its own."""
_CARDS = {
    "{cards} from {owner}'s neighborhood": template("{owner}'s {cards}"),
    "{cards} from your neighborhood": template("your {cards}"),
    "{cards} from their neighborhood": template("their own {cards}"),
}


def turns(items: Iterable[News]) -> list[list[News]]:
    """A choice that a skill leaves to another player has a number of its own, but is part of the same turn."""
    found: list[list[News]] = []
    for item in items:
        before = found[-1][-1] if found else None
        new_number = before is None or before.turn != item.turn or before.kind in ("deal", "faction")
        if not found or item.kind in ("play", "deal") or (new_number and item.kind in ("draw", "timed-out")):
            found.append([])
        found[-1].append(item)
    return found


def told(turn: Sequence[News], reader: Seat | None) -> Text:
    """One player's deeds in a row share a sentence."""
    sentences: list[Argument] = []
    said = [(addressed(item.text, reader), item.to) for item in turn]
    for who, run in groupby(said, lambda each: _doer(each[0]) if each[1] is None else None):
        if who is None:
            sentences += [text if to is None else Text("🔒 {secret}", secret=text) for text, to in run]
        else:
            sentences.append(Text("{who} {deeds}.", who=who, deeds=Listing(_deed(text) for text, _ in run)))
    return Text("{sentences}", sentences=Listing(sentences, "sentences"))


def lines(of_turns: Sequence[Sequence[News]], reader: Seat | None) -> list[Text]:
    """Players in a row who only drew share a line."""
    found: list[Text] = []
    drawers: list[Argument] = []
    for turn in of_turns:
        drawer = turn[0].text.arguments["who"] if _only_drew(turn, reader) else None
        if drawer is not None and drawers and drawer not in drawers:
            drawers.append(drawer)
            found[-1] = Text("{who} each drew a card.", who=Listing(drawers))
        else:
            drawers = [] if drawer is None else [drawer]
            found.append(told(turn, reader))
    return found


def _only_drew(turn: Sequence[News], reader: Seat | None) -> bool:
    text = turn[0].text
    return len(turn) == 1 and text.template == _DREW and (reader is None or text.arguments["who"] != WHO[reader])


def _doer(text: Text) -> Argument | None:
    return text.arguments["who"] if text.template in _DEEDS else None


def _deed(text: Text) -> Text:
    arguments = {
        name: reworded(_CARDS[value.template], value.arguments)
        if isinstance(value, Text) and value.template in _CARDS
        else value
        for name, value in text.arguments.items()
    }
    return reworded(_DEEDS[text.template], arguments)
