"""A control for every legal move of a turn.

A message is anchored at its foot, so Play all and End turn are always its last row, and keep their places. Menus lie
above them, and a menu only opens. So a second tap after a redraw finds nothing that cannot be undone.
"""

from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import Literal

from cogs.common.screens import paging
from cogs.common.screens.context import Context
from cogs.common.screens.screen import Button, Choice, Row
from cogs.terrors import cards
from rules.game import Move
from rules.terrors.cards.faces import CardFace
from rules.terrors.decisions import DESTROY
from rules.terrors.text import nouns
from rules.terrors.text.moves import describe
from rules.terrors.view import View
from rules.text import CardName, Plural, Text

END: Move = ("end",)
PLAY_ALL: Move = ("all",)
CONFIRM_PAGE, LAST_TURN_PAGE = "end", "last"
MOST_BUTTONS, LONGEST_LABEL = 3, 32
"""Answers become buttons only if there are few, and a phone can show their whole text."""

_PURCHASES = ("buy", "acolyte")
_OTHER_MOVES = {
    "horde": Text("🔗 Link a Horde, or more…"),
    "break": Text("🔨 Break a foe's Relic, or more…"),
    "relic": Text("🏺 Use a Relic, or more…"),
    "ability": Text("⚡ Use an ability, or more…"),
    "abbey": Text("⛪ Use the Abbey, or more…"),
    "play": Text("🃏 Read or play one card…"),
    "attack": Text("More: attack now…"),
}
"""In the order of the menu, whose first move names it."""
_EMOJI = {"horde": "🔗", "relic": "🏺", "ability": "⚡", "break": "🔨", "abbey": "⛪", "play": "🃏", "attack": "💥"}


def turn_rows(context: Context[View]) -> tuple[Row, ...]:
    view = context.view
    if not context.called:
        return ()
    if view.decision:
        return (*_answers(context), _last_row(context))
    order = list(_OTHER_MOVES)
    others = sorted((move for move in view.moves if move[0] in order), key=lambda move: order.index(str(move[0])))
    purse = Text("🪙 Buy a card: you have {coin}…", coin=nouns.coin(view.sides[view.active].coin))
    return (
        *(menu(context, "other", _OTHER_MOVES[str(others[0][0])], others) if others else ()),
        *menu(context, "buy", purse, [move for move in view.moves if move[0] in _PURCHASES]),
        _last_row(context),
    )


def confirming_rows(context: Context[View]) -> tuple[Row, ...]:
    """The answer lies a row above the button that asked."""
    anyway = Button(context.label(Text("End turn anyway")), context.move(END), "danger")
    return (anyway,), _last_row(context, confirming=True)


def menu(context: Context[View], name: str, placeholder: Text, moves: Sequence[Move]) -> tuple[Row, ...]:
    """No row if there are no moves."""
    choices = [_choice(context, move) for move in moves]
    return (context.menu(name, context.label(placeholder), choices),) if choices else ()


def _last_row(context: Context[View], confirming: bool = False) -> Row:
    view = context.view
    play_all, end_turn = context.label(Text("Play all")), context.label(Text("End turn"))
    playable, ends_at_once = PLAY_ALL in view.moves, END in view.moves and not view.waste
    return (
        Button(play_all, context.move(PLAY_ALL), "primary" if playable else "secondary", disabled=not playable),
        Button(end_turn, context.move(END), "success")
        if ends_at_once
        else Button(end_turn, context.open(CONFIRM_PAGE), disabled=confirming or END not in view.moves),
        Button(context.label(Text("Recap")), context.open(LAST_TURN_PAGE), disabled=not view.last_turn),
    )


def _answers(context: Context[View]) -> tuple[Row, ...]:
    view = context.view
    labels = {move: context.label(describe(view, move).label) for move in view.moves}
    brief = len(labels) <= MOST_BUTTONS and all(
        move[0] != "pick" and len(label) <= LONGEST_LABEL for move, label in labels.items()
    )
    if brief and all(_can_be_undone(context, move) for move in labels):
        return (tuple(Button(label, context.move(move), _style(view, move)) for move, label in labels.items()),)
    return menu(context, "decision", Text("Choose…"), view.moves)


def _style(view: View, answer: Move) -> Literal["primary", "secondary", "danger"]:
    if view.decision and view.decision.kind == "sift":
        return "danger" if answer[1] == DESTROY else "secondary"
    return "secondary" if answer[0] == "skip" else "primary"


def _can_be_undone(context: Context[View], move: Move) -> bool:
    """That does not depend on what is hidden, so any guess will tell."""
    game, view = context.game, context.view
    before, after = game.guess(view, Random(0)), game.guess(view, Random(0))
    game.apply(after, view.active, move)
    return game.can_undo(before, after, view.active, move)


def _choice(context: Context[View], move: Move) -> Choice:
    info = describe(context.view, move, cards.name)
    label, meaning = _shared_out(context.label(info.label), context.label(info.meaning or ""))
    if move[0] == "buy" and info.card and (partners := cards.partners(context.view, info.card)):
        note = context.label(_links(partners))
        forms = ((label, f"{meaning} {note}"), (f"{label} {note}", meaning))
        label, meaning = next(filter(_fits, forms), (label, meaning))
    return context.choice(label, move, meaning, _EMOJI.get(str(move[0]), ""))


def _links(partners: Sequence[CardFace]) -> Text:
    if len(set(partners)) == 1:
        return Text("🔗\u00a0Links with your {card}", card=CardName(partners[0].name))
    return Plural(
        "🔗\u00a0Links with {count} of your monsters", "🔗\u00a0Links with {count} of your monsters", len(partners)
    )


def _fits(form: tuple[str, str]) -> bool:
    return max(map(paging.length, form)) <= paging.CHOICE_LIMIT


def _shared_out(label: str, meaning: str) -> tuple[str, str]:
    """A text too long for a description starts in the label, which saves a page. It breaks at a sentence if it can."""
    spaces = [at for at, character in enumerate(meaning) if character == " "]
    breaks = sorted(spaces, key=lambda at: meaning[at - 1] != ".")
    forms = chain([(label, meaning)], ((f"{label} · {meaning[:at]}", meaning[at + 1 :]) for at in breaks))
    return next(filter(_fits, forms), (label, meaning))
