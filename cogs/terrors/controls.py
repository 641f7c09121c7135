"""A control for every legal move, in four rows at most, laid out in the order of a turn."""

from collections import defaultdict

from cogs.common.screens.context import Context
from cogs.common.screens.screen import Button, Choice, Row
from cogs.terrors.sections import REWARD
from rules.game import Move
from rules.terrors.text.moves import describe
from rules.terrors.view import View
from rules.text import Listing

END: Move = ("end",)
PLAY_ALL: Move = ("all",)
SKIP: Move = ("skip",)
CONFIRM_PAGE = "end"
LOOK_PAGE = "deck"
ABILITY_BUTTONS = 2
"""What a row has room for beside Play all, End turn and Look. Further abilities go into a menu."""
OPTION_BUTTONS, OPTION_LABEL = 3, 32
"""Options become buttons only if there are few, and a phone can show their whole text."""

MENU_OF = {"horde": "horde", "buy": "buy", "acolyte": "buy"}
OTHER_MOVES = {
    "ability": "use an ability",
    "relic": "use a Relic",
    "break": "destroy a Relic",
    "abbey": "use the Abbey",
    "play": "play one card",
    "attack": "attack now",
}


def turn_rows(context: Context[View], confirming: bool = False) -> tuple[Row, ...]:
    view = context.view
    look = Button("Back", context.open()) if confirming else Button("Look at cards", context.open(LOOK_PAGE))
    if not view.moves:
        return ((look,),)
    if view.decision:
        return _decision_rows(context, look)
    quick = [move for move in view.moves if move[0] == "ability"][:ABILITY_BUTTONS]
    abilities = [Button(_ability_label(context, move), context.move(move)) for move in quick]
    menus: dict[str, list[Move]] = defaultdict(list)
    for move in view.moves:
        if move not in (PLAY_ALL, END, *quick):
            menus[MENU_OF.get(str(move[0]), "other")].append(move)
    order = list(OTHER_MOVES)
    others = sorted(menus["other"], key=lambda move: order.index(str(move[0])))
    verbs = ", ".join(dict.fromkeys(OTHER_MOVES[str(move[0])] for move in others))
    return (
        *menu(context, "horde", "🔗 Link a Horde for a free bonus…", menus["horde"]),
        *menu(context, "buy", f"🪙 Buy a card: you have {view.sides[view.active].coin} Coin…", menus["buy"]),
        *menu(context, "other", f"More: {verbs}…", others),
        (_play_all_button(context), _end_button(context, confirming), *abilities, look),
    )


def menu(context: Context[View], name: str, placeholder: str, moves: list[Move]) -> tuple[Row, ...]:
    """No row if there are no moves."""
    return (context.menu(name, placeholder, [_choice(context, move) for move in moves]),) if moves else ()


def _play_all_button(context: Context[View]) -> Button:
    if PLAY_ALL in context.view.moves:
        return Button("Play all", context.move(PLAY_ALL), "primary")
    # It keeps its place, so that a second tap cannot land on End turn.
    return Button("Play all", context.open("played"), disabled=True)


def _end_button(context: Context[View], confirming: bool) -> Button:
    if confirming:
        return Button("End turn anyway", context.move(END), "danger")
    if context.view.waste:
        return Button("End turn", context.open(CONFIRM_PAGE))
    return Button("End turn", context.move(END), "success")


def _decision_rows(context: Context[View], look: Button) -> tuple[Row, ...]:
    view = context.view
    assert view.decision
    labels = {move: context.names.label(describe(view, move).label) for move in view.moves}
    answers = [move for move in view.moves if move != SKIP]
    brief = all(move[0] == "option" and len(labels[move]) <= OPTION_LABEL for move in answers)
    on_buttons = brief and len(answers) <= OPTION_BUTTONS
    buttons = [Button(labels[move], context.move(move), "primary") for move in answers if on_buttons]
    if SKIP in labels:
        buttons.append(Button(labels[SKIP], context.move(SKIP)))
    prompt = context.names.label(view.decision.prompt)
    return (*menu(context, "decision", prompt, [] if on_buttons else answers), (*buttons, look))


def _ability_label(context: Context[View], move: Move) -> str:
    overlord = context.view.sides[context.view.active].overlord
    assert overlord
    ability = overlord.abilities[int(move[1])]
    return f"{ability.name} ({context.names.label(ability.price)})" if ability.price else ability.name


def _choice(context: Context[View], move: Move) -> Choice:
    info, plain = describe(context.view, move), context.names.label
    label, meaning = plain(info.label), plain(info.meaning) if info.meaning else ""
    if move[0] == "horde":
        # One chain can fire any of several abilities, so the ability is what tells the choices apart.
        label, meaning = meaning, f"Link {label}"
    elif move[0] == "buy" and info.card:
        # The reward goes into the label, which leaves the description's 100 characters to the card.
        slot, meaning = context.view.street[int(move[1])], plain(info.card.full_text)
        label += f" {REWARD} {plain(slot.haven.text)}" if slot.rewarded and slot.haven else ""
    elif move[0] == "play":
        label = f"Play {label}"
    elif move[0] in ("ability", "relic"):
        label = f"Use {label}"
    return context.choice(label, move, meaning)


def next_step(context: Context[View]) -> str:
    """What someone who has never played should do now, in plain text."""
    view, plain = context.view, context.names.label
    verbs = {move[0] for move in view.moves}
    me, foe = view.sides[view.active], view.sides[1 - view.active]
    damage = max(0, me.power - foe.armor)
    if view.decision:
        return f"{plain(view.decision.source)}: {plain(view.decision.prompt)}"
    if damage >= foe.health:
        return "Press End turn to strike the winning blow."
    if "all" in verbs:
        return "Press Play all to collect Coin and Power." if view.hand else "Press Play all to use what is still free."
    offers = {
        "link a Horde": any(move[0] == "horde" and move[3:] for move in view.moves),
        "use a Relic": "relic" in verbs,
        "use an ability": "ability" in verbs,
        "buy a card": "buy" in verbs or "acolyte" in verbs,
    }
    steps = plain(Listing(step for step, offered in offers.items() if offered))
    ending = "End turn" + (f" to deal {damage} damage." if damage else ".")
    return f"You can {steps}. Then press {ending}" if steps else f"Press {ending}"
