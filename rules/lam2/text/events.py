"""What the log says. The common sentences are cached, since a search plays thousands of moves that nobody reads."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rules.game import Seat
from rules.lam2.text.scores import TieBreak
from rules.text import WHO, Argument, CardName, Listing, Plural, Text

MOST_NAMES = 10
"""In one line of the log."""
_cached = lru_cache(4096)

A_CARD = Text("a card")
DECK_RAN_OUT = Text("The last card left the deck.")
REACTIONS_ARE_OVER = Text("This game has gone on so long that cards no longer react.")


@_cached
def began(number: int, games: int, discard: str, starter: Seat) -> Text:
    card, who = CardName(discard), WHO[starter]
    if games == 1:
        return Text("The game began with {card} in the discards. {who} went first.", card=card, who=who)
    return Text(
        "Game {number} of {games} began with {card} in the discards. {who} went first.",
        number=number,
        games=games,
        card=card,
        who=who,
    )


@_cached
def joined(seat: Seat, side: str, bonus: tuple[str, ...], drawn: str) -> Text:
    words: dict[str, Argument] = {"who": WHO[seat], "card": CardName(drawn)}
    if bonus:
        words["bonus"] = Listing(map(CardName, bonus), "or")
        if side == "hero":
            return Text("{who} joined the Heroes (bonus: {bonus}) and drew {card}.", **words)
        return Text("{who} joined the Monsters (bonus: {bonus}) and drew {card}.", **words)
    if side == "hero":
        return Text("{who} joined the Heroes and drew {card}.", **words)
    return Text("{who} joined the Monsters and drew {card}.", **words)


def drew(seat: Seat, name: str | None) -> Text:
    if name is None:
        return Text("{who} drew a card.", who=WHO[seat])
    return Text("{who} drew {card}.", who=WHO[seat], card=CardName(name))


def played(seat: Seat, name: str) -> Text:
    return Text("{who} played {card}.", who=WHO[seat], card=CardName(name))


def laid_again(seat: Seat, name: str) -> Text:
    return Text("{who} replayed {card}, whose skill works only once.", who=WHO[seat], card=CardName(name))


@_cached
def declined(seat: Seat) -> Text:
    return Text("{who} did not use the skill.", who=WHO[seat])


@_cached
def had_no_card(seat: Seat) -> Text:
    return Text("{who} had no card to choose.", who=WHO[seat])


def had_no_room(seat: Seat) -> Text:
    return Text("{who} had no room for another card.", who=WHO[seat])


@_cached
def reacted(seat: Seat, name: str) -> Text:
    return Text("{owner}'s {card} reacted.", owner=WHO[seat], card=CardName(name))


def too_many_reactions(most: int) -> Text:
    return Plural(
        "A turn has at most {count} reaction, so no more were set off.",
        "A turn has at most {count} reactions, so no more were set off.",
        most,
    )


@_cached
def had_nothing_to_do(seat: Seat, name: str) -> Text:
    return Text("{who} had nothing to do for {card}.", who=WHO[seat], card=CardName(name))


@_cached
def had_no_effect(name: str, whole: bool) -> Text:
    if whole:
        return Text("The skill of {card} had no effect.", card=CardName(name))
    return Text("Part of the skill of {card} had no effect.", card=CardName(name))


@_cached
def moved(verb: str, seat: Seat, name: str | None, zone: str, owner: Seat, receiver: Seat) -> Text:
    """Without a name, it is told to those who did not see the card."""
    who, card = WHO[seat], A_CARD if name is None else CardName(name)
    found = _from(card, seat, zone, owner)
    match verb:
        case "draw":
            return drew(seat, name)
        case "take":
            return Text("{who} took {card}.", who=who, card=found)
        case "discard":
            return Text("{who} discarded {card}.", who=who, card=found)
        case "steal":
            return Text("{who} stole {card}.", who=who, card=found)
        case "revive":
            return Text("{who} revived {card} from the discards.", who=who, card=card)
        case "place":
            return Text("{who} put {card} into play.", who=who, card=found)
        case "give":
            return Text("{who} moved {card} to {other}'s neighborhood.", who=who, card=found, other=WHO[receiver])
        case "pass":
            return Text("{who} passed {card} to {other}'s hand.", who=who, card=found, other=WHO[receiver])
        case "return" if receiver == seat:
            return Text("{who} returned {card} to their hand.", who=who, card=card)
        case "return":
            return Text("{who} returned {card} to {other}'s hand.", who=who, card=card, other=WHO[receiver])
        case "bury":
            return Text("{who} put {card} under the deck.", who=who, card=found)
        case "stack":
            return Text("{who} put {card} on top of the deck.", who=who, card=found)
    raise ValueError(f"not a verb that moves a card: {verb}")


@_cached
def lost(seat: Seat, name: str) -> Text:
    return Text("{who} lost {card}.", who=WHO[seat], card=CardName(name))


@_cached
def received(seat: Seat, name: str) -> Text:
    return Text("{who} received {card}.", who=WHO[seat], card=CardName(name))


@_cached
def swapped(seat: Seat, given: str, taken: str, zone: str, owner: Seat) -> Text:
    found = _from(CardName(taken), seat, zone, owner)
    return Text("{who} swapped {given} for {taken}.", who=WHO[seat], given=CardName(given), taken=found)


@_cached
def swapped_hands(seat: Seat, other: Seat) -> Text:
    return Text("{who} swapped hands with {other}.", who=WHO[seat], other=WHO[other])


@_cached
def copied(seat: Seat, name: str) -> Text:
    return Text("{who} copied the skill of {card}.", who=WHO[seat], card=CardName(name))


def met(names: Iterable[str]) -> Text:
    return Text("{cards} met, and were discarded.", cards=Listing(map(CardName, names)))


@_cached
def looked_at_faction(seat: Seat, other: Seat) -> Text:
    return Text("{who} looked at {other}'s faction.", who=WHO[seat], other=WHO[other])


@_cached
def saw_faction(seat: Seat, other: Seat, side: str) -> Text:
    if side == "hero":
        return Text("{who} saw that {other} is with the Heroes.", who=WHO[seat], other=WHO[other])
    return Text("{who} saw that {other} is with the Monsters.", who=WHO[seat], other=WHO[other])


@_cached
def looked_at_hand(seat: Seat, other: Seat) -> Text:
    return Text("{who} looked at {other}'s hand.", who=WHO[seat], other=WHO[other])


@_cached
def looked_at_deck(seat: Seat, count: int) -> Text:
    return Plural(
        "{who} looked at the top card of the deck.",
        "{who} looked at the top {count} cards of the deck.",
        count,
        who=WHO[seat],
    )


def saw(seat: Seat, names: Sequence[str]) -> Text:
    return Text("{who} saw {cards}.", who=WHO[seat], cards=_listed(names))


def showed_hand(seat: Seat, names: Sequence[str]) -> Text:
    return Text("{who} showed their hand: {cards}.", who=WHO[seat], cards=_listed(names))


def showed_deck(seat: Seat, names: Sequence[str]) -> Text:
    return Plural(
        "{who} showed the top card of the deck: {cards}.",
        "{who} showed the top {count} cards of the deck: {cards}.",
        len(names),
        who=WHO[seat],
        cards=_listed(names),
    )


@_cached
def shuffled(seat: Seat) -> Text:
    return Text("{who} shuffled the deck.", who=WHO[seat])


@_cached
def gained_turn(seat: Seat) -> Text:
    return Text("{who} gained another turn.", who=WHO[seat])


@_cached
def made_miss_turn(seat: Seat, other: Seat) -> Text:
    return Text("{who} made {other} miss a turn.", who=WHO[seat], other=WHO[other])


@_cached
def missed_turn(seat: Seat) -> Text:
    return Text("{who} missed a turn.", who=WHO[seat])


@_cached
def score_changed(seat: Seat, change: int) -> Text:
    return Text("That was {change:+} for {who}'s score.", who=WHO[seat], change=change)


@_cached
def scored(seat: Seat, side: str, points: int) -> Text:
    if side == "hero":
        return Text("{who} was with the Heroes and scored {points}.", who=WHO[seat], points=points)
    return Text("{who} was with the Monsters and scored {points}.", who=WHO[seat], points=points)


@_cached
def won_game(seat: Seat, number: int, games: int, tie_break: bool) -> Text:
    who = WHO[seat]
    if games == 1 and tie_break:
        return Text("{who} won the game, as the last of the tied players to take a turn.", who=who)
    if games == 1:
        return Text("{who} won the game.", who=who)
    if tie_break:
        return Text("{who} won game {number}, as the last of the tied players to take a turn.", who=who, number=number)
    return Text("{who} won game {number}.", who=who, number=number)


def won_match(last_game: Text, seat: Seat, total: int, tie_break: TieBreak | None) -> Text:
    """`last_game` is the sentence that says who won that."""
    words: dict[str, Argument] = {"last_game": last_game, "who": WHO[seat], "total": total}
    if tie_break == "games-won":
        return Text("{last_game} {who} won the match with a total of {total}, on most games won.", **words)
    if tie_break == "last-game":
        return Text(
            "{last_game} {who} won the match with a total of {total}, on the better place in the last game.", **words
        )
    return Text("{last_game} {who} won the match with a total of {total}.", **words)


def _from(card: Argument, seat: Seat, zone: str, owner: Seat) -> Text:
    match zone:
        case "deck":
            return Text("{cards} from the deck", cards=card)
        case "discards":
            return Text("{cards} from the discards", cards=card)
        case "hand" if owner == seat:
            return Text("{cards} from their hand", cards=card)
        case "hand":
            return Text("{cards} from {owner}'s hand", cards=card, owner=WHO[owner])
        case _ if owner == seat:
            return Text("{cards} from their neighborhood", cards=card)
    return Text("{cards} from {owner}'s neighborhood", cards=card, owner=WHO[owner])


def _listed(names: Sequence[str]) -> Argument:
    cards, more = Listing(map(CardName, names[:MOST_NAMES]), "commas"), len(names) - MOST_NAMES
    return Plural("{cards} and {count} more", "{cards} and {count} more", more, cards=cards) if more > 0 else cards
