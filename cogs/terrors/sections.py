"""The parts of a game in play, as lines of markdown."""

from collections.abc import Iterator

from cogs.common.screens import safe_text
from cogs.common.screens.context import Context
from cogs.terrors import cards
from rules.game import Seat
from rules.terrors.cards.faces import ABBEY
from rules.terrors.text.reports import summary
from rules.terrors.view import PlayedView, SideView, SlotView, TurnReport, View

REWARD = "🎁"
DELIVERIES = {"deck": "on top of your deck", "hand": "into your hand"}


def player(context: Context[View], seat: Seat) -> str:
    overlord = context.view.sides[seat].overlord
    who = context.names.bold[seat] + " (you)" * (seat == context.seat)
    return f"{who} as {safe_text.escape(overlord.name)}" if overlord else who


def standing(side: SideView) -> str:
    facts = [f"❤️ **{max(0, side.health)}** health", f"🛡️ {side.armor} Armor"]
    if side.terror or (side.overlord and side.overlord.uses_terror):
        facts.append(f"🦇 {side.terror} Terror")
    return " · ".join(facts)


def purse(side: SideView) -> str:
    return f"🪙 {side.coin} Coin · ⚔️ {side.power} Power"


def duel(context: Context[View], order: tuple[Seat, Seat], with_piles: bool) -> str:
    blocks = []
    for seat in order:
        side = context.view.sides[seat]
        lines = [player(context, seat), standing(side), *_in_front(side)]
        if side.must_discard:
            lines.append(f"Discards {safe_text.count(side.must_discard, 'card')} as their turn starts.")
        if with_piles:
            lines.append(f"-# Hand {side.hand_size} · deck {side.deck_size} · discards {len(side.discard)}")
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def _in_front(side: SideView) -> Iterator[str]:
    if side.relics:
        marked = (
            f"{cards.name(each.card)} (Defence {each.card.defence}{', used' * each.used})" for each in side.relics
        )
        yield f"Relics: {', '.join(marked)}"
    for horde in side.hordes:
        yield f"Horde: {' 🔗 '.join(_played(side.play[position]) for position in horde)}"
    linked = {position for horde in side.hordes for position in horde}
    if loose := [played for position, played in enumerate(side.play) if position not in linked]:
        yield f"In play: {cards.tally(map(_played, loose))}"


def _played(played: PlayedView) -> str:
    return cards.name(played.card) + (" (destroyed)" if played.doomed else " (Haunting)" if played.haunting else "")


def street(context: Context[View], in_full: bool = False) -> str:
    """Unless `in_full`, a card's text is left out until the reader can afford it."""
    view, lines = context.view, []
    for position, slot in enumerate(view.street):
        card, detail = slot.card, in_full or ("buy", position) in view.moves
        facts = [cards.name(card), f"**{slot.price} Coin**", cards.kind(card)] if card else ["Empty"]
        lines.append(" · ".join(filter(None, [*facts, _haven(context, slot, named=in_full or view.seat is None)])))
        if card and detail:
            lines.append(f"-# {cards.effect(context.names, card)}")
    if view.acolytes_left:
        lines.append(f"Acolyte · **{view.acolyte_cost} Coin** · {view.acolytes_left} left")
        if in_full:
            lines.append(f"-# {context.names.say(view.acolyte_text)}")
    return "\n".join(lines)


def _haven(context: Context[View], slot: SlotView, named: bool) -> str:
    if slot.haven is None:
        return ""
    if slot.haven == ABBEY:
        return f"⛪ {ABBEY.name if named else 'Abbey'}"
    place = f"at {safe_text.escape(slot.haven.name)}" if named else ""
    return f"{place} {REWARD} {context.names.say(slot.haven.text)}".lstrip() if slot.rewarded else place


def report(context: Context[View], turn: TurnReport | None) -> str:
    return context.names.say(summary(turn)) if turn else ""


def stalemate(view: View) -> str:
    return "🌅 **Dawn is near.** Restore does nothing, and each round costs both of you health." * view.stalemate


def pending_bargains(view: View) -> Iterator[str]:
    if view.discount:
        yield f"Your next Street card costs {view.discount} less."
    if view.delivery in DELIVERIES:
        yield f"The next monster that you buy goes {DELIVERIES[view.delivery]}."
