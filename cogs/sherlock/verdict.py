"""A finished round, in full so that it can be checked, and as the line that it leaves behind."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from cogs.common.screens import words
from cogs.common.screens.context import Context
from cogs.common.screens.safe_text import Markdown
from cogs.common.screens.screen import Screen
from cogs.sherlock.pictures import Finding, verdict_picture
from cogs.sherlock.round import suspect_line
from cogs.sherlock.symbols import FEATURE_SYMBOLS, REACTIONS
from rules.sherlock.cards import MORIARTY
from rules.sherlock.state import Accusation, Verdict
from rules.sherlock.text.cards import FEATURE_NAMES, target_name
from rules.sherlock.text.verdicts import VOID_REASONS, why_wrong
from rules.sherlock.view import View
from rules.text import WHO, Listing, Plural, Text

K = TypeVar("K")


def verdict_screen(context: Context[View], verdict: Verdict) -> Screen:
    say, findings = context.say, [_finding(verdict, target) for target in range(len(verdict.lineup))]
    suspects = [
        f"{suspect_line(context, target, suspect)}\n{words.small(say(findings[target].text))}"
        for target, suspect in enumerate(verdict.lineup)
        if not context.pictures
    ]
    alibis = [
        Markdown(f"{FEATURE_SYMBOLS[alibi]}\N{NO-BREAK SPACE}{say(FEATURE_NAMES[alibi])}") for alibi in _alibis(verdict)
    ]
    return Screen(
        (
            say(Text("⚖️ **The verdict** · Round {round}", round=verdict.round)),
            f"> {say(_answer(verdict))}",
            f"> {say(Text('Alibis: {alibis}', alibis=Listing(alibis, 'commas')))}"
            if alibis and not verdict.by_repeat
            else "",
            *map(say, _taps(verdict)),
            *suspects,
        ),
        picture=verdict_picture(verdict.lineup, findings, context.label) if context.pictures else None,
    )


def verdict_line(verdict: Verdict) -> Text:
    """It names suspects in words, since their numbers go with the picture."""
    if verdict.ending != "caught":
        return Text("Round {round} was void: {reason}.", round=verdict.round, reason=VOID_REASONS[verdict.ending])
    catches = (
        Text("{who} caught {suspect}", who=WHO[seat], suspect=target_name(verdict.lineup, target))
        for seat, target, _ in verdict.catches
    )
    return Text("Round {round}: {catches}.", round=verdict.round, catches=Listing(catches, "semicolons"))


def _alibis(verdict: Verdict) -> list[str]:
    return list(dict.fromkeys(flip.alibi for flip in verdict.flips) or verdict.proof)


def _finding(verdict: Verdict, target: int) -> Finding:
    guilty = target in verdict.culprits
    if verdict.by_repeat:
        match = Text("Guilty: {feature}", feature=FEATURE_NAMES[verdict.proof[0]])
        return Finding("guilty", match) if guilty else Finding("innocent", Text("No match"))
    if clearing := [alibi for alibi in _alibis(verdict) if alibi in verdict.lineup[target]]:
        return Finding("innocent", Text("Cleared: {feature}", feature=FEATURE_NAMES[clearing[0]]))
    return Finding("guilty", Text("Guilty: no alibi")) if guilty else Finding("open", Text("Still a suspect"))


def _answer(verdict: Verdict) -> Text:
    if not verdict.culprits:
        return Text("The case was still open.")
    culprits = Listing(REACTIONS[target] for target in verdict.culprits)
    if not verdict.by_repeat:
        if MORIARTY in verdict.culprits:
            return Text("It was 🦹 Moriarty: all six had alibis.")
        return Text("It was {culprit}, who had no alibi.", culprit=culprits)
    feature = FEATURE_NAMES[verdict.proof[0]]
    if MORIARTY in verdict.culprits:
        return Text("It was 🦹 Moriarty: “{feature}” came twice, and nobody matched it.", feature=feature)
    return Text("It was {culprits}: “{feature}” came twice.", culprits=culprits, feature=feature)


def _taps(verdict: Verdict) -> list[Text]:
    """Those who did the same share a line, so that a crowded round still fits a phone."""
    lines = []
    if verdict.ending != "caught":
        lines.append(Text("🚫 No card is won: {reason}.", reason=VOID_REASONS[verdict.ending]))
    for seat, catches in _grouped(verdict.catches, lambda catch: catch.seat).items():
        lines.append(
            Plural(
                "✅ {who} caught {targets} and wins a card.",
                "✅ {who} caught {targets}, and wins {count} cards.",
                len(catches),
                who=WHO[seat],
                targets=Listing(REACTIONS[catch.target] for catch in catches),
            )
        )
    for target, later in _grouped(verdict.runners_up, lambda tap: tap.target).items():
        lines.append(
            Plural(
                "🥈 {who} had {target} right, but second.",
                "🥈 {who} had {target} right, but later.",
                len(later),
                who=_who(later),
                target=REACTIONS[target],
            )
        )
    if verdict.catches and verdict.escaped:
        escaped = Listing((REACTIONS[target] for target in verdict.escaped), "or")
        lines.append(Text("💨 Nobody caught {targets}.", targets=escaped))
    for (target, flaw), taps in _grouped(verdict.mistakes, lambda tap: (tap.target, tap.flaw)).items():
        assert flaw is not None
        lines.append(
            Text(
                "❌ {who} tapped {target}: {reason}.", who=_who(taps), target=REACTIONS[target], reason=why_wrong(flaw)
            )
        )
    return lines


def _grouped(taps: Iterable[Accusation], key: Callable[[Accusation], K]) -> dict[K, list[Accusation]]:
    groups: dict[K, list[Accusation]] = {}
    for tap in taps:
        groups.setdefault(key(tap), []).append(tap)
    return groups


def _who(taps: Iterable[Accusation]) -> Listing:
    return Listing(WHO[tap.seat] for tap in taps)
