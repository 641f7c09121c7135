"""Cards, neighborhoods and scores as lines of markdown."""

from collections import Counter
from collections.abc import Sequence

from cogs.common.screens import safe_text
from cogs.common.screens.context import Context
from cogs.common.screens.names import Names
from rules.lam2.cards.faces import CardFace, Faction
from rules.lam2.text.cards import skill_when_played
from rules.lam2.view import HandCard, Result, View

ICONS = {"hero": "⚪", "monster": "⚫"}
NEUTRAL = "🔘"
DISCARDS_NAMED = 4


def icons(face: CardFace) -> str:
    if face.side == "neutral":
        return NEUTRAL
    return ICONS[face.side] * face.icons if 0 < face.icons <= 3 else f"{face.icons}{ICONS[face.side]}"


def card(face: CardFace) -> str:
    return f"{safe_text.escape(face.name)} {icons(face)}"


def cards(faces: Sequence[CardFace]) -> str:
    return ", ".join(name + (f" ×{copies}" * (copies > 1)) for name, copies in Counter(map(card, faces)).items())


def side(names: Names, faction: Faction) -> str:
    return f"{names.say(faction.title)} {ICONS[faction.side]}"


def hand_card(names: Names, held: HandCard) -> str:
    face = held.face
    worth = f"**{held.worth:+}** for you" + (" ⭐" if held.bonus else "")
    return f"**{safe_text.escape(face.name)}** {icons(face)} · {worth}\n-# {names.say(skill_when_played(face))}"


def neighborhoods(context: Context[View]) -> str:
    view, lines = context.view, []
    for seat, player in enumerate(view.players):
        facts = [f"{player.white}⚪ {player.black}⚫", f"{player.hand_size} in hand"]
        if seat != view.seat and player.faction is not None:
            facts.append(f"🔒 {context.names.say(player.faction.title)}")
        if view.games > 1:
            facts.append(f"match {player.total}")
        if player.skips:
            facts.append(f"misses {safe_text.count(player.skips, 'turn')}")
        lines.append(" · ".join([context.names.bold[seat] + " (you)" * (seat == view.seat), *facts]))
        if player.neighborhood:
            lines.append(f"-# {cards(player.neighborhood)}")
    return "\n".join(lines)


def piles(view: View) -> str:
    ending = " The game ends when it runs out." if view.deck_size <= len(view.players) else ""
    latest = view.discards[::-1][:DISCARDS_NAMED]
    more = f" and {len(view.discards) - len(latest)} more" if len(view.discards) > len(latest) else ""
    return (
        f"**Deck:** {safe_text.count(view.deck_size, 'card')}.{ending}\n**Discards:** {cards(latest) or 'none'}{more}"
    )


def secrets(context: Context[View]) -> str:
    """What this seat has seen of the deck and of other hands."""
    view = context.view
    lines = [
        f"{context.names.bold[seat]} holds {cards(player.known_hand)}"
        for seat, player in enumerate(view.players)
        if player.known_hand and seat != view.seat
    ]
    lines += [f"{f'Card {depth + 1}' if depth else 'Top'} of the deck: {card(face)}" for depth, face in view.known_deck]
    return "\n".join(lines)


def scores(context: Context[View], result: Result, with_cards: bool) -> str:
    lines = []
    for seat in sorted(range(len(result.scores)), key=result.places.__getitem__):
        score = result.scores[seat]
        reasons = ", ".join(f"{context.names.say(line.reason)} ({line.points:+})" for line in score.lines)
        faction, points = side(context.names, score.faction), safe_text.count(score.points, "point")
        lines.append(f"{context.names.bold[seat]} · {faction} · **{points}**")
        lines.append(f"-# {reasons or 'An empty neighborhood'}")
        if with_cards and score.neighborhood:
            lines.append(f"-# {cards(score.neighborhood)}")
    if result.tie_break:
        lines.append(f"The tie goes to {context.names.bold[result.winner]}, who took a turn last.")
    return "\n".join(lines)


def match_standings(context: Context[View]) -> str:
    view = context.view
    lines = [
        f"{context.names.bold[seat]} · {' + '.join(str(result.scores[seat].points) for result in view.results)}"
        f" = **{view.players[seat].total}**"
        for seat in sorted(range(len(view.places)), key=view.places.__getitem__)
    ]
    if view.match_tie_break:
        lines.append(f"The tie is settled by {context.names.say(view.match_tie_break)}.")
    return "\n".join(lines)
