"""An open round.

Its message has the same number of lines from start to end, and those that change are too short to wrap on a phone.
So the reactions never move under a thumb.
"""

from collections import Counter

from cogs.common.screens import words
from cogs.common.screens.context import Context
from cogs.common.screens.screen import Screen
from cogs.sherlock.pictures import lineup_picture
from cogs.sherlock.scores import SHORT_NAME, goal, score_line
from cogs.sherlock.symbols import FEATURE_SYMBOLS, REACTIONS
from rules.sherlock.cards import Suspect
from rules.sherlock.text.cards import DENIALS, FEATURE_NAMES
from rules.sherlock.view import View
from rules.text import Listing, Text

ALIBI_LINES = 6
"""Two suspects have at least four features between them, so the sixth different alibi settles any round."""
EMPTY_LINE = "▫️"
OUT_WIDTH = 16
"""Characters for the names of those who are out: a line holds no more of the widest letters."""

PHASES = {
    "study": Text("👀 **Study the suspects**"),
    "flipping": Text("🟢 **Go! Who did it?**"),
    "last-call": Text("⏰ **Last call!**"),
}
BEFORE_THE_ALIBIS = (Text("Alibis will appear here."), Text("Each clears all who match it."))
HOW_TO_TAP = Text("One left? Tap their number. None? Tap 🦹.")
ALREADY_LIT = Text("Already lit? Tap it off, then on.")
REPEATS = Text("Same alibi twice? All who match are guilty.\nYou have two touches; a late one uses one up.")


def round_screen(context: Context[View]) -> Screen:
    view, say = context.view, context.say
    name = Text("Play-off") if view.play_off else Text("Round {round}", round=view.round)
    suspects = [] if context.pictures else [suspect_line(context, *entry) for entry in enumerate(view.lineup)]
    notes = [HOW_TO_TAP, *([REPEATS] if view.repeats_convict else []), ALREADY_LIT]
    return Screen(
        (
            f"{say(PHASES[view.phase])} · {say(name)}",
            words.small(say(score_line(context))),
            words.small(say(goal(view))) if view.play_off else "",
            say(_status(context)),
            *(f"> {line}" for line in _alibis(context)),
            *suspects,
            *(words.small(say(note)) for note in notes),
        ),
        picture=lineup_picture(view.lineup, context.label) if context.pictures else None,
        reactions=REACTIONS,
    )


def suspect_line(context: Context[View], target: int, suspect: Suspect) -> str:
    return f"{REACTIONS[target]} {' · '.join(context.say(FEATURE_NAMES[feature]) for feature in suspect)}"


def _alibis(context: Context[View]) -> list[str]:
    """Each keeps its line, and the newest is bold. A repeat gets a line of its own only where it convicts."""
    view, say = context.view, context.say
    alibis = [flip.alibi for flip in view.flips]
    counted = [(alibi, 1) for alibi in alibis] if view.repeats_convict else list(Counter(alibis).items())
    lines = [] if alibis else [f"{EMPTY_LINE} *{say(text)}*" for text in BEFORE_THE_ALIBIS]
    newest = max((line for line, (alibi, _) in enumerate(counted) if alibi == alibis[-1]), default=None)
    for line, (alibi, copies) in enumerate(counted):
        denial = f"**{say(DENIALS[alibi])}**" if line == newest else say(DENIALS[alibi])
        lines.append(f"{FEATURE_SYMBOLS[alibi]} {denial}{f' ×{copies}' if copies > 1 else ''}")
    return lines + [EMPTY_LINE] * (ALIBI_LINES - len(lines))


def _status(context: Context[View]) -> Text:
    view = context.view
    if view.out:
        width = min(max(3, OUT_WIDTH // len(view.out) - 1), SHORT_NAME)
        names = [context.names.short(seat, width) for seat in view.out]
        return Text("❌ Out: {names}", names=Listing(names, "commas"))
    if not view.flips:
        return Text("✋ Don't tap until the first alibi.")
    return Text(
        "🃏 Alibi {number}, from {name}",
        number=len(view.flips),
        name=context.names.short(view.flips[-1].seat, SHORT_NAME),
    )
