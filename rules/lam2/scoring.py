"""Points, and who is ahead of whom."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from rules.lam2.cards.compiled import Cards
from rules.lam2.cards.faces import CardFace, Faction
from rules.lam2.state import Finished
from rules.lam2.text.scores import TieBreak, bonus_reason, icons_reason, lasting_reason
from rules.lam2.view import Result, Score, ScoreLine


def points(cards: Cards, faction: int, neighborhood: Sequence[int]) -> int:
    bonus = not cards.bonus_cards[faction].isdisjoint(neighborhood)
    total = sum(map(cards.worths[faction].__getitem__, neighborhood)) + bonus
    return total + lasting_points(cards, neighborhood) if cards.scorers else total


def lasting_points(cards: Cards, neighborhood: Sequence[int]) -> int:
    """What lasting effects add, for either side."""
    return sum(len(cards.scorers[card].intersection(neighborhood)) for card in neighborhood if card in cards.scorers)


def worth_of(face: CardFace, held: Score) -> int:
    """What one more card would add to a score, with the bonus and without its skill."""
    return score(held.faction, (*held.neighborhood, face)).points - held.points


def tally(faces: Sequence[CardFace]) -> tuple[int, int, int]:
    """White icons, black icons and neutral cards."""
    counts = {"hero": 0, "monster": 0, "neutral": 0}
    for face in faces:
        counts[face.side] += 1 if face.side == "neutral" else face.icons
    return counts["hero"], counts["monster"], counts["neutral"]


def score(faction: Faction, faces: tuple[CardFace, ...]) -> Score:
    """The points of a neighborhood, with the reason for each."""
    white, black, neutral = tally(faces)
    sign = 1 if faction.side == "hero" else -1
    counts = (("hero", white, sign), ("monster", black, -sign), ("neutral", neutral, 1))
    lines = [ScoreLine(icons_reason(side, count), count * each) for side, count, each in counts if count]
    held = {face.name.casefold() for face in faces}
    if named := [name for name in faction.bonus if name.casefold() in held]:
        lines.append(ScoreLine(bonus_reason(named), 1))
    for face in faces:
        if face.scores_for and (count := sum(other.kind in face.scores_for for other in faces)):
            lines.append(ScoreLine(lasting_reason(face.name), count))
    return Score(faction, faces, tuple(lines), sum(line.points for line in lines))


@lru_cache(64)
def result(cards: Cards, game: Finished) -> Result:
    """Cached, since the log, the outcome and every later view of a match all ask for it."""
    scores = tuple(
        score(cards.factions[faction], tuple(cards.faces[kind] for kind in kinds))
        for faction, kinds in zip(game.factions, game.neighborhoods, strict=True)
    )
    totals = [each.points for each in scores]
    places = _places(list(zip(totals, game.recency, strict=True)))
    last = game.recency.index(max(game.recency))
    return Result(scores, places, places.index(1), totals.count(max(totals)) > 1, last, game.recency)


def standing(results: Sequence[Result], seat: int) -> tuple[int, int]:
    """A seat's points and games won in the match so far."""
    return sum(game.scores[seat].points for game in results), sum(game.winner == seat for game in results)


def match_places(results: Sequence[Result]) -> tuple[tuple[int, ...], TieBreak | None]:
    """The places by seat, and what broke a tie for first in a match of several games."""
    merits = [(*standing(results, seat), -place) for seat, place in enumerate(results[-1].places)]
    best, second = sorted(merits, reverse=True)[:2]
    if len(results) == 1 or best[0] > second[0]:
        return _places(merits), None
    return _places(merits), "games-won" if best[1] > second[1] else "last-game"


def _places(merits: Sequence[Any]) -> tuple[int, ...]:
    order = sorted(merits, reverse=True)
    return tuple(order.index(merit) + 1 for merit in merits)
