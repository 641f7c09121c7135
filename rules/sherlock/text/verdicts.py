"""The reasons in a verdict, as clauses that events and screens share."""

from rules.sherlock.cards import MORIARTY
from rules.sherlock.state import Ending, Flaw, Verdict
from rules.sherlock.text.cards import ALIBI_NAMES, CLEARANCES, REPEAT_NAMES
from rules.text import Listing, Plural, Text

VOID_REASONS: dict[Ending, Text] = {
    "all-out": Text("everyone accused wrongly"),
    "unclaimed": Text("time ran out"),
    "interrupted": Text("the race was interrupted"),
}


def why_wrong(flaw: Flaw) -> Text:
    match flaw.kind:
        case "cleared":
            return Text("cleared by {alibi}", alibi=ALIBI_NAMES[flaw.alibi])
        case "too-early":
            return Plural(
                "too early, as {count} suspect still had no alibi",
                "too early, as {count} suspects still had no alibi",
                flaw.standing,
            )
        case "no-match":
            return Text("did not match {repeat}", repeat=REPEAT_NAMES[flaw.alibi])
        case "suspects-left":
            return Plural("{count} suspect still had no alibi", "{count} suspects still had no alibi", flaw.standing)
        case "suspect-matched":
            return Text("a suspect matched {repeat}", repeat=REPEAT_NAMES[flaw.alibi])
        case "too-late":
            return Text("too late, as the scramble was over")


def proof(verdict: Verdict) -> Text | Listing:
    if not verdict.by_repeat:
        return Listing((CLEARANCES[alibi] for alibi in verdict.proof), "commas")
    alibi = ALIBI_NAMES[verdict.proof[0]]
    if MORIARTY in verdict.culprits:
        return Text("{alibi} came twice, and nobody matched it", alibi=alibi)
    return Text("{alibi} came twice", alibi=alibi)
