"""Cards, sides and neighborhoods in words, for every screen of this game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cogs.common.screens import words
from cogs.common.screens.context import Context
from cogs.common.screens.safe_text import Markdown, escape
from rules.game import Seat
from rules.lam2.cards.faces import CardFace, Faction
from rules.lam2.forecast import Forecast
from rules.lam2.text.cards import skill_when_played
from rules.lam2.text.scores import points_text, signed
from rules.lam2.view import HandCard, Player, Score, View
from rules.text import CardName, Listing, Plural, Text

ICONS = {"hero": "⚪", "monster": "♦️", "neutral": "🟪"}
"""The box prints a monster's icons black, which a dark theme would hide."""
MOST_ICONS = 3
_SPACE, _JOINER = "\N{NO-BREAK SPACE}", "\N{WORD JOINER}"


def counted(side: str, count: int) -> str:
    return f"{ICONS[side]}{_JOINER}{count}"


def icons(face: CardFace) -> str:
    count = 1 if face.side == "neutral" else face.icons
    return _JOINER.join([ICONS[face.side]] * count) if 0 < count <= MOST_ICONS else counted(face.side, count)


def card(face: CardFace, bold: bool = False) -> Markdown:
    """No line can break between a card and its icons."""
    name = escape(face.name)
    return Markdown(f"{icons(face)}{_SPACE}{f'**{name}**' if bold else name}")


def copies_of(face: CardFace, copies: int, bold: bool = False) -> Markdown:
    return Markdown(card(face, bold) + f"{_SPACE}×{copies}" * (copies > 1))


def cards(faces: Sequence[CardFace]) -> Markdown:
    counts = Counter(replace(face, spent=False) for face in faces)
    return Markdown(", ".join(copies_of(face, copies) for face, copies in counts.items()))


def side(faction: Faction) -> Markdown:
    return Markdown(f"{ICONS[faction.side]}{_SPACE}**{words.say(faction.title)}**")


def tallies(player: Player) -> tuple[tuple[str, int], ...]:
    counts = (("hero", player.white), ("monster", player.black), ("neutral", player.neutral))
    return tuple((side, count) for side, count in counts if count)


def standing(score: Score) -> Text:
    return Text("Your side: {side} · **{points}**", side=side(score.faction), points=points_text(score.points))


def bonus(faction: Faction) -> Text | None:
    names = Listing(map(CardName, faction.bonus), "or")
    return Text("⭐ Bonus: +1 for {cards}", cards=names) if faction.bonus else None


def reasons(score: Score) -> Text:
    """How a score adds up."""
    if not score.lines:
        return Text("No card that scores")
    parts = (Text("{reason} ({points})", points=signed(line.points), reason=line.reason) for line in score.lines)
    return Text("{reasons}", reasons=Listing(parts, "commas"))


def skill_note(held: HandCard, forecast: Forecast | None) -> tuple[Text | None, bool]:
    """What a card's skill would add to its own worth now, in a few words, and whether that is a warning."""
    if forecast is None:
        return None, False
    extra = forecast.points - held.worth
    if extra < 0:
        return Text("Skill costs you {count}", count=-extra), True
    if forecast.may_end_game:
        return Text("May end the game"), True
    if extra > 0:
        return Text("Skill can add {count}", count=extra), False
    if forecast.unsure:
        return Text("Skill is a gamble"), False
    idle = forecast.idle and held.face.skill and not (held.face.spent or held.face.ongoing)
    return (Text("No effect now") if idle else None), False


def hand_card(held: HandCard, forecast: Forecast | None = None) -> str:
    name = Markdown(card(held.face, bold=True) + f"{_SPACE}⭐" * held.bonus)
    note, warning = skill_note(held, forecast)
    parts: list[str] = [words.say(Text("{card}: {points} for you", card=name, points=signed(held.worth)))]
    parts += [f"{f'⚠️{_SPACE}' * warning}{words.say(note)}"] if note else []
    return f"{' · '.join(parts)}\n{words.small(words.say(skill_when_played(held.face)))}"


def name_plate(context: Context[View], seat: Seat) -> str:
    view, player = context.view, context.view.players[seat]
    name = context.say(Text("**You**")) if seat == view.seat else context.names.bold[seat]
    facts = [name, " ".join(counted(*tally) for tally in tallies(player))]
    facts.append(context.say(Text("{count} in hand", count=player.hand_size)))
    return " · ".join(filter(None, facts))


def position(context: Context[View]) -> list[str]:
    """All that the picture of the table shows."""
    view = context.view
    lines = [
        "\n".join(filter(None, [name_plate(context, seat), words.small(cards(player.neighborhood))]))
        for seat, player in enumerate(view.players)
    ]
    return [context.say(piles(view)), *lines]


def piles(view: View) -> Text:
    return Plural(
        "**Deck:** {count} card · {discards} discarded",
        "**Deck:** {count} cards · {discards} discarded",
        view.deck_size,
        discards=len(view.discards),
    )
