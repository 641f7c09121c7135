"""From a view back to a whole state, reading each player's side from what they have done."""

from collections.abc import Iterable
from math import exp
from random import Random

from rules.chance import Chance
from rules.lam2.cards.compiled import Cards
from rules.lam2.cards.faces import CardFace
from rules.lam2.effects import Resolver
from rules.lam2.state import EVERYONE, PUBLIC_BIT, Finished, State, Waiting
from rules.lam2.targets import card_at
from rules.lam2.turns import moves_of_actor
from rules.lam2.view import View

EVIDENCE_PER_ICON = 0.7
"""The log-odds of being a hero that one white icon of leaning adds. Low enough to allow for bluffs and bad hands."""
MOST_EVIDENCE = 5.0
RELUCTANCE = 0.8
"""How much likelier a card is to be in a hand for each point that it would cost its holder."""


def hero_odds(leaning: int) -> float:
    """How much likelier this leaning is for a hero than for a monster."""
    return exp(max(-MOST_EVIDENCE, min(MOST_EVIDENCE, EVIDENCE_PER_ICON * leaning)))


def guess_state(resolver: Resolver, view: View, rng: Random) -> State:
    cards, record = resolver.cards, view.record
    viewer = PUBLIC_BIT if view.seat is None else 1 << view.seat
    spent, seen = [False] * len(cards.kinds), [0] * len(cards.kinds)
    next_copy = list(cards.first_copies)

    def claim(faces: Iterable[CardFace], known_to: int) -> list[int]:
        claimed = []
        for face in faces:
            card = next_copy[face.kind]
            next_copy[face.kind] += 1
            spent[card], seen[card] = face.spent, known_to
            claimed.append(card)
        return claimed

    unseen = claim(record.unseen, 0)
    factions, hands = _guess_factions(cards, view, rng), []
    for seat, player in enumerate(view.players):
        hand = claim(player.known_hand, viewer)
        while len(hand) < player.hand_size:
            hand.append(_guess_held(cards.worths[factions[seat]], unseen, rng))
        for card in hand:
            seen[card] |= 1 << seat
        hands.append(hand)
    rng.shuffle(unseen)
    for depth, face in view.known_deck:
        unseen.insert(depth, *claim([face], viewer))

    state = State(
        chance=Chance(rng.getrandbits(63)),
        first=record.first,
        played=[list(kinds) for kinds in record.played],
        finished=[
            Finished(
                tuple(score.faction.index for score in game.scores),
                tuple(tuple(face.kind for face in score.neighborhood) for score in game.scores),
                game.recency,
            )
            for game in view.results
        ],
        earlier_turns=record.earlier_turns,
        turn=record.turn,
        factions=factions,
        deck=unseen[::-1],
        discards=claim(view.discards, EVERYONE),
        hands=hands,
        neighborhoods=[claim(player.neighborhood, EVERYONE) for player in view.players],
        spent=spent,
        seen=seen,
        unmasked=[1 << seat | (viewer if player.faction else 0) for seat, player in enumerate(view.players)],
        leanings=list(record.leanings),
        current=view.current,
        turns_taken=list(record.turns_taken),
        recency=list(record.recency),
        skips=[player.skips for player in view.players],
        extra_turns=record.extra_turns,
        pending=list(record.pending),
        may_decline=record.may_decline,
        same=record.same,
        reactor=record.reactor,
        reactions=record.reactions,
        starting=record.starting,
        actor=view.actor,
    )
    if record.active:
        state.active = card_at(state, record.active)
    state.waiting = [Waiting(card_at(state, spot), seat, same) for spot, seat, same in record.waiting]
    for each in record.claims:
        if each.position < 0:
            taken = {other.position for other in state.claims if other.seat == each.seat}
            free = [at for at in range(len(hands[each.seat])) if at not in taken]
            matches = cards.step(state.pending[-1]).matches
            each = each._replace(position=rng.choice([at for at in free if hands[each.seat][at] in matches] or free))
        state.claims.append(each)
    state.moves = moves_of_actor(resolver, state)
    return state


def _guess_held(worths: tuple[int, ...], unseen: list[int], rng: Random) -> int:
    """Take a card for a hand out of the unseen ones. Players are slow to play what would cost them."""
    (card,) = rng.choices(unseen, [1 + RELUCTANCE * max(0, -worths[card]) for card in unseen])
    unseen.remove(card)
    return card


def _guess_factions(cards: Cards, view: View, rng: Random) -> list[int]:
    """Deal the unknown faction cards, starting with the players who have given away the most."""
    dealt = {seat: player.faction.index for seat, player in enumerate(view.players) if player.faction}
    left = [faction for faction in cards.factions if faction.index not in dealt.values()]
    leanings = view.record.leanings
    for seat in sorted(range(len(leanings)), key=lambda seat: -abs(leanings[seat])):
        if seat not in dealt:
            odds = hero_odds(leanings[seat])
            (faction,) = rng.choices(left, [odds if faction.side == "hero" else 1 for faction in left])
            left.remove(faction)
            dealt[seat] = faction.index
    return [dealt[seat] for seat in range(len(leanings))]
