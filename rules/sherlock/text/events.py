"""The game's events, in words."""

from collections.abc import Iterator

from rules.game import GAME_OVER, Event, Seat
from rules.sherlock.state import Flip, State, Verdict
from rules.sherlock.text.cards import CLEARANCES, FEATURE_NAMES, target_name
from rules.sherlock.text.verdicts import VOID_REASONS, proof, why_wrong
from rules.text import WHO, Listing, Plural, Text


def dealt(state: State) -> Event:
    return Event("deal", Text("The alibis are dealt. The first to flip is {who}.", who=WHO[state.leader]))


def round_begins(state: State) -> Event:
    entries = [
        Text("{number}: {features}", number=number, features=Listing(map(FEATURE_NAMES.__getitem__, suspect), "commas"))
        for number, suspect in enumerate(state.lineup, 1)
    ]
    suspects = Listing(entries, "lines")
    if not state.play_off:
        return Event("round", Text("Round {round}. The suspects:\n{suspects}", round=state.round, suspects=suspects))
    text = Text(
        "Round {round}, a play-off between {racers}. The suspects:\n{suspects}",
        round=state.round,
        racers=Listing(WHO[seat] for seat in state.racers),
        suspects=suspects,
    )
    return Event("round", text)


def flipped(flip: Flip) -> Event:
    return Event(
        "flip", Text("{who} flips an alibi: {clearance}.", who=WHO[flip.seat], clearance=CLEARANCES[flip.alibi])
    )


def last_call() -> Event:
    return Event("last-call", Text("Last call: the alibis are enough to accuse."))


def locked_out(seat: Seat) -> Event:
    return Event("out", Text("{who} is out for this round.", who=WHO[seat]))


def round_ends(verdict: Verdict) -> Iterator[Event]:
    for seat, target, flaw in verdict.mistakes:
        assert flaw is not None
        suspect, reason = target_name(verdict.lineup, target), why_wrong(flaw)
        text = Text("{who} wrongly accused {suspect}: {reason}.", who=WHO[seat], suspect=suspect, reason=reason)
        yield Event("mistake", text)
    for seat, target, _ in verdict.catches:
        suspect = target_name(verdict.lineup, target)
        yield Event("catch", Text("{who} catches {suspect}.", who=WHO[seat], suspect=suspect))
    for seat, target, _ in verdict.runners_up:
        suspect = target_name(verdict.lineup, target)
        yield Event("runner-up", Text("{who} was right about {suspect}, but later.", who=WHO[seat], suspect=suspect))
    if verdict.ending != "caught":
        reason = VOID_REASONS[verdict.ending]
        yield Event("void", Text("Round {round} is void: {reason}.", round=verdict.round, reason=reason))
    if escaped := verdict.escaped:
        suspects = Listing(target_name(verdict.lineup, target) for target in escaped)
        yield Event("escape", Text("Nobody caught {suspects}.", suspects=suspects))
    if verdict.proof:
        yield Event("proof", Text("The proof: {proof}.", proof=proof(verdict)))


def game_over(state: State) -> Event:
    winners, cards = [WHO[seat] for seat in state.winners()], max(state.scores)
    if len(winners) == 1:
        text = Plural("{who} wins with {count} card.", "{who} wins with {count} cards.", cards, who=winners[0])
    else:
        text = Plural(
            "{winners} share the win with {count} card.",
            "{winners} share the win with {count} cards.",
            cards,
            winners=Listing(winners),
        )
    return Event(GAME_OVER, text)
