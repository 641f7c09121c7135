"""The one filter between a state and those who watch it."""

from collections.abc import Iterable

from rules.game import Seat
from rules.lam2.cards.compiled import Cards
from rules.lam2.cards.faces import CardFace
from rules.lam2.scoring import lasting_points, match_places, result, score, standing, tally
from rules.lam2.state import PUBLIC_BIT, Claim, State
from rules.lam2.targets import Spot
from rules.lam2.text.prompts import decision_of, turn_prompt
from rules.lam2.text.scores import TIE_BREAKS
from rules.lam2.view import HandCard, Player, Record, View


def view_of(cards: Cards, games: int, state: State, seat: Seat | None) -> View:
    bit, seen = PUBLIC_BIT if seat is None else 1 << seat, state.seen

    def faces(held: Iterable[int]) -> tuple[CardFace, ...]:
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
    places, tie_break = match_places(results) if state.actor is None else ((), None)
    decision = decision_of(cards, state.pending[-1], state.reactor) if state.pending else None
    prompt = None
    if seat is not None and seat == state.actor:
        prompt = decision.prompt if decision else turn_prompt(len(state.hands[seat]))
    return View(
        seat=seat,
        moves=state.moves if seat == state.actor else (),
        players=tuple(players),
        current=state.current,
        actor=state.actor,
        decision=decision,
        prompt=prompt,
        deck_size=len(state.deck),
        known_deck=tuple(zip(depths, faces(state.deck[~depth] for depth in depths), strict=True)),
        discards=faces(state.discards),
        hand=() if seat is None else _hand(cards, state, seat, players[seat].known_hand),
        score=None if seat is None else score(cards.factions[state.factions[seat]], players[seat].neighborhood),
        game=min(len(results) + 1, games),
        games=games,
        results=results,
        places=places,
        match_tie_break=TIE_BREAKS[tie_break] if tie_break else None,
        record=_record(cards, state, seat, tuple(sorted(unseen, key=lambda face: (face.kind, face.spent)))),
    )


def _hand(cards: Cards, state: State, seat: Seat, faces: tuple[CardFace, ...]) -> tuple[HandCard, ...]:
    worths, named = cards.worths[state.factions[seat]], cards.bonus_cards[state.factions[seat]]
    held = state.neighborhoods[seat]
    bonus_open = named.isdisjoint(held)

    def lasting(card: int) -> int:
        return lasting_points(cards, [*held, card]) - lasting_points(cards, held) if cards.scorers else 0

    return tuple(
        HandCard(face, worths[card] + (bonus_open and card in named) + lasting(card), card in named)
        for card, face in zip(state.hands[seat], faces, strict=True)
    )


def _record(cards: Cards, state: State, seat: Seat | None, unseen: tuple[CardFace, ...]) -> Record:
    return Record(
        first=state.first,
        turn=state.turn,
        turns_taken=tuple(state.turns_taken),
        recency=tuple(state.recency),
        earlier_turns=state.earlier_turns,
        played=tuple(map(tuple, state.played)),
        leanings=tuple(state.leanings),
        pending=tuple(state.pending),
        active=None if state.active is None else _face_up_spot(state, state.active),
        may_decline=state.may_decline,
        same=state.same,
        claims=_claims(cards, state, seat) if state.claims else (),
        waiting=tuple([(_face_up_spot(state, each.card), each.seat, each.same) for each in state.waiting]),
        reactor=state.reactor,
        reactions=state.reactions,
        starting=state.starting,
        extra_turns=state.extra_turns,
        unseen=unseen,
    )


def _claims(cards: Cards, state: State, seat: Seat | None) -> tuple[Claim, ...]:
    chooser = None if cards.step(state.pending[-1]).automatic else seat
    return tuple(
        claim if claim.zone == "table" or claim.seat == chooser else claim._replace(position=-1)
        for claim in state.claims
    )


def _face_up_spot(state: State, card: int) -> Spot:
    for seat, held in enumerate(state.neighborhoods):
        if card in held:
            return "table", seat, held.index(card)
    return "discards", 0, state.discards.index(card)
