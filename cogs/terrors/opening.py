"""The screens before the first turn: overlords are picked openly, then Influence cards in secret."""

from collections.abc import Iterator

from cogs.common.screens.context import Context
from cogs.common.screens.screen import Button, Choice, Screen
from cogs.terrors import cards, controls, glossary, pictures, position
from rules.game import Seat
from rules.terrors.cards.faces import OverlordFace
from rules.terrors.text import nouns
from rules.terrors.text.foe import held_by
from rules.terrors.text.moves import describe
from rules.terrors.view import View
from rules.text import WHO, Argument, CardName, Listing, Text

ABILITIES_PAGE = "overlords"
KEEP_PAGE = "keep-"
"""Then the place of the Influence card that is kept first."""


def suggested(view: View) -> OverlordFace:
    """The free overlord with the least to learn."""
    return min(_free(view), key=lambda overlord: overlord.intricacy)


def table(context: Context[View]) -> Screen:
    view = context.view
    picking = Text("Each player picks an overlord, in turn.")
    choosing = Text("Each player keeps two Influence cards, in secret.")
    lines = (picking if view.phase == "overlords" else choosing, *players(view, with_picture=context.pictures))
    return Screen(tuple(map(context.say, lines)), picture=context.picture(pictures.table_picture))


def players(view: View, with_picture: bool = False) -> Iterator[Argument]:
    if not with_picture:
        yield from (position.player(view, seat) for seat, side in enumerate(view.sides) if side.overlord)
    yield Text("-# You go first.") if view.first == view.seat else Text("-# {who} goes first.", who=WHO[view.first])


def hand(context: Context[View]) -> Screen:
    if context.page == ABILITIES_PAGE:
        return Screen(tuple(map(context.say, overlords_in_full(context.view))))
    return _overlords(context) if context.view.phase == "overlords" else _influence(context)


def overlords_in_full(view: View) -> Iterator[Argument]:
    """Those that can still be picked, and those that have been."""
    for overlord in _free(view) if view.phase == "overlords" else ():
        yield Text("### {overlord} · {health} health", overlord=CardName(overlord.name), health=overlord.health)
        yield from cards.abilities(overlord)
    for seat, side in enumerate(view.sides):
        if side.overlord:
            yield Text("### {player} · {health} health", player=position.player(view, seat), health=side.health)
            if seat == view.seat:
                yield from cards.abilities(side.overlord)
            else:
                yield Text("-# “You” on these means {who}.", who=WHO[seat])
                yield from (held_by(seat, line) for line in cards.abilities(side.overlord))


def _free(view: View) -> list[OverlordFace]:
    taken = {side.overlord.id for side in view.sides if side.overlord}
    return [overlord for overlord in view.overlords if overlord.id not in taken]


def _overlords(context: Context[View]) -> Screen:
    view = context.view
    easiest = suggested(view) if context.novice and context.called else None
    lines = [
        Text("**Pick your overlord:** the villain whom you play. Each has its own abilities.")
        if context.called
        else Text("The players pick overlords in turn. Each has its own abilities."),
        Text("New here? **{overlord}** has the least to learn.", overlord=CardName(easiest.name)) if easiest else "",
        *players(view, with_picture=context.pictures),
    ]
    if view.havens and (barred := [CardName(each.name) for each in _free(view) if not each.uses_terror]):
        lines.append(Text("-# With no Terror, {overlords} cannot use Westminster Abbey.", overlords=Listing(barred)))
    if easiest:
        lines.append(glossary.terms_in(describe(view, move).meaning or "" for move in view.moves))
    moves = sorted(view.moves, key=lambda move: easiest is None or move[1] != easiest.id)
    abilities = Button(context.label(Text("Their abilities")), context.open(ABILITIES_PAGE))
    return Screen(
        tuple(map(context.say, lines)),
        rows=((abilities,), *controls.menu(context, "overlord", Text("Pick your overlord…"), moves)),
        picture=context.picture(lambda view, names: pictures.gallery_picture(view, names, easiest)),
    )


def _influence(context: Context[View]) -> Screen:
    """The two are picked one at a time, so that each choice has room for its whole text."""
    view = context.view
    assert view.seat is not None
    overlord = view.sides[view.seat].overlord
    assert overlord
    if view.influence:
        kept = (Text("🔒 You kept these Influence cards:"), *cards.explained(view.influence))
        others = players(view, with_picture=context.pictures)
        return Screen(tuple(map(context.say, (*kept, *others))), picture=context.picture(pictures.table_picture))
    pages = {f"{KEEP_PAGE}{place}": place for place in range(len(overlord.influence))}
    first, lines = pages.get(context.page), []
    choices: list[Choice] = []
    for place, card in enumerate(overlord.influence):
        title, text = CardName(card.name), context.label(card.text)
        marked = Text("✅ {card}", card=title) if place == first else title
        lines.append(Text("**{card}**\n-# {effect}", card=marked, effect=card.text))
        if first is None:
            choices.append(context.page_choice(context.label(title), f"{KEEP_PAGE}{place}", text))
        elif place != first:
            choices.append(context.choice(context.label(title), ("influence", *sorted((first, place))), text))
    advice = (
        Text("**Keep two Influence cards**, in secret. They join your starting deck.")
        if context.called
        else Text("Two of these Influence cards join your starting deck.")
    )
    rivals = [*_rival(view, 1 - view.seat), *_rival(view, view.seat)]
    terms = glossary.terms_in([*rivals, *lines]) if context.novice else ""
    placeholder = Text("Keep a first Influence card…") if first is None else Text("Keep a second Influence card…")
    return Screen(
        tuple(map(context.say, (*rivals, advice, *lines, terms))),
        rows=(context.menu("influence", context.label(placeholder), choices),) if context.called else (),
    )


def _rival(view: View, seat: Seat) -> Iterator[Text]:
    side = view.sides[seat]
    assert side.overlord
    yield Text("{player}, {health}", player=position.player(view, seat), health=nouns.health(side.health))
    for line in cards.abilities(side.overlord):
        yield Text("-# {line}", line=line if seat == view.seat else held_by(seat, line))
