"""Packs made at random from the whole vocabulary, with numbers at the limits as often as not."""

from typing import get_args

from rules.terrors.cards.faces import Faction, Kind, Link
from rules.terrors.cards.vocabulary import (
    COUNTABLE,
    DESTROYS,
    PICKS,
    SCALED,
    VERBS,
    CountedCards,
    CountedNumber,
    Occasion,
    Sentence,
    Zone,
)
from tests.rules.terrors.scenes import base_data, game_of, monster, relic, tomb_data

FACTIONS = get_args(Faction)


def some(rng, chance, **words):
    return {word: value for word, value in words.items() if rng.random() < chance}


def card_filter(rng):
    kind, faction = rng.choice(get_args(Kind)), rng.choice(FACTIONS)
    return some(rng, 0.2, faction=faction, kind=kind, named="Starter 0", max_cost=rng.randrange(6))


def count(rng):
    if rng.random() < 0.4:
        return {"of": rng.choice(get_args(CountedNumber))}
    words = {"of": rng.choice(get_args(CountedCards)), "other": rng.random() < 0.3, **card_filter(rng)}
    return words | {"of": "relics"} if words.get("kind") == "relic" else words


def cost(rng, owner):
    amounts = {word: rng.choice([1, 2]) for word in ("terror", "coin", "power", "health", "discard", "destroy")}
    return some(rng, 0.2, **amounts, destroy_this=owner != "overlord")


def clause(rng, owner):
    banned = {"overlord": {"haunt_this", "destroy_this"}, "card": {"haunt_this"}, "monster": set()}[owner]
    verbs = rng.sample([verb for verb in VERBS if verb not in banned | {"repeat"}], rng.randint(1, 3))
    words = {verb: rng.choice([1, 1, 2, 10]) for verb in verbs}
    words |= {verb: True for verb in verbs if verb.endswith("_this")}
    if "deliver" in words:
        words["deliver"] = rng.choice(["deck", "hand"])
    if words.keys() & SCALED:
        words |= some(rng, 0.2, per=count(rng) | {"every": rng.choice([1, 5])})
    if words.keys() & PICKS:
        words |= some(rng, 0.3, only=card_filter(rng))
    if "destroy" in words:
        words["zones"] = rng.sample(get_args(Zone), rng.randint(1, 3))
    if words.keys() & DESTROYS:
        words |= some(rng, 0.3, must=True)
    if any((price := cost(rng, owner)).values()):
        words |= some(rng, 0.3, pay=price)
    return words | some(
        rng, 0.2, when=count(rng) | some(rng, 0.4, at_least=rng.randrange(3), at_most=rng.randint(2, 9))
    )


def effect(rng, owner):
    sentences = [clause(rng, owner) for _ in range(rng.choice([0, 1, 1, 1, 2, 3]))]
    for sentence in sentences:
        sentence |= some(rng, 0.15, choose=[clause(rng, owner) for _ in range(rng.randint(2, 3))])
        sentence |= some(rng, 0.1, repeat=1)
        if "when" in sentence:
            sentence |= some(rng, 0.5, otherwise=clause(rng, owner))
    if sentences and Sentence(**sentences[-1]).last_word() in COUNTABLE and rng.random() < 0.4:
        sentences.append({"that_many": True} | {verb: rng.choice([1, 10]) for verb in rng.sample(SCALED, 2)})
    return sentences


def ongoing(rng, owner):
    def table():
        occasion = rng.choice([*get_args(Occasion), "cheaper", "extra_draw"])
        only = some(rng, 0.4, only=card_filter(rng))
        if occasion == "cheaper":
            return {"cheaper": rng.choice([1, 30]), **only}
        if occasion == "extra_draw" or (occasion, owner) == ("turn-starts", "overlord"):
            return {"extra_draw": rng.choice([1, 10])}
        then = effect(rng, owner) or clause(rng, owner)
        return {"whenever": occasion, "then": then, **({} if occasion == "turn-starts" else only)}

    return [table() for _ in range(rng.choice([0, 0, 1, 3] if owner == "card" else [0, 0, 0, 0, 1, 2]))]


def followers(rng, name, least):
    return [
        {"name": f"{name} {number}", "copies": rng.choice([1, 2, 6]), "play": effect(rng, "card")}
        for number in range(rng.randint(least, 3))
    ]


def overlord(rng, name):
    abilities = [
        {"name": "Act", "price": cost(rng, "overlord"), "uses": rng.choice([1, 3]), "use": effect(rng, "overlord")}
        for _ in range(rng.randrange(3))
    ]
    return {
        "name": name,
        "faction": rng.choice(FACTIONS),
        "health": rng.choice([1, 45, 200, 200]),
        "trigger": effect(rng, "overlord"),
        "ongoing": ongoing(rng, "overlord"),
        "abilities": abilities,
        "influence": [{"name": "Sway", "play": effect(rng, "card")} for _ in range(rng.randint(2, 6))],
        **some(rng, 0.2, starters=followers(rng, "Own", 1)),
    }


def generated_game(rng):
    def stock():
        return {"cost": rng.choice([0, 0, 1, 3]), "copies": rng.choice([1, 3])}

    def edges():
        return some(rng, 0.8, left=rng.choice(get_args(Link)), right=rng.choice(get_args(Link)))

    monsters = [
        monster(f"Monster {n}", rng.choice(FACTIONS), play=effect(rng, "monster"), horde=effect(rng, "monster"))
        | stock()
        | edges()
        | {"ongoing": ongoing(rng, "monster")}
        for n in range(rng.choice([0, 4, 12]))
    ]
    relics = [
        relic(f"Relic {n}", effect(rng, "card"), price=cost(rng, "card"), defence=rng.choice([1, 30]), **stock())
        | {"ongoing": ongoing(rng, "card")}
        for n in range(rng.choice([0, 2, 6]))
    ]
    base = base_data(monsters=monsters, relics=relics, overlords=[overlord(rng, "One")], acolyte_cost=rng.randrange(3))
    base |= {"starters": followers(rng, "Starter", 1), "acolytes": followers(rng, "Acolyte", 0)}
    havens = [{"name": faction, "faction": faction, "reward": effect(rng, "overlord")} for faction in FACTIONS]
    return game_of(base, tomb_data(havens=havens, overlords=[overlord(rng, "Two")]), havens=rng.random() < 0.7)


def greediest_game():
    """Everything is free, links with everything, and fetches more cards."""
    more = {"draw": 10, "recover": 2, "take": 1, "deliver": "hand", "haunt": 1}
    horde = {**more, "repeat": 1}
    monsters = [monster(f"Monster {n}", cost=0, left="any", right="any", play=more, horde=horde) for n in range(12)]
    relics = [relic(f"Relic {n}", more, cost=0, copies=5, price={"destroy_this": bool(n)}) for n in range(3)]
    return game_of(base_data(monsters=monsters, relics=relics), tomb_data(), havens=True)
