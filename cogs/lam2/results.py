"""How a game or a match came out."""

from dataclasses import replace

from cogs.common.screens import words
from cogs.common.screens.context import Context
from cogs.common.screens.screen import Screen
from cogs.lam2 import news, pictures, wording
from rules.game import Seat
from rules.lam2.text.scores import figure, points_text
from rules.lam2.view import View
from rules.text import WHO, Listing, Text

ALL_SUMS_SHOWN = 3
"""At a larger table, only two: the winner's, and the reader's or else the runner-up's."""


def result_screen(context: Context[View]) -> Screen:
    """The last finished game, for a seat or for the channel. A match may be going on."""
    view, say = context.view, context.say
    game = view.results[-1]
    places = (context.places or view.places) if view.over else game.places
    order = sorted(range(len(places)), key=places.__getitem__)
    winner = None if view.over and not context.places else order[0]
    lines: list[str] = [say(_why_it_ended(view)), *news.final_turns(context)]
    second = view.seat if view.seat is not None and view.seat != order[0] else order[1]
    for seat in order if len(order) <= ALL_SUMS_SHOWN else (order[0], second):
        score = game.scores[seat]
        lines += [say(_scored(view, seat)), words.small(say(wording.reasons(score)))]
    lines += (words.small(say(tie)) for tie in _ties(view, order[0]))
    lines += map(say, _match_verdict(view, order[0]))
    screen = Screen(tuple(lines))
    if context.pictures:
        return replace(screen, picture=pictures.result_picture(view, context.names.plain, order, winner))
    return replace(screen, lines=(*lines, say(Text("**Everyone's cards**")), *(row(context, seat) for seat in order)))


def row(context: Context[View], seat: Seat) -> str:
    """One player's part in the last finished game."""
    view, say = context.view, context.say
    score = view.results[-1].scores[seat]
    facts = [context.names.bold[seat], wording.side(score.faction), say(points_text(score.points))]
    if len(view.results) > 1:
        facts.append(say(Text("match total {total}", total=figure(view.players[seat].total))))
    return "\n".join(filter(None, [" · ".join(facts), words.small(wording.cards(score.neighborhood))]))


def match_totals(context: Context[View]) -> list[str]:
    view = context.view
    return [
        context.say(
            Text(
                "{who}: **{total}** (by game: {scores})",
                who=WHO[seat],
                total=figure(view.players[seat].total),
                scores=Listing((figure(game.scores[seat].points) for game in view.results), "commas"),
            )
        )
        for seat in sorted(range(len(view.players)), key=lambda seat: -view.players[seat].total)
    ]


def _why_it_ended(view: View) -> Text:
    game = view.results[-1]
    last, number = WHO[game.last], len(view.results)
    if view.games == 1:
        return Text("The deck ran out on {last}'s turn.", last=last)
    if view.over:
        return Text("In the last game, the deck ran out on {last}'s turn.", last=last)
    return Text(
        "The deck ran out on {last}'s turn, and {who} won game {number} of {games}.",
        last=last,
        who=WHO[game.winner],
        number=number,
        games=view.games,
    )


def _scored(view: View, seat: Seat) -> Text:
    game = view.results[-1]
    side, points = wording.side(game.scores[seat].faction), points_text(game.scores[seat].points)
    if seat != view.seat:
        return Text("{who}: **{points}** · {side}", who=WHO[seat], points=points, side=side)
    if view.over:
        return Text("You: **{points}** · {side}", points=points, side=side)
    return Text(
        "You placed {place} of {players}: **{points}** · {side}",
        points=points,
        side=side,
        place=game.places[seat],
        players=len(game.places),
    )


def _ties(view: View, first: Seat) -> list[Text]:
    """What the scores alone do not explain."""
    game, lines = view.results[-1], []
    explained = [game.winner] if view.games > 1 or first == game.winner else []
    explained += [view.seat] if view.seat is not None and view.games == 1 and explained else []
    for points in dict.fromkeys(game.scores[seat].points for seat in explained):
        tied = [seat for seat, score in enumerate(game.scores) if score.points == points]
        if len(tied) > 1:
            tie = Text(
                "{tied} tied on {points}. Of them, {who} had the latest turn, which wins a tie.",
                tied=Listing(WHO[seat] for seat in tied),
                points=figure(points),
                who=WHO[min(tied, key=game.places.__getitem__)],
            )
            lines.append(tie)
    return lines


def _match_verdict(view: View, first: Seat) -> list[Text]:
    lines = []
    if view.over and view.games > 1:
        seats = dict.fromkeys(each for each in (first, view.seat) if each is not None)
        totals = (Text("{who} {total}", who=WHO[seat], total=figure(view.players[seat].total)) for seat in seats)
        lines.append(Text("**Match totals:** {totals}", totals=Listing(totals, "commas")))
    if view.match_tie_break and first == view.winner:
        lines.append(Text("The match was tied, and went by {reason}.", reason=view.match_tie_break))
    return lines
