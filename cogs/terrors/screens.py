"""The screens of Terrors of London."""

from collections.abc import Iterator, Sequence

from cogs.common.entries import Entry
from cogs.common.screens import words
from cogs.common.screens.context import Context
from cogs.common.screens.game import GameScreens, Lesson
from cogs.common.screens.screen import Screen
from cogs.terrors import cards, details, lessons, opening, pictures, position, recap, turn
from cogs.terrors.lobby import TerrorsLobby
from cogs.terrors.rules_pages import PAGES
from cogs.terrors.sheet import entries
from rules.game import AnyGame, Move
from rules.packs import Pack
from rules.terrors import Terrors
from rules.terrors.cards.compiled import alone
from rules.terrors.cards.pack import TerrorsPack
from rules.terrors.text import nouns
from rules.terrors.text.reports import summary
from rules.terrors.view import View
from rules.text import WHO, Argument, Listing, Text

_BLOWS = ("attack", "damage", "stalemate")


class TerrorsScreens(GameScreens[View]):
    game = Terrors
    title = "Terrors of London"
    blurb = Text("A duel for two. Buy monsters for your deck, link them into Hordes, and bring your foe's health to 0.")
    rules = PAGES
    lobby = TerrorsLobby()
    score_name = Text("Health")
    has_hints = True

    def table(self, context: Context[View]) -> Screen:
        view = context.view
        if context.over:
            return self.result(context)
        if not view.round:
            return opening.table(context)
        last = Text("Round {round}", round=view.round)
        if view.last_turn:
            last = Text("Round {round}. Last turn: {summary}", round=view.round, summary=summary(view.last_turn))
        deciding = Text("-# A choice is open: {source}.", source=view.decision.source) if view.decision else ""
        in_words = (
            () if context.pictures else (*position.side(view, 0), *position.side(view, 1), *position.street(view))
        )
        return Screen(
            tuple(map(context.say, (last, position.dawn(view), *in_words))),
            foot=(turn.latest(context), context.say(deciding)),
            picture=context.picture(pictures.table_picture),
        )

    def hand(self, context: Context[View]) -> Screen:
        if context.page in details.EARLIER_PAGES:
            return Screen(details.screen(context, details.EARLIER_PAGES[context.page]).lines)
        return turn.screen(context) if context.view.round else opening.hand(context)

    def details(self, context: Context[View]) -> Screen:
        return details.screen(context, context.page)

    def since_last_turn(self, context: Context[View]) -> list[str]:
        return recap.briefly(context)

    def lessons(self, context: Context[View]) -> Sequence[Lesson]:
        return lessons.lessons(context.view)

    def hint(self, context: Context[View], move: Move) -> str:
        return context.say(lessons.hint(context.view, move))

    def folded(self, context: Context[View]) -> str:
        view = context.view
        if view.last_turn is None:
            picks = [
                item
                for item in context.events
                if item.kind == "overlord" or (item.kind == "influence" and item.to is not None)
            ]
            return "\n".join(recap.tell(context, picks))
        unfinished = view.this_turn if view.active == context.seat else None
        report = unfinished if unfinished and unfinished.played else view.last_turn
        # A Relic or a Haunted monster may already have changed it, as the next turn began.
        since = view.this_turn if report is view.last_turn else None
        changed = since and (since.restored or since.damage)
        health = "" if changed else Text("-# That left {health}.", health=_health(view))
        lines = (summary(report, view.seat), recap.causes(report), health)
        return "\n".join(context.say(line) for line in lines if line)

    def result(self, context: Context[View]) -> Screen:
        view = context.view
        if not view.round:
            return Screen((context.say(Text("The duel had not begun.")),))
        blows = [item for item in context.events if item.kind in _BLOWS and view.outcome]
        lines: list[str] = [*map(context.say, _falls(view)), *map(words.small, recap.tell(context, blows[-1:]))]
        if view.outcome and view.this_turn and blows and blows[-1].touches:
            lines.append(context.say(recap.causes(view.this_turn)))
        winners = [seat for seat, place in enumerate(context.places) if place == 1]
        return Screen(
            (*lines, context.say(Text("The duel ended with {health}.", health=_health(view)))),
            picture=context.picture(lambda view, names: pictures.duel_picture(view, names, winners)),
        )

    def cards(self, game: AnyGame) -> dict[str, Screen]:
        assert isinstance(game, Terrors)
        return cards.catalogue(game.cards)

    def pack_cards(self, pack: Pack) -> dict[str, Screen]:
        assert isinstance(pack, TerrorsPack)
        return cards.catalogue(alone(pack))

    def sheet(self, pack: Pack) -> list[Entry]:
        return entries(pack)


def _health(view: View) -> Listing:
    return Listing(
        Text("you on {health}", health=nouns.health(max(0, side.health)))
        if seat == view.seat
        else Text("{who} on {health}", who=WHO[seat], health=nouns.health(max(0, side.health)))
        for seat, side in enumerate(view.sides)
    )


def _falls(view: View) -> Iterator[Argument]:
    fallen = [seat for seat, side in enumerate(view.sides) if side.health <= 0]
    if len(fallen) == 2:
        one, other = (Text("{who} to {health}", who=WHO[seat], health=view.sides[seat].health) for seat in fallen)
        yield Text(
            "Both overlords fell in round {round}: {one} and {other}. The higher counts.",
            round=view.round,
            one=one,
            other=other,
        )
    elif fallen == [view.seat]:
        yield Text("Your health ran out in round {round}.", round=view.round)
    elif fallen:
        yield Text("{who}'s health ran out in round {round}.", who=WHO[fallen[0]], round=view.round)
