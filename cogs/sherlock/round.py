"""An open round.

Its message has the same number of lines from start to end, and those that change are too short to wrap on a phone.
So the reactions never move under a thumb.
"""

from cogs.common.screens import words
from cogs.common.screens.context import Context
from cogs.common.screens.safe_text import Markdown
from cogs.common.screens.screen import Screen
from cogs.sherlock.pictures import lineup_picture
from cogs.sherlock.scores import SHORT_NAME, goal, score_line
from cogs.sherlock.symbols import FEATURE_SYMBOLS, REACTIONS
from rules.sherlock.cards import Suspect
from rules.sherlock.text.cards import CLEARANCES, FEATURE_NAMES
from rules.sherlock.view import View
from rules.text import Listing, Plural, Text

ALIBI_LINES = 6
"""Two suspects have at least four features between them, so the sixth different alibi settles any round."""
EMPTY_LINE = "▫️"
OUT_WIDTH = 16
"""Characters for the names of those who are out: a line holds no more of the widest letters."""

PHASES = {
    "study": Text("👀 **Study the suspects**"),
    "flipping": Text("🟢 **Who is left?**"),
    "last-call": Text("⏰ **Last call!**"),
}
HOW_TO_TAP = Text("One left? Tap their number. None? Tap 🦹 for Moriarty.")
REPEATS = Text("Same alibi twice? All who have it are guilty.\nYou have two touches; a late one uses one up.")


def round_screen(context: Context[View]) -> Screen:
    view, say = context.view, context.say
    name = Text("Play-off") if view.play_off else Text("Round {round}", round=view.round)
    suspects = [] if context.pictures else [suspect_line(context, *entry) for entry in enumerate(view.lineup)]
    notes = [HOW_TO_TAP, *([REPEATS] if view.repeats_convict else []), _progress(view)]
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


def newcomers(view: View) -> list[str]:
    """The numbers of the suspects who have joined the line-up since the last verdict."""
    before = view.verdicts[-1].lineup if view.verdicts else view.lineup
    return [number for number, old, new in zip(REACTIONS, before, view.lineup, strict=False) if old != new]


def _alibis(context: Context[View]) -> list[str]:
    """Each keeps its line, and the newest is bold. A repeat gets a line of its own only where it convicts."""
    view, say = context.view, context.say
    alibis = [flip.alibi for flip in view.flips]
    lines = [] if alibis else [f"{EMPTY_LINE} {say(text)}" for text in _before_the_alibis(view)]
    listed = alibis if view.repeats_convict else list(dict.fromkeys(alibis))
    for line, alibi in enumerate(listed, 1):
        clearance = say(CLEARANCES[alibi])
        lines.append(f"{FEATURE_SYMBOLS[alibi]} {f'**{clearance}**' if line == len(listed) else clearance}")
    return lines + [EMPTY_LINE] * (ALIBI_LINES - len(lines))


def _before_the_alibis(view: View) -> list[Text]:
    lines = [Text("*Alibis will appear here.*")]
    if new := newcomers(view):
        numbers = Markdown(" ".join(new))
        lines.append(Plural("**Suspect {numbers} is new.**", "**New:** {numbers}", len(new), numbers=numbers))
    elif view.verdicts:
        lines.append(Text("*The suspects are the same.*"))
    return lines


def _progress(view: View) -> Text:
    """Short enough for Discord's "(edited)" to follow on its line."""
    # Discord keeps an early reaction on, so it must come off before it can accuse.
    if not view.flips:
        return Text("Tapped too early? Take it off.")
    if view.phase == "last-call":
        return Text("Tapped while studying? Redo it.")
    *earlier, newest = (flip.alibi for flip in view.flips)
    if newest in earlier and not view.repeats_convict:
        return Text("Alibi {number}: a repeat, no change.", number=len(view.flips))
    if len(set(earlier)) < len(earlier) and not view.repeats_convict:
        return Text("Alibis, with repeats: {count}", count=len(view.flips))
    return Text("Alibis so far: {count}", count=len(view.flips))


def _status(context: Context[View]) -> Text:
    view = context.view
    if view.out:
        width = min(max(3, OUT_WIDTH // len(view.out) - 1), SHORT_NAME)
        names = [context.names.short(seat, width) for seat in view.out]
        return Text("❌ Out: {names}", names=Listing(names, "commas"))
    if view.phase == "last-call":
        return Text("👉 No more alibis: tap now!")
    if not view.flips:
        return Text("✋ Taps do not count yet.")
    if view.repeats_convict:
        return Text("👉 Tap at one, none or a repeat.")
    return Text("👉 Tap when one or none is left.")
