"""A player's own screen during the duel: what was done to them, and what to do now."""

from collections.abc import Iterator

from cogs.common.screens import words
from cogs.common.screens.context import Context
from cogs.common.screens.screen import Screen
from cogs.terrors import controls, pictures, position
from rules.terrors.text import nouns
from rules.terrors.view import TurnReport, View
from rules.text import WHO, Argument, Text

_IN_THE_REPORT = ("attack", "damage", "break")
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


def since_last_turn(context: Context[View]) -> list[str]:
    """The foe's blows are added up. What they gained is told until the reader has played a card."""
    view = context.view
    report = view.last_turn if view.active == context.seat else view.this_turn
    others = [
        item for item in context.since_last_turn() if context.seat in item.touches and item.kind not in _IN_THE_REPORT
    ]
    lines = list(dict.fromkeys(context.tell(item) for item in others if item.turn >= context.turn - 2))
    if report is None or not (view.active == context.seat or report.damage or report.blocked or report.broken):
        return lines
    lines[:0] = map(context.say, _harm(report))
    if report.gained and not (view.this_turn and view.this_turn.played and view.active == context.seat):
        gained = nouns.tallied([card.name for card in report.gained])
        lines.append(context.say(Text("-# {who} gained {cards}.", who=WHO[report.seat], cards=gained)))
    return lines


def latest(context: Context[View]) -> str:
    """The end of what the last move of this turn did."""
    own = [item for item in context.events if item.turn == context.turn and item.by == context.view.active]
    last = [item for item in own if item.number == own[-1].number]
    telling = [item for item in last if item.kind not in _SEEN_IN_THE_POSITION]
    return words.small(" ".join(map(context.tell, telling[-2:])))


def _harm(report: TurnReport) -> Iterator[Text]:
    who, damage = WHO[report.seat], report.damage
    if damage and report.blocked:
        yield Text(
            "💥 {who} hit you for **{damage}**. Your Armor stopped {blocked} more.",
            who=who,
            damage=damage,
            blocked=report.blocked,
        )
    elif damage:
        yield Text("💥 {who} hit you for **{damage}**.", who=who, damage=damage)
    elif report.blocked:
        yield Text("🛡️ Your Armor stopped all of {who}'s {power}.", who=who, power=nouns.power(report.blocked))
    else:
        yield Text("{who} did you no damage.", who=who)
    if report.broken:
        yield Text("🔨 {who} broke your {cards}.", who=who, cards=nouns.tallied([card.name for card in report.broken]))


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
    if "all" in verbs:
        return (
            Text("Press **Play all** to play your hand.")
            if view.hand
            else Text("**Play all** uses what is still free.")
        )
    blow = nouns.damage(damage)
    if any(move[0] == "horde" and move not in view.bare_links for move in view.moves):
        return Text("Next, **link a Horde** for a free bonus.")
    if "buy" in verbs or "acolyte" in verbs:
        return Text("Buy, then **End turn** for {damage}.", damage=blow)
    if any(loss.kind == "use" for loss in view.waste):
        return Text("See the menu, then **End turn** for {damage}.", damage=blow)
    return Text("Press **End turn** to deal {damage}.", damage=blow) if damage else Text("Press **End turn**.")
