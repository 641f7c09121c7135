"""The two screens of a game in play: a seat's own, and the channel's."""

from collections.abc import Mapping

from cogs.common.screens import paging, words
from cogs.common.screens.context import Context
from cogs.common.screens.screen import Screen
from cogs.lam2 import news, pictures, wording
from cogs.lam2.controls import controls
from cogs.lam2.lessons import GOALS
from rules.game import Move
from rules.lam2.forecast import Forecast
from rules.lam2.state import HAND_LIMIT
from rules.lam2.text.scores import figure
from rules.lam2.view import View
from rules.text import WHO, CardName, Listing, Text

ROOM_FOR_MOVES = 90
"""On the table, in px."""
ROOM_ON_ONE_PAGE = 1300
"""The characters that the heading, the news and the question leave."""


def hand_screen(context: Context[View], forecasts: Mapping[Move, Forecast]) -> Screen:
    """`forecasts` is empty when the reader may not move."""
    view, say = context.view, context.say
    assert view.score is not None
    faction = view.score.faction
    first_look = not forecasts or (view.decision is None and view.record.turns_taken[view.current] <= 1)
    own: list[str] = [
        say(wording.standing(view.score)),
        words.small(say(wording.bonus(view.score) or "")) if first_look else "",
    ]
    if context.novice and not forecasts:
        own.append(words.small(f"💡 {say(GOALS[faction.side])}"))
    hand = [
        wording.hand_card(held, forecasts.get(("play", place)))
        for place, held in enumerate(view.hand)
        if not (context.pictures and pictures.shows_skill(view, held))
    ]
    position = [] if context.pictures else wording.position(context)
    warnings = (wording.sacrifice(held, forecasts.get(("play", place))) for place, held in enumerate(view.hand))
    own += [*hand, *(words.small(say(warning)) for warning in warnings if warning)]
    own += news.seen_this_turn(context) if forecasts else []
    # One's own cards belong by the buttons: last on one page, but first if the text may take several.
    roomy = paging.length("".join([*position, *own])) <= ROOM_ON_ONE_PAGE
    return Screen(
        lines=(*_notes(context), *([*position, *own] if roomy else [*own, *position])),
        foot=tuple(_question(context, forecasts)) if forecasts else (),
        rows=controls(context, forecasts),
        picture=pictures.hand_picture(view, context.names.plain, forecasts) if context.pictures else None,
    )


def table_screen(context: Context[View]) -> Screen:
    """Also for a table that closed before its game was over."""
    view, lines = context.view, list[str]()
    if not context.over:
        if view.results and not all(
            begun > (seat == view.current) for seat, begun in enumerate(view.record.turns_taken)
        ):
            lines.append(context.say(wording.new_game(view)))
        lines += [*_notes(context), *news.last_turns(context, ROOM_FOR_MOVES)]
    if not context.pictures:
        return Screen((*lines, *wording.position(context)))
    to_move = None if context.over or context.paused else view.actor
    return Screen(tuple(lines), picture=pictures.table_picture(view, context.names.plain, to_move))


def _notes(context: Context[View]) -> list[str]:
    """What the picture leaves out."""
    view, notes = context.view, []
    if view.games > 1:
        notes.append(_match(view))
    if skipping := [WHO[seat] for seat, player in enumerate(view.players) if player.skips]:
        notes.append(Text("💤 {who} will miss a turn.", who=Listing(skipping)))
    return [words.small(context.say(note)) for note in notes]


def _match(view: View) -> Text:
    if not view.results:
        return Text("Game {number} of {games}", number=view.game, games=view.games)
    totals = [player.total for player in view.players]
    if view.seat is None:
        return Text(
            "Game {number} of {games} · best total so far: {best}",
            number=view.game,
            games=view.games,
            best=figure(max(totals)),
        )
    return Text(
        "Game {number} of {games} · total so far: you {own}, best {best}",
        number=view.game,
        games=view.games,
        own=figure(totals[view.seat]),
        best=figure(max(totals)),
    )


def _question(context: Context[View], forecasts: Mapping[Move, Forecast]) -> list[str]:
    view, say = context.view, context.say
    assert view.prompt is not None
    lines = []
    if (decision := view.decision) is not None:
        card = CardName(decision.card.name)
        if decision.reactor == view.seat:
            lines.append(say(Text("❗ Your {card} is reacting.", card=card)))
        elif decision.reactor is not None:
            who = WHO[decision.reactor]
            lines.append(say(Text("❗ {who}'s {card} is reacting, so you must choose.", who=who, card=card)))
        elif view.current != view.seat:
            lines.append(say(Text("❗ {who} used {card}, so you must choose.", who=WHO[view.current], card=card)))
        full = [WHO[seat] for seat, one in enumerate(view.players) if one.hand_size >= HAND_LIMIT and one.neighborhood]
        if decision.verb == "return" and full:
            lines.append(say(Text("-# A full hand takes no card back: {players}.", players=Listing(full))))
    if any(forecast.may_end_game for forecast in forecasts.values()):
        lines.append(say(Text("⏳ The deck's last card ends the game.")))
    return [*lines, f"👉 {say(view.prompt)}"]
