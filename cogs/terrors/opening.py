"""The screens before the first turn: overlords are picked openly, then Influence cards in secret."""

from cogs.common.screens import legacy, safe_text
from cogs.common.screens.context import Context
from cogs.common.screens.screen import Button, Screen
from cogs.terrors import cards, controls, pictures, sections
from rules.terrors.view import View
from rules.text import CardName, Listing

ABILITIES_PAGE = "overlords"


def table(context: Context[View]) -> Screen:
    view = context.view
    picking = "Each player picks an overlord, in turn."
    choosing = "Both players now choose two Influence cards, in secret."
    return legacy.Screen(
        body="" if context.over else picking if view.phase == "overlords" else choosing,
        sections=(("Players", _players(context)), ("Just now", "\n".join(context.news(3)))),
        picture=context.picture(pictures.table_picture),
    )


def hand(context: Context[View]) -> Screen:
    return _overlords(context) if context.view.phase == "overlords" else _influence(context)


def _players(context: Context[View]) -> str:
    view, lines = context.view, []
    for seat, side in enumerate(view.sides):
        facts = [sections.player(context, seat), *["goes first"] * (seat == view.first)]
        if view.phase == "influence" and not context.over:
            facts.append("ready" if side.ready else "choosing")
        lines.append(" · ".join(facts))
    return "\n".join(lines)


def _overlords(context: Context[View]) -> Screen:
    view, in_full = context.view, context.page == ABILITIES_PAGE
    taken = [side.overlord for side in view.sides]
    free = [overlord for overlord in view.overlords if overlord not in taken]
    lines = []
    for overlord in free:
        lines.append(
            f"{cards.ICONS[overlord.faction]} **{safe_text.escape(overlord.name)}** · {overlord.health} health"
        )
        details = (
            cards.abilities(context.names, overlord)
            if in_full or not overlord.style
            else [safe_text.escape(overlord.style)]
        )
        lines += [f"-# {detail}" for detail in details]
    advice = "**Pick your overlord.** Each has its own abilities." if view.moves else "Overlords are picked in turn."
    if view.havens and (barred := [CardName(overlord.name) for overlord in free if not overlord.uses_terror]):
        advice += f"\n-# With no Terror, {context.names.say(Listing(barred))} cannot use Westminster Abbey."
    button = Button("Back", context.open()) if in_full else Button("Their abilities", context.open(ABILITIES_PAGE))
    return legacy.Screen(
        body=advice,
        sections=(("Players", _players(context)), ("Overlords", "\n".join(lines))),
        rows=(*controls.menu(context, "overlord", "Pick your overlord…", list(view.moves)), (button,)),
        picture=None if in_full else context.picture(pictures.hand_picture),
    )


def _influence(context: Context[View]) -> Screen:
    view = context.view
    assert view.seat is not None
    overlord = view.sides[view.seat].overlord
    assert overlord
    advice = "**Keep two Influence cards.** They join your starting deck, and your foe is not told which."
    return legacy.Screen(
        body=advice if view.moves else "The duel begins once your foe has chosen too.",
        sections=(
            ("Players", _players(context)),
            ("Your abilities", "\n".join(cards.abilities(context.names, overlord))),
            (
                "🔒 You kept" if view.influence else "Influence",
                cards.explained(context.names, view.influence or overlord.influence),
            ),
        ),
        rows=controls.menu(context, "influence", "Keep two Influence cards…", list(view.moves)),
        picture=context.picture(pictures.hand_picture),
    )
