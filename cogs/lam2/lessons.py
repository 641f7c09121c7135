"""What a first game teaches, each when it first matters."""

from collections.abc import Iterator

from cogs.common.screens.game import Lesson
from cogs.lam2.wording import bonus_card, has_bonus
from rules.lam2.view import View
from rules.text import Text

GOALS = {
    "hero": Text(
        "Have the most points when the deck runs out. "
        "Icons on the cards in front of you score: ⚪\u00a0+1, ♦️\u00a0−1, neutral\u00a0🟪\u00a0+1."
    ),
    "monster": Text(
        "Have the most points when the deck runs out. "
        "Icons on the cards in front of you score: ♦️\u00a0+1, ⚪\u00a0−1, neutral\u00a0🟪\u00a0+1."
    ),
}


def lessons(view: View) -> Iterator[Lesson]:
    """The most pressing first."""
    assert view.faction is not None
    yield Lesson("goal", GOALS[view.faction.side])
    if view.decision is None and view.score and not has_bonus(view.score):
        for card in (card for card in view.hand if card.bonus):
            yield Lesson("bonus", bonus_card(card.face.name))
    held = [card.face for card in view.hand]
    if view.decision is not None:
        yield Lesson("choice", Text("A figure in brackets is what a choice does to **your** score."))
        if view.decision.verb == "revive":
            yield Lesson("revive", Text("A **revived** card leaves the discards and scores for you, with no skill."))
    elif held:
        yield Lesson(
            "neighborhood", Text("Cards that you play form your **neighborhood**. Only they score, not your hand.")
        )
    if view.deck_size <= len(view.players):
        yield Lesson("end", Text("The game ends the moment the last card leaves the deck. You may get no more turns."))
    if any(face.spent for face in held):
        yield Lesson("spent", Text("A skill works once a game. A **spent** card can be played again for its icons."))
    if view.decision is None and any(face.skill and not face.spent for face in held):
        yield Lesson(
            "skill", Text("A card's **skill** happens when you play it. Only one that says “You can” is optional.")
        )
    if any(player.neighborhood for seat, player in enumerate(view.players) if seat != view.seat):
        yield Lesson(
            "secret", Text("Sides and bonus cards are secret, and there are no teams. Watch what rivals collect.")
        )
