"""What the foe did: in a few lines as a turn starts, and whole on a page of its own."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.store.records import News
from cogs.common.screens import words
from cogs.common.screens.context import Context
from cogs.common.screens.screen import Screen
from cogs.terrors import cards
from rules.terrors.text import events, nouns, reports
from rules.terrors.text.addressed import addressed
from rules.terrors.text.foe import held_by
from rules.terrors.view import TurnReport, View
from rules.text import WHO, Argument, CardName, Listing, Text

_IN_THE_REPORT = ("attack", "damage", "break")
_NOT_A_STEP = ("play", "end")
_UNSEEN_DEEDS = ("ability", "haunt", "destroy")
_MOST_EXPLAINED = 2


def briefly(context: Context[View]) -> list[str]:
    """Once the reader has moved, only the blow is left."""
    view = context.view
    own_turn = view.active == context.seat
    report = view.last_turn if own_turn else view.this_turn
    recent = [item for item in context.since_last_turn() if item.turn >= context.turn - 2]
    done_to_reader = [item for item in recent if context.seat in item.touches and item.kind not in _IN_THE_REPORT]
    asides = [
        item
        for item in recent
        if (item.kind == "damage" and not item.touches) or (item.kind in _UNSEEN_DEEDS and item.by != context.seat)
    ]
    told = list(dict.fromkeys(tell(context, done_to_reader)))
    if report is None or not (own_turn or report.damage or report.blocked or report.broken):
        return told
    if own_turn and any(item.turn == context.turn and item.by == context.seat for item in context.events):
        return [context.say(_blow(replace(report, blocked=0) if report.damage else report))]
    return [
        *map(context.say, (_blow(report), causes(report), _broken(report))),
        *told,
        words.small(" ".join([*map(context.say, _relics_played(report)), *dict.fromkeys(tell(context, asides))])),
        *(words.small(context.say(line)) for line in _gains(report)),
        context.say(_head_start(view.this_turn if own_turn else None)),
    ]


def screen(context: Context[View]) -> Screen:
    view = context.view
    if (report := view.last_turn) is None:
        return Screen((context.say(Text("No turn has been played yet.")),))
    who, overlord = WHO[report.seat], view.sides[report.seat].overlord
    assert overlord
    steps = [
        item
        for item in context.events
        if item.turn == context.turn - 1 and item.by == report.seat and item.kind not in _NOT_A_STEP
    ]
    printed = [
        *((Text("### Played"), *cards.explained(report.played)) if report.played else ()),
        *((Text("### Gained"), *cards.explained(report.gained)) if report.gained else ()),
        Text("### {overlord}'s abilities", overlord=CardName(overlord.name)),
        *cards.abilities(overlord),
    ]
    if report.seat != view.seat:
        printed = [*printed, Text("-# “You” on these means {who}.", who=who)]
    return Screen(
        (
            *map(context.say, (Text("### The last turn"), reports.summary(report, view.seat), causes(report))),
            *map(words.small, tell(context, steps)),
            *(context.say(line if report.seat == view.seat else held_by(report.seat, line)) for line in printed),
        )
    )


def tell(context: Context[View], items: Iterable[News]) -> list[str]:
    """With "you" for the reader."""
    return [context.tell(item._replace(text=addressed(item.text, context.seat))) for item in items]


def causes(report: TurnReport) -> Argument:
    return Text("-# Attack: {causes}.", causes=reports.causes(report)) if report.blows else ""


def _head_start(report: TurnReport | None) -> Argument:
    """What Haunted monsters and Relics did before the reader's first move."""
    if report is None or not report.blows:
        return ""
    return Text("-# Your attack so far: {causes}.", causes=Listing(reports.sources(report), "commas"))


def _blow(report: TurnReport) -> Text:
    who, damage, blocked = WHO[report.seat], report.damage, report.blocked
    if damage and blocked:
        return Text(
            "💥 {who} hit you for **{damage}**. Your Armor stopped {blocked} more.",
            who=who,
            damage=damage,
            blocked=blocked,
        )
    if damage:
        return Text("💥 {who} hit you for **{damage}**.", who=who, damage=damage)
    if blocked:
        return Text("🛡️ Your Armor stopped all of {who}'s {power}.", who=who, power=nouns.power(blocked))
    return Text("{who} did you no damage.", who=who)


def _broken(report: TurnReport) -> Argument:
    if not report.broken:
        return ""
    who, relics = WHO[report.seat], nouns.tallied([card.name for card in report.broken])
    if spent := reports.spent_on_relics(report):
        power = nouns.power(spent)
        return Text(
            "🔨 {who} spent {power} to break your {cards}, now in your discards.", who=who, power=power, cards=relics
        )
    return Text("🔨 {who} broke your {cards}, now in your discards.", who=who, cards=relics)


def _relics_played(report: TurnReport) -> Iterator[Text]:
    """Unlike the other cards played, they are still there."""
    if relics := [card.name for card in report.played if card.kind == "relic"]:
        yield events.played(report.seat, *relics).text


def _gains(report: TurnReport) -> Iterator[Text]:
    """The dearest cards come with their text."""
    who, gained = WHO[report.seat], sorted(report.gained, key=lambda card: -(card.cost or 0))
    explained, others = gained[:_MOST_EXPLAINED], gained[_MOST_EXPLAINED:]
    for card in explained:
        name, effect = CardName(card.name), held_by(report.seat, card.full_text)
        if card.kind == "relic" and card.ongoing:
            yield Text("{who} gained the Relic {card}: “{effect}”", who=who, card=name, effect=effect)
        elif card.kind == "relic":
            yield Text("{who} gained the Relic {card}. Every turn: “{effect}”", who=who, card=name, effect=effect)
        else:
            yield Text("{who} gained {card}: “{effect}”", who=who, card=name, effect=effect)
    if others:
        yield Text("{who} also gained {cards}.", who=who, cards=nouns.tallied([card.name for card in others]))
    if report.healers:
        healers = Listing(map(CardName, report.healers))
        yield Text("{who} healed {health} ({cards}).", who=who, health=nouns.health(report.restored), cards=healers)
    elif report.restored:
        # A turn that an earlier release began does not know its healers.
        yield Text("{who} healed {health}.", who=who, health=nouns.health(report.restored))
