"""The pages under Details: the full text of all that lies on the table, and the piles."""

from collections.abc import Iterator

from cogs.common.screens.context import Context
from cogs.common.screens.game import DETAILS
from cogs.common.screens.screen import Button, Screen
from cogs.terrors import cards, opening, position, recap
from rules.terrors.text import nouns
from rules.terrors.text.foe import held_by
from rules.terrors.view import View
from rules.text import WHO, Argument, Plural, Text

DECK_PAGE, DISCARDS_PAGE, LAST_TURN_PAGE = f"{DETAILS}-deck", f"{DETAILS}-discards", f"{DETAILS}-last"
EARLIER_PAGES = {"deck": DECK_PAGE, "discards": DISCARDS_PAGE, "street": DETAILS, "play": DETAILS}
"""What the buttons of the first release ask for."""


def screen(context: Context[View], page: str) -> Screen:
    view = context.view
    if not view.round:
        return Screen(tuple(map(context.say, opening.overlords_in_full(view))))
    if page == DECK_PAGE and view.seat is not None:
        return Screen(tuple(map(context.say, _deck(view))))
    if page == DISCARDS_PAGE:
        return Screen(tuple(map(context.say, _discards(view))))
    if page == LAST_TURN_PAGE:
        return recap.screen(context)
    near = 1 if view.seat is None else view.seat
    lines = (
        *position.side(view, 1 - near, in_full=True),
        *position.street(view, in_full=True),
        Text("### Round {round}", round=view.round),
        *position.side(view, near, in_full=True),
        *position.hand(view),
    )
    deck = [] if view.seat is None else [Button(context.label(Text("My deck")), context.open(DECK_PAGE))]
    discards = Button(context.label(Text("Discards")), context.open(DISCARDS_PAGE))
    last = [Button(context.label(Text("Recap")), context.open(LAST_TURN_PAGE))] if view.last_turn else []
    return Screen(tuple(map(context.say, lines)), rows=((*deck, discards, *last),))


def _deck(view: View) -> Iterator[Argument]:
    assert view.seat is not None
    yield Plural("### Your deck: {count} card", "### Your deck: {count} cards, in no order", len(view.deck))
    yield from cards.explained(view.deck)
    if on_top := view.sides[view.seat].deck_top:
        yield Text("Known to be on top: {cards}.", cards=nouns.tallied([card.name for card in reversed(on_top)]))


def _discards(view: View) -> Iterator[Argument]:
    if view.destroyed:
        yield Text("Destroyed for good: {cards}.", cards=nouns.tallied([card.name for card in view.destroyed]))
    for seat in (1, 0) if view.seat == 0 else (0, 1):
        pile = view.sides[seat].discard[::-1]
        if seat == view.seat:
            yield Plural("### Your discards: {count} card", "### Your discards: {count} cards", len(pile))
            yield from cards.explained(pile)
        else:
            yield Plural(
                "### {who}'s discards: {count} card", "### {who}'s discards: {count} cards", len(pile), who=WHO[seat]
            )
            yield Text("-# “You” on these means {who}.", who=WHO[seat]) if pile else ""
            yield from (held_by(seat, line) for line in cards.explained(pile))
