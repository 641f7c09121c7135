"""The pages behind Look at cards: piles, and the full text of all that lies on the table."""

from collections.abc import Callable, Sequence

from cogs.common.screens import legacy, safe_text
from cogs.common.screens.context import Context
from cogs.common.screens.screen import Button, Screen
from cogs.terrors import cards, sections
from rules.game import Seat
from rules.terrors.cards.faces import CardFace
from rules.terrors.view import View

Sections = tuple[tuple[str, str], ...]


def _pile(context: Context[View], heading: str, pile: Sequence[CardFace], order: str) -> tuple[str, str]:
    title = f"{heading}: {safe_text.count(len(pile), 'card')}{f', {order}' if pile else ''}"
    return title, cards.explained(context.names, pile) or "Empty."


def _deck(context: Context[View], seat: Seat) -> Sections:
    view = context.view
    on_top = ", ".join(map(cards.name, view.sides[seat].deck_top[::-1]))
    return _pile(context, "Your deck", view.deck, "in no order"), ("Known to be on top", on_top)


def _discards(context: Context[View], seat: Seat) -> Sections:
    view = context.view
    return (
        _pile(context, "Your discards", view.sides[seat].discard[::-1], "newest first"),
        _pile(context, "Your foe's discards", view.sides[1 - seat].discard[::-1], "newest first"),
        ("Destroyed for good", cards.tally(map(cards.name, view.destroyed))),
    )


def _street(context: Context[View], seat: Seat) -> Sections:
    view = context.view
    havens = [
        f"**{safe_text.escape(slot.haven.name)}** · {cards.haven_rule(context.names, slot.haven)}"
        for slot in view.street
        if slot.haven
    ]
    heading = f"The Street, with {view.market_size} more in the Market"
    return (heading, sections.street(context, in_full=True)), ("Havens", "\n".join(havens))


def _in_play(context: Context[View], seat: Seat) -> Sections:
    view = context.view
    found = []
    for whose, side in (("Your foe's", view.sides[1 - seat]), ("Your", view.sides[seat])):
        assert side.overlord
        laid = [*(relic.card for relic in side.relics), *(played.card for played in side.play)]
        found.append((f"{whose} abilities", "\n".join(cards.abilities(context.names, side.overlord))))
        found.append((f"{whose} cards in play", cards.explained(context.names, laid) or "None."))
    return tuple(found)


PAGES: dict[str, tuple[str, Callable[[Context[View], Seat], Sections]]] = {
    "deck": ("My deck", _deck),
    "discards": ("Discards", _discards),
    "street": ("Street", _street),
    "play": ("In play", _in_play),
}


def page(context: Context[View]) -> Screen:
    assert context.seat is not None
    tabs = [Button(label, context.open(name), disabled=name == context.page) for name, (label, _) in PAGES.items()]
    return legacy.Screen(
        sections=PAGES[context.page][1](context, context.seat),
        rows=((*tabs, Button("Back", context.open(), "primary")),),
    )
