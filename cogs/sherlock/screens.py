"""The screens of Sherlock Express.

Ready, each round and each verdict are messages of their own. Only a verdict leaves anything behind, so no finished
round keeps its reactions.
"""

from dataclasses import replace

from cogs.common.screens import words
from cogs.common.screens.context import Context
from cogs.common.screens.game import DETAILS, GameScreens
from cogs.common.screens.screen import Button, Screen
from cogs.sherlock import scores
from cogs.sherlock.lobby import SherlockLobby
from cogs.sherlock.ready import ready_screen
from cogs.sherlock.round import HOW_TO_TAP, newcomers, round_screen
from cogs.sherlock.rules_pages import PAGES
from cogs.sherlock.symbols import REACTIONS
from cogs.sherlock.verdict import verdict_line, verdict_screen
from rules.game import Move
from rules.sherlock.game import SherlockExpress
from rules.sherlock.state import Verdict
from rules.sherlock.view import View
from rules.text import Listing, Plural, Text


class SherlockScreens(GameScreens[View]):
    game = SherlockExpress
    title = "Sherlock Express"
    blurb = Text("Alibis clear the suspects one by one. Be the first to tap the reaction of the only one left.")
    rules = PAGES
    lobby = SherlockLobby()
    score_name = Text("Cards")
    reactions = REACTIONS
    how_to_react = HOW_TO_TAP

    def table(self, context: Context[View]) -> Screen:
        view = context.view
        if context.over:
            return _final_table(context)
        if view.phase == "ready":
            return ready_screen(context)
        if view.phase != "verdict":
            return round_screen(context)
        notes = [scores.goal(view), *([] if context.paused else [_what_follows(view)])]
        foot = (context.say(scores.score_line(context)), *(words.small(context.say(note)) for note in notes))
        return replace(verdict_screen(context, view.verdicts[-1]), foot=foot)

    def details(self, context: Context[View]) -> Screen:
        """It never shows the line-up in play, which during a verdict would be a head start."""
        view = context.view
        if verdict := next((verdict for verdict in view.verdicts if _page(verdict) == context.page), None):
            return verdict_screen(context, verdict)
        lines = [*scores.ranking(context), *([] if context.over else [scores.goal(view)])]
        lines += [Text("Check the verdict of a recent round:")] if view.verdicts else []
        rounds = tuple(
            Button(context.label(Text("Round {round}", round=verdict.round)), context.open(_page(verdict)))
            for verdict in view.verdicts
        )
        return Screen(tuple(map(context.say, lines)), rows=(rounds,) if rounds else ())

    def result(self, context: Context[View]) -> Screen:
        view = context.view
        assert context.seat is not None
        own = Plural("You won {count} card.", "You won {count} cards.", view.scores[context.seat])
        why = context.say(scores.why_it_ended(view)) if view.phase == "over" else ""
        return Screen((why, context.say(own), *(f"> {context.say(line)}" for line in scores.ranking(context))))

    def message_key(self, context: Context[View]) -> str:
        view = context.view
        if view.phase == "verdict":
            return _key(view.verdicts[-1])
        return "ready" if view.phase == "ready" else str(view.round)

    def summary(self, context: Context[View], key: str) -> Screen | None:
        verdict = next((verdict for verdict in context.view.verdicts if _key(verdict) == key), None)
        return None if verdict is None else Screen((words.small(context.say(verdict_line(verdict))),))

    def reaction(self, context: Context[View], position: int) -> Move:
        return ("accuse", context.view.round, position)


def _what_follows(view: View) -> Text:
    if not (new := newcomers(view)):
        return Text("The next round follows shortly.")
    return Plural(
        "A new suspect replaces {numbers} next round.",
        "New suspects replace {numbers} next round.",
        len(new),
        numbers=Listing(new),
    )


def _final_table(context: Context[View]) -> Screen:
    """The last round has no message for its verdict, so the result shows it."""
    view, say = context.view, context.say
    if view.phase != "over":
        return Screen(tuple(f"> {say(line)}" for line in scores.ranking(context)))
    verdict = verdict_screen(context, view.verdicts[-1])
    return replace(
        verdict, lines=(say(scores.why_it_ended(view)), words.small(say(scores.score_line(context))), *verdict.lines)
    )


def _key(verdict: Verdict) -> str:
    return f"verdict-{verdict.round}"


def _page(verdict: Verdict) -> str:
    return f"{DETAILS}-{verdict.round}"
