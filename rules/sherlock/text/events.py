"""The game's events, in words."""

from collections.abc import Iterable

from rules.game import GAME_OVER, WHO, Event, Seat
from rules.prose import listing
from rules.sherlock.cards import MORIARTY, denial, target_name
from rules.sherlock.state import State
from rules.sherlock.view import VOID_REASONS, Flip, Verdict


def round_begins(state: State) -> Event:
    suspects = "; ".join(f"{number}, {suspect}" for number, suspect in enumerate(state.lineup, 1))
    play_off = f", a play-off between {_names(state.racers)}" if state.play_off else ""
    return Event("round", f"Round {state.round}{play_off}. The suspects: {suspects}.")


def flipped(flip: Flip) -> Event:
    return Event("flip", f"{WHO[flip.seat]} flips an alibi: {denial(flip.alibi)}.")


def last_call() -> Event:
    return Event("last-call", "Last call: the alibis are enough to accuse.")


def locked_out(seat: Seat) -> Event:
    return Event("out", f"{WHO[seat]} is out for this round.")


def round_ends(verdict: Verdict) -> list[Event]:
    events = [
        Event("mistake", f"{WHO[seat]} wrongly accused {target_name(verdict.lineup, target)}: {flaw}.")
        for seat, target, flaw in verdict.mistakes
    ]
    events += [
        Event("catch", f"{WHO[seat]} catches {target_name(verdict.lineup, target)}.")
        for seat, target, _ in verdict.catches
    ]
    if verdict.ending != "caught":
        events.append(Event("void", f"Round {verdict.round} is void: {VOID_REASONS[verdict.ending]}."))
    caught = {catch.target for catch in verdict.catches}
    if missed := [target_name(verdict.lineup, target) for target in verdict.culprits if target not in caught]:
        events.append(Event("escape", f"Nobody caught {listing(missed)}."))
    if verdict.proof:
        events.append(Event("proof", f"The proof: {proof(verdict)}."))
    return events


def proof(verdict: Verdict) -> str:
    if not verdict.by_repeat:
        return ", ".join(map(denial, verdict.proof))
    return f"the {verdict.proof[0]} alibi came twice" + (", and nobody matched it" * (MORIARTY in verdict.culprits))


def game_over(state: State) -> Event:
    if state.abandoned:
        return Event(GAME_OVER, f"Nobody accused for {state.silent_rounds} rounds, so the game is abandoned.")
    winners = state.front_runners()
    result = "wins" if len(winners) == 1 else "share the win"
    return Event(GAME_OVER, f"{_names(winners)} {result} with {max(state.scores)} cards.")


def _names(seats: Iterable[Seat]) -> str:
    return listing([WHO[seat] for seat in seats])
