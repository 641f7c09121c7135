"""Who has how many cards, and what it takes to win."""

from cogs.common.screens.context import Context
from cogs.common.screens.safe_text import Markdown
from rules.game import Seat
from rules.sherlock.scoring import CARDS_TO_WIN, PLAY_OFF_VOIDS
from rules.sherlock.view import View
from rules.text import WHO, Listing, Plural, Text

SHORT_NAME = 10


def score_line(context: Context[View]) -> Text:
    """It wraps only between players."""
    view = context.view
    width = SHORT_NAME if len(view.scores) <= 4 else SHORT_NAME - 2
    scores = (f"{context.names.short(seat, width)} **{view.scores[seat]}**" for seat in _ranked(context))
    line = " · ".join(score.replace(" ", "\N{NO-BREAK SPACE}") for score in scores)
    return Text("Cards: {scores}", scores=Markdown(line))


def ranking(context: Context[View]) -> list[Text]:
    """A line for each player, the best first."""
    return [
        Plural("{who} · {count} card", "{who} · {count} cards", context.view.scores[seat], who=WHO[seat])
        for seat in _ranked(context)
    ]


def goal(view: View) -> Text:
    if view.play_off:
        return Text(
            "A play-off between {racers}: the next card wins.", racers=Listing(WHO[seat] for seat in view.racers)
        )
    if view.variant == "classic":
        return Text("The first to {cards} cards wins.", cards=CARDS_TO_WIN)
    return Text("Most cards wins when the pile ({cards}) runs out.", cards=view.pile)


def why_it_ended(view: View) -> Text:
    """For a game that was played out."""
    if not view.winners:
        return Text("Nobody accused for three rounds.")
    if len(view.winners) > 1:
        return Text("The play-off was void {count} times.", count=PLAY_OFF_VOIDS)
    if view.winners[0] == view.seat:
        return _why_you_won(view)
    if view.play_off:
        return Text("The pile ran out on a tie, and {who} took the play-off.", who=WHO[view.winners[0]])
    if view.variant == "classic":
        return Text("{who} was the first to {cards} cards.", who=WHO[view.winners[0]], cards=CARDS_TO_WIN)
    return Text("The pile ran out, and {who} had the most cards.", who=WHO[view.winners[0]])


def _why_you_won(view: View) -> Text:
    if view.play_off:
        return Text("The pile ran out on a tie, and you took the play-off.")
    if view.variant == "classic":
        return Text("You were the first to {cards} cards.", cards=CARDS_TO_WIN)
    return Text("The pile ran out, and you had the most cards.")


def _ranked(context: Context[View]) -> list[Seat]:
    scores, places = context.view.scores, context.places
    return sorted(range(len(scores)), key=lambda seat: (places[seat] if places else 0, -scores[seat]))
