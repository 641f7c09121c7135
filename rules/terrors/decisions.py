"""Steps that wait for the active player: picking a card, choosing an effect, paying a price."""

from rules.game import Move
from rules.terrors.cards.compiled import HARMLESS
from rules.terrors.cards.steps import Step, verbs_of
from rules.terrors.counting import MOST_SCALED
from rules.terrors.picking import PICKERS, is_optional, picks
from rules.terrors.position import Position
from rules.terrors.text import events
from rules.terrors.usefulness import has_effect

SKIP: Move = ("skip",)
KEEP, DISCARD, DESTROY = SIFT_OPTIONS = range(3)


def choices(position: Position) -> list[Move]:
    """The answers to the pending decision. Cards that are alike are offered once."""
    path, _, source = position.state.pending[-1]
    step = position.cards.steps[path]
    if step.verb == "choose":
        return _options(position, step, source)
    if step.verb == "pay":
        if has_effect(position, (step,), source):
            return [("option", 0), SKIP]
        return [SKIP] if position.can_pay(step.cost, source) else []
    if step.verb == "sift":
        return [("option", index) for index in SIFT_OPTIONS] if position.me.deck else []
    moves = picks(position, step)
    if is_optional(step) if moves else _picks_from_hand(position, step):
        moves.append(SKIP)
    return moves


def _picks_from_hand(position: Position, step: Step) -> bool:
    """Whether a hand holds a match is secret, so the question is put either way."""
    return "hand" in step.zones and bool(position.me.hand)


def _options(position: Position, step: Step, source: int) -> list[Move]:
    """One that would do nothing is left out, unless it is the way to avoid a loss."""
    useful = [index for index, branch in enumerate(step.branches) if has_effect(position, branch, source)]
    free_gain = any(verbs_of(step.branches[index]) <= HARMLESS for index in useful)
    return [("option", index) for index in (useful if free_gain else range(len(step.branches)))]


def _turns_on_hand(position: Position, step: Step) -> bool:
    """Which answers are useful may depend on secret cards, so the question is put either way."""
    return bool(position.me.hand and verbs_of((step,)) & {"from_hand", "count_hand"})


def settle_if_forced(position: Position) -> bool:
    """Answer the pending decision if what everyone can see leaves nothing to decide."""
    pending, me = position.state.pending, position.me
    path, left, _ = pending[-1]
    verb = position.cards.steps[path].verb
    if verb == "sift" and position.restock():
        me.known = max(me.known, 1)
        position.show(me.deck[-1])
    moves = choices(position)
    if not moves:
        pending.pop()
        return True
    if verb in ("discard", "sacrifice"):
        forced = len(me.hand) <= left
    elif verb == "rise":
        forced = len(moves) == 1 or all(position.cards.by_id[played.card].plain for played in me.play if played.waiting)
    elif verb in ("choose", "pay"):
        forced = len(moves) == 1 and not _turns_on_hand(position, position.cards.steps[path])
    else:
        forced = len(moves) == 1 and moves[0] != SKIP and not _picks_from_hand(position, position.cards.steps[path])
    if forced:
        answer(position, moves[0])
    return forced


def answer(position: Position, move: Move) -> None:
    pending = position.state.pending
    path, left, source = pending.pop()
    step = position.cards.steps[path]
    if move == SKIP:
        return
    index = int(move[-1])
    if step.verb == "sift":
        if not _sift(position, index):
            return
    elif move[0] == "option":
        position.tell(events.chose(position.seat, step.owner, step.labels[index]))
        position.pay(step.cost)
        if step.cost.health:
            position.tell(events.lost_health(position.seat, step.cost.health, step.owner))
        position.push(step.branches[index], source)
        return
    if left > 1:
        pending.append((path, left - 1, source))
    if move[0] == "pick":
        for fed in step.feeds:
            place = max(place for place, entry in enumerate(pending) if entry[0] == fed.path)
            pending[place] = (fed.path, min(MOST_SCALED, pending[place][1] + fed.each), source)
        PICKERS[step.verb].perform(position, str(move[1]), index)


def _sift(position: Position, option: int) -> bool:
    """Whether a new card is on top."""
    name = position.cards.names[position.me.deck[-1]]
    if option == KEEP:
        position.tell(events.kept_top(position.seat, name))
    elif option == DISCARD:
        position.tell(events.discarded_top(position.seat, name))
        position.me.discard.append(position.take_top())
    else:
        position.tell(events.destroyed_top(position.seat, name))
        position.destroy(position.take_top())
    return option != KEEP
