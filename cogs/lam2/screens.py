"""The screens of London After Midnight 2."""

from collections.abc import Sequence

from cogs.common.entries import Entry
from cogs.common.screens import words
from cogs.common.screens.context import Context
from cogs.common.screens.game import GameScreens, Lesson
from cogs.common.screens.screen import Screen
from cogs.lam2 import details, news, pictures, results, turn, wording
from cogs.lam2.lessons import lessons
from cogs.lam2.lobby import Lam2Lobby
from cogs.lam2.rules_pages import PAGES
from cogs.lam2.sheet import entries
from rules.game import AnyGame, Move
from rules.lam2 import Lam2
from rules.lam2.cards.compiled import Cards
from rules.lam2.cards.faces import CardFace
from rules.lam2.cards.pack import Lam2Pack
from rules.lam2.forecast import Forecast
from rules.lam2.text.hints import reason
from rules.lam2.text.moves import describe
from rules.lam2.text.scores import points_text
from rules.lam2.view import View
from rules.packs import Pack
from rules.text import CardName, Plural, Text

OLD_DISCARDS_PAGE = "discards"
"""What the Discards button of the first release opens."""
SIDES = {"hero": Text("Hero"), "monster": Text("Monster"), "neutral": Text("Neutral: +1 for either side")}


class Lam2Screens(GameScreens[View]):
    game = Lam2
    title = "London After Midnight 2"
    blurb = Text("You are secretly a hero or a monster. Gather your own side, and saddle your rivals with the other.")
    rules = PAGES
    lobby = Lam2Lobby()
    score_name = Text("Points")
    has_hints = True

    def table(self, context: Context[View]) -> Screen:
        return results.result_screen(context) if context.view.over else turn.table_screen(context)

    def hand(self, context: Context[View]) -> Screen:
        if context.page == OLD_DISCARDS_PAGE:
            return details.discards_screen(context)
        return turn.hand_screen(context, _forecasts(context) if context.called else {})

    def details(self, context: Context[View]) -> Screen:
        return details.details_screen(context)

    def since_last_turn(self, context: Context[View]) -> list[str]:
        return news.since_last_turn(context)

    def lessons(self, context: Context[View]) -> Sequence[Lesson]:
        return list(lessons(context.view))

    def hint(self, context: Context[View], move: Move) -> str:
        view, forecasts = context.view, _forecasts(context)
        choice = describe(view, move, forecasts[move]).label
        return context.say(Text("Try “{choice}”. {reason}", choice=choice, reason=reason(view, move, forecasts)))

    def folded(self, context: Context[View]) -> str:
        return "\n".join(news.own_turn(context))

    def result(self, context: Context[View]) -> Screen:
        view = context.view
        if view.over or (view.results and not context.over):
            return results.result_screen(context)
        assert view.score is not None
        side, points = wording.side(view.score.faction), points_text(view.score.points)
        stopped = Text("When play stopped, you had **{points}** for the {side}.", points=points, side=side)
        return Screen((context.say(stopped),))

    def earlier_games(self, context: Context[View]) -> int:
        return len(context.view.results)

    def cards(self, game: AnyGame) -> dict[str, Screen]:
        assert isinstance(game, Lam2)
        return _card_screens(game.cards)

    def pack_cards(self, pack: Pack) -> dict[str, Screen]:
        assert isinstance(pack, Lam2Pack)
        return _card_screens(Cards([pack]))

    def sheet(self, pack: Pack) -> list[Entry]:
        return entries(pack)


def _forecasts(context: Context[View]) -> dict[Move, Forecast]:
    assert isinstance(context.game, Lam2)
    return context.game.forecasts(context.view)


def _card_screens(cards: Cards) -> dict[str, Screen]:
    return {words.card_name(face.name): _card_screen(face, cards.names.count(face.name)) for face in cards.faces}


def _card_screen(face: CardFace, copies: int) -> Screen:
    facts: tuple[Text | CardName, ...] = (
        SIDES[face.side],
        *map(CardName, face.tags),
        Plural("{count} in the deck", "{count} in the deck", copies),
    )
    lines = (
        wording.card(face, bold=True),
        words.small(" · ".join(map(words.say, facts))),
        words.say(face.skill or Text("No skill.")),
        words.small(words.say(Text("As printed: {wording}", wording=face.wording))) if face.wording else "",
    )
    return Screen(lines, picture=pictures.card_picture(face))
