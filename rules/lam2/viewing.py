"""The one filter between a state and those who watch it."""

from collections.abc import Iterable

from rules.game import WHO, Seat
from rules.lam2.cards.compiled import Cards, Effect
from rules.lam2.scoring import match_places, result, score, standing, tally
from rules.lam2.state import PUBLIC_BIT, State
from rules.lam2.targets import CHOOSE_ONE, Spot
from rules.lam2.text.cards import own_step_text, step_text
from rules.lam2.view import Decision, Face, HandCard, Player, Record, Task, View

CARD_ACTIONS = {
    "draw": "Draw",
    "take": "Take into your hand",
    "discard": "Discard",
    "steal": "Steal",
    "revive": "Revive",
    "place": "Put in your neighborhood",
    "give": "Move to {other}",
    "pass": "Pass to {other}",
    "return": "Return to hand",
    "bury": "Put under the deck",
    "stack": "Put on top of the deck",
    "swap": "Take in the swap",
    "copy": "Copy its skill",
}
PLAYER_ACTIONS = {
    "give": "Their neighborhood gets it",
    "pass": "Their hand gets it",
    "peek": "Look at theirs",
    "swap-hands": "Swap hands with them",
    "skip": "They miss a turn",
}


def view_of(cards: Cards, games: int, state: State, seat: Seat | None) -> View:
    bit, seen = PUBLIC_BIT if seat is None else 1 << seat, state.seen

    def faces(held: Iterable[int]) -> tuple[Face, ...]:
        return tuple([(cards.spent_faces if state.spent[card] else cards.faces)[cards.kinds[card]] for card in held])

    results = tuple(result(cards, game) for game in state.finished)
    players = []
    for owner, hand in enumerate(state.hands):
        neighborhood = faces(state.neighborhoods[owner])
        faction = cards.factions[state.factions[owner]] if state.unmasked[owner] & bit else None
        known = faces(card for card in hand if seen[card] & bit)
        facts = (*tally(neighborhood), standing(results, owner)[0], state.skips[owner])
        players.append(Player(neighborhood, len(hand), known, faction, *facts))

    depths = [depth for depth, card in enumerate(reversed(state.deck)) if seen[card] & bit]
    unseen = faces(card for card, mask in enumerate(seen) if not mask & bit)
    places, tie_break = match_places(results) if state.actor is None else ((), "")
    return View(
        seat=seat,
        moves=state.moves if seat == state.actor else (),
        players=tuple(players),
        current=state.current,
        actor=state.actor,
        decision=_decision(cards, state.tasks[-1]) if state.tasks else None,
        deck_size=len(state.deck),
        known_deck=tuple(zip(depths, faces(state.deck[~depth] for depth in depths), strict=True)),
        discards=faces(state.discards),
        hand=() if seat is None else _hand(cards, state, seat, players[seat].known_hand),
        score=None if seat is None else score(cards.factions[state.factions[seat]], players[seat].neighborhood),
        game=min(len(results) + 1, games),
        games=games,
        results=results,
        places=places,
        match_tie_break=tie_break,
        record=_record(state, tuple(sorted(unseen, key=lambda face: (face.kind, face.spent)))),
    )


def _hand(cards: Cards, state: State, seat: Seat, faces: tuple[Face, ...]) -> tuple[HandCard, ...]:
    worths, named = cards.worths[state.factions[seat]], cards.bonus_cards[state.factions[seat]]
    bonus_open = named.isdisjoint(state.neighborhoods[seat])
    return tuple(
        HandCard(face, worths[card] + (bonus_open and card in named), card in named)
        for card, face in zip(state.hands[seat], faces, strict=True)
    )


def _record(state: State, unseen: tuple[Face, ...]) -> Record:
    return Record(
        first=state.first,
        turn=state.turn,
        turns_taken=tuple(state.turns_taken),
        recency=tuple(state.recency),
        earlier_turns=state.earlier_turns,
        played=tuple(map(tuple, state.played)),
        leanings=tuple(state.leanings),
        tasks=tuple(state.tasks),
        active=_active_spot(state),
        may_decline=state.may_decline,
        extra_turns=state.extra_turns,
        unseen=unseen,
    )


def _active_spot(state: State) -> Spot | None:
    if state.active is None:
        return None
    for seat, held in enumerate(state.neighborhoods):
        if state.active in held:
            return "table", seat, held.index(state.active)
    return "discards", 0, state.discards.index(state.active)


def _decision(cards: Cards, task: Task) -> Decision:
    face, skill = cards.faces[task.kind], cards.skills[task.kind]
    if task.step == CHOOSE_ONE:
        return Decision(face, f"{face.name}: choose one.", "", tuple(step_text(effect.step) for effect in skill))
    effect = skill[task.step]
    text = own_step_text(effect.step) if task.assigned else step_text(effect.step)
    request, action = _request(effect, task)
    return Decision(face, f"{face.name}: {text} {request}".strip(), action)


def _request(effect: Effect, task: Task) -> tuple[str, str]:
    """What is being chosen just now, and what happens to it."""
    if not task.assigned:
        return ("Choose who." if effect.step.who == "other" else ""), "They must do it"
    if effect.needs_other and task.other is None:
        return "Choose the player.", PLAYER_ACTIONS.get(effect.verb, "Pick from their cards")
    if effect.awaits_offer(task):
        return "Choose the card to give.", "Give in the swap"
    action = CARD_ACTIONS.get(effect.verb, "").format(other="" if task.other is None else WHO[task.other])
    if not action or effect.automatic or (effect.look and not task.looked):
        return "", action
    if effect.verb == "swap":
        return "Choose the card to take.", action
    return ("Choose another card." if task.done else "Choose the card."), action
