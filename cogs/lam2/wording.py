"""Cards, sides and neighborhoods in words, for every screen of this game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cogs.common.screens import words
from cogs.common.screens.context import Context
from cogs.common.screens.safe_text import Markdown
from rules.game import Seat
from rules.lam2.cards.faces import CardFace, Faction
from rules.lam2.forecast import Forecast
from rules.lam2.scoring import tally
from rules.lam2.text.cards import skill_when_played
from rules.lam2.text.scores import points_text, signed
from rules.lam2.view import HandCard, Player, Score, View
from rules.text import WHO, Argument, CardName, Listing, Plural, Text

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
    name = words.say(CardName(face.name))
    return Markdown(f"{icons(face)}{_SPACE}{f'**{name}**' if bold else name}")


def copies_of(face: CardFace, copies: int, bold: bool = False) -> Markdown:
    return Markdown(card(face, bold) + f"{_SPACE}×{copies}" * (copies > 1))


def cards(faces: Sequence[CardFace]) -> Markdown:
    counts = Counter(replace(face, spent=False) if face.spent else face for face in faces)
    return Markdown(", ".join(copies_of(face, copies) for face, copies in counts.items()))


def side(faction: Faction) -> Markdown:
    return Markdown(f"{ICONS[faction.side]}{_SPACE}**{words.say(faction.title)}**")


def tallies(player: Player) -> tuple[tuple[str, int], ...]:
    counts = (("hero", player.white), ("monster", player.black), ("neutral", player.neutral))
    return tuple((side, count) for side, count in counts if count)


def standing(score: Score) -> Text:
    return Text("Your side: {side} · **{points}**", side=side(score.faction), points=points_text(score.points))


def has_bonus(score: Score) -> bool:
    return any(face.name in score.faction.bonus for face in score.neighborhood)


def bonus(score: Score) -> Text | None:
    """How to earn it, until it is earned."""
    if has_bonus(score) or not score.faction.bonus:
        return None
    names = Listing(map(CardName, score.faction.bonus), "or")
    return Text("⭐ To earn a +1 bonus, get {cards} in front of you.", cards=names)


def bonus_card(name: str) -> Text:
    return Text("{card} is your ⭐ bonus card, worth 1 more.", card=CardName(name))


def reasons(score: Score) -> Text:
    """How a score adds up. Its first lines are the icons, which are drawn rather than named."""
    if not score.lines:
        return Text("No card that scores")
    counts = [
        Markdown(counted(side, count)) for side, count in zip(ICONS, tally(score.neighborhood), strict=True) if count
    ]
    named: list[Argument] = [*counts, *(line.reason for line in score.lines[len(counts) :])]
    parts = (
        Text("{reason}\u00a0({points})", points=signed(line.points), reason=reason)
        for reason, line in zip(named, score.lines, strict=True)
    )
    return Text("{reasons}", reasons=Listing(parts, "commas"))


def new_game(view: View) -> Text:
    game = view.results[-1]
    return Text(
        "🔄 {who} won game {number} with {points}. **Factions are dealt anew.**",
        who=WHO[game.winner],
        number=len(view.results),
        points=points_text(game.scores[game.winner].points),
    )


def skill_note(held: HandCard, forecast: Forecast | None) -> tuple[Text | None, bool]:
    """What a card's skill would do now, in a few words, and whether that is a warning. A figure is its button's."""
    if forecast is None:
        return None, False
    extra = forecast.points - held.worth
    total = Text("{points} with its skill", points=signed(forecast.points) + "?" * forecast.unsure)
    if extra < 0:
        return total, True
    if forecast.may_end_game:
        return Text("May end the game"), True
    if extra > 0:
        return total, False
    if forecast.unsure:
        return Text("Skill is a gamble"), False
    idle = forecast.idle and held.face.skill and not (held.face.spent or held.face.ongoing)
    return (Text("Skill is idle now") if idle else None), False


def sacrifice(held: HandCard, forecast: Forecast | None) -> Text | None:
    """Why a card's skill would cost its own player."""
    if forecast is None or forecast.points >= held.worth:
        return None
    name = CardName(held.face.name)
    if not forecast.lost:
        return Text("⚠️ {card} would force a skill on you that costs points.", card=name)
    lost = Listing(CardName(face.name) for face in forecast.lost)
    return Text("⚠️ {card} would force you to give up {cards}.", card=name, cards=lost)


def hand_card(held: HandCard, forecast: Forecast | None = None) -> str:
    name = Markdown(card(held.face, bold=True) + f"{_SPACE}⭐" * held.bonus)
    note, warning = skill_note(held, forecast)
    parts: list[str] = [words.say(Text("{card}: {points} for you", card=name, points=signed(held.worth)))]
    parts += [f"{f'⚠️{_SPACE}' * warning}{words.say(note)}"] if note else []
    return f"{' · '.join(parts)}\n{words.small(words.say(skill_when_played(held.face)))}"


def name_plate(context: Context[View], seat: Seat) -> str:
    view, player = context.view, context.view.players[seat]
    name = context.say(Text("**You**")) if seat == view.seat else context.names.bold[seat]
    facts = [name, " ".join(counted(*each) for each in tallies(player))]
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
