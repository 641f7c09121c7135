"""The message before the first round: the rules in a few lines, and Ready."""

from cogs.common.screens import words
from cogs.common.screens.context import Context
from cogs.common.screens.screen import Button, Screen
from cogs.sherlock.scores import goal
from rules.sherlock.turns import READY
from rules.sherlock.view import View
from rules.text import Text

RULES = Text(
    "You will see six suspects. Then **alibis** appear, one by one. "
    "The 🧐\N{NO-BREAK SPACE}alibi clears all who wear a monocle. **Wait** until one suspect or none is left.\n"
    "> **One left?** Tap their number, in the reactions under the message.\n"
    "> **None left?** Tap 🦹 for Moriarty.\n"
    "The first right tap wins a card. A wrong one, or a guess while several are left, puts you out for the round."
)
VARIANT_RULES = Text(
    "**The same alibi twice?** Then all who match it are guilty, or 🦹 if none does. "
    "You have two touches, and a late one uses one up."
)


def ready_screen(context: Context[View]) -> Screen:
    view, say = context.view, context.say
    rules = (say(RULES), say(VARIANT_RULES) if view.repeats_convict else "", say(goal(view)))
    if context.paused:
        return Screen((say(Text("**Sherlock Express**")), *rules))
    people = {seat: user for seat, user in enumerate(context.users) if user is not None and seat not in context.away}
    marks = (
        f"{'✅' if seat in view.ready else '⏳'}\N{NO-BREAK SPACE}{words.mention(user)}"
        for seat, user in people.items()
    )
    start = Text("If anyone is slow, it starts by itself shortly.")
    return Screen(
        (say(Text("**The race is about to start. Press Ready!**")), *rules),
        foot=("\n" + " ".join(marks), words.small(say(start))),
        rows=((Button(context.label(Text("Ready")), context.shared_move(READY), "success"),),),
        pings=tuple(people.values()),
    )
