"""All that a turn has no room for: every card in full, what the reader has peeked at, and the last moves."""

from collections import Counter
from collections.abc import Sequence

from cogs.common.screens import words
from cogs.common.screens.context import Context
from cogs.common.screens.game import DETAILS
from cogs.common.screens.screen import Button, Screen
from cogs.lam2 import news, results, wording
from rules.lam2.cards.faces import CardFace
from rules.lam2.text.cards import skill_when_played
from rules.lam2.text.scores import points_text
from rules.lam2.view import View
from rules.text import WHO, Text

DISCARDS_PAGE, MOVES_PAGE, SCORES_PAGE = (f"{DETAILS}-{name}" for name in ("discards", "moves", "scores"))
ROOM_FOR_MOVES = 460
"""In px."""


def details_screen(context: Context[View]) -> Screen:
    view, say = context.view, context.say
    if context.page == DISCARDS_PAGE:
        return discards_screen(context)
    if context.page == MOVES_PAGE:
        return Screen((say(Text("**Last moves**")), *news.last_turns(context, ROOM_FOR_MOVES)))
    if context.page == SCORES_PAGE and view.results:
        return Screen(tuple(_scores(context)))
    lines = [*_own(context), *_peeked(context), say(wording.piles(view))]
    for seat, player in enumerate(view.players):
        lines += [wording.name_plate(context, seat), *_in_full(player.neighborhood)]
    pages = [(Text("Discards"), DISCARDS_PAGE), (Text("Last moves"), MOVES_PAGE)]
    pages += [(Text("Scores"), SCORES_PAGE)] if view.results else []
    return Screen(tuple(lines), rows=(tuple(Button(context.label(name), context.open(page)) for name, page in pages),))


def discards_screen(context: Context[View]) -> Screen:
    discards = context.view.discards
    heading = Text("**Discards**, newest first") if discards else Text("There are no discards.")
    return Screen((context.say(heading), *_in_full(discards[::-1])))


def _in_full(faces: Sequence[CardFace]) -> list[str]:
    lines: list[str] = []
    for face, copies in Counter(faces).items():
        card, skill = wording.copies_of(face, copies, bold=True), face.skill or Text("No skill.")
        if face.spent and face.ongoing:
            lines.append(words.small(words.say(Text("{card}: {skill}", card=card, skill=skill_when_played(face)))))
        elif face.spent:
            lines.append(words.small(words.say(Text("{card} (spent): {skill}", card=card, skill=skill))))
        else:
            lines.append(words.small(words.say(Text("{card}: {skill}", card=card, skill=skill))))
    return lines


def _own(context: Context[View]) -> list[str]:
    view, say = context.view, context.say
    if view.score is None:
        return []
    return [
        say(wording.standing(view.score)),
        words.small(say(wording.reasons(view.score))),
        words.small(say(wording.bonus(view.score) or "")),
        say(Text("**Your hand**") if view.hand else Text("Your hand is empty.")),
        *map(wording.hand_card, view.hand),
    ]


def _peeked(context: Context[View]) -> list[str]:
    view, say, lines = context.view, context.say, list[str]()
    for seat, player in enumerate(view.players):
        if seat != view.seat and player.faction and not view.over:
            lines.append(say(Text("👁️ {who} is for the {side}.", who=WHO[seat], side=wording.side(player.faction))))
        if seat != view.seat and player.known_hand:
            lines += [say(Text("👁️ Seen in {who}'s hand:", who=WHO[seat])), *_in_full(player.known_hand)]
    for depth, face in view.known_deck:
        lines += [say(Text("👁️ Card {number} from the top of the deck:", number=depth + 1)), *_in_full([face])]
    return lines


def _scores(context: Context[View]) -> list[str]:
    view, say = context.view, context.say
    game, lines = view.results[-1], list[str]()
    if view.games > 1:
        lines += [say(Text("**Match totals**")), *results.match_totals(context)]
        lines.append(say(Text("**Game {number} of {games}**", number=len(view.results), games=view.games)))
    for seat in sorted(range(len(game.scores)), key=game.places.__getitem__):
        score = game.scores[seat]
        facts = (context.names.bold[seat], wording.side(score.faction), say(points_text(score.points)))
        lines.append(f"{' · '.join(facts)}\n{words.small(say(wording.reasons(score)))}")
    return lines
