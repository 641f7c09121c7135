"""A player's own screen during the duel: what was done to them, and what to do now."""

from collections.abc import Iterator

from cogs.common.screens import words
from cogs.common.screens.context import Context
from cogs.common.screens.screen import Screen
from cogs.terrors import controls, pictures, position, recap
from rules.terrors.text import nouns
from rules.terrors.view import View
from rules.text import Argument, Text

_SEEN_IN_THE_POSITION = ("play",)
_DELIVERIES = {
    "deck": Text("-# The next monster that you buy goes on top of your deck."),
    "hand": Text("-# The next monster that you buy goes into your hand."),
}


def screen(context: Context[View]) -> Screen:
    view, seat = context.view, context.seat
    assert seat is not None
    if context.page == controls.CONFIRM_PAGE and view.waste and context.called:
        warnings = (Text("• {warning}", warning=loss.warning) for loss in view.waste)
        lines = tuple(map(context.say, (Text("**End your turn?**"), *warnings)))
        return Screen(lines, rows=controls.confirming_rows(context))
    if context.page == controls.LAST_TURN_PAGE:
        return recap.screen(context)
    in_words = (
        ()
        if context.pictures
        else (
            *position.side(view, 1 - seat),
            *position.street(view),
            Text("### Round {round}", round=view.round),
            *position.side(view, seat),
            *position.hand(view),
        )
    )
    orders = (*_bargains(view), _next_step(view)) if context.called else ()
    return Screen(
        tuple(map(context.say, (position.dawn(view), *in_words))),
        foot=(latest(context) if context.called else "", *map(context.say, orders)),
        rows=controls.turn_rows(context),
        picture=context.picture(pictures.hand_picture),
    )


def latest(context: Context[View]) -> str:
    """The end of what the last move of this turn did."""
    own = [item for item in context.events if item.turn == context.turn and item.by == context.view.active]
    last = [item for item in own if item.number == own[-1].number]
    telling = [item for item in last if item.kind not in _SEEN_IN_THE_POSITION]
    return words.small(" ".join(recap.tell(context, telling[-2:])))


def _bargains(view: View) -> Iterator[Argument]:
    if view.discount:
        yield Text("-# Prices include {count} off your next Street card.", count=view.discount)
    yield _DELIVERIES.get(view.delivery, "")


def _next_step(view: View) -> Text:
    me, foe = view.sides[view.active], view.sides[1 - view.active]
    verbs, damage = {move[0] for move in view.moves}, max(0, me.power - foe.armor)
    if view.decision:
        return Text("**{source}:** {prompt}", source=view.decision.source, prompt=view.decision.prompt)
    if damage >= foe.health:
        return Text("Press **End turn** to strike the winning blow.")
    if "all" in verbs and view.hand:
        return Text("Press **Play all** to play your hand.")
    if "all" in verbs:
        return (
            Text("Press **Play all** to use your Relics.")
            if "relic" in verbs
            else Text("**Play all** uses your free ability.")
        )
    blow = nouns.damage(damage)
    if any(move[0] == "horde" and move not in view.bare_links for move in view.moves):
        return Text("Icons match: **link a Horde**, free.")
    if "buy" in verbs or "acolyte" in verbs:
        return Text("Buy, then **End turn** for {damage}.", damage=blow) if damage else Text("Buy, then **End turn**.")
    if any(loss.kind == "break" for loss in view.waste):
        return Text("**Break** a Relic, or **End turn** for {damage}.", damage=blow)
    if any(loss.kind == "use" for loss in view.waste):
        return Text("See the menu, then **End turn** for {damage}.", damage=blow)
    return Text("Press **End turn** to deal {damage}.", damage=blow) if damage else Text("Press **End turn**.")
