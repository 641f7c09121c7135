"""Two effects that play differently never have the same words, whatever becomes of their case and punctuation."""

import re
from dataclasses import replace
from itertools import combinations, product
from typing import get_args

from pydantic import TypeAdapter, ValidationError

from rules.terrors.cards.steps import Compiler
from rules.terrors.cards.vocabulary import PICKS, Cost, CountedCards, CountedNumber, Effect
from rules.terrors.text.cards import ability_text

EFFECT = TypeAdapter(Effect)
PLAIN = [{"power": 1}, {"coin": 1}, {"draw": 1}, {"discard": 1}, {"destroy": 1, "zones": ["hand"]}]
GOVERNING = [
    {"when": {"of": "relics"}},
    {"per": {}},
    {"pay": {"destroy": 1}},
    {"must": True},
    {"that_many": True},
    {"choose": [{"armor": 1}, {"power": 1}]},
    {"choose": [{"armor": 1}, {"power": 1, "draw": 1}]},
    {"choose": [{"armor": 1}, {"power": 1, "discard": 1}]},
    {"when": {"of": "relics"}, "otherwise": {"power": 1}},
    {"when": {"of": "relics"}, "otherwise": {"power": 1, "coin": 1, "discard": 1}},
]
IMPLIED_KINDS = {"relics": "relic", "foe-relics": "relic", "horde": "monster", "haunted": "monster"}
IMPLIED_KINDS |= {"destroy_relic": "relic", "haunt": "monster"}


def picked(part, place):
    """A filter or count, less the words that change nothing."""
    words = part.model_dump(exclude_defaults=True) if part else {}
    if words.get("kind") == IMPLIED_KINDS.get(words.get("of", place)):
        words.pop("kind", None)
    return words


def play_of(program):
    return [
        (
            replace(step, path="", labels=(), branches=(), feeds=(), only=None, per=None, when=None),
            [picked(part, step.verb) for part in (step.only, step.per, step.when)],
            (bool(step.per), bool(step.feeds)),
            list(map(play_of, step.branches)),
        )
        for step in program
    ]


def check(effects, prices=({},)):
    """Gives the number of different texts."""
    read = {}
    for tables, price in product(effects, prices):
        try:
            effect = EFFECT.validate_python(tables)
        except ValidationError:
            continue
        words = tuple(re.findall(r"\w+", str(ability_text(Cost(**price), effect)).casefold()))
        play = price, play_of(Compiler().effect(effect, "", ""))
        assert read.setdefault(words, (play, tables))[0] == play, (" ".join(words), read[words][1], tables)
    return len(read)


def merged(most):
    for governing in [{}, *GOVERNING]:
        for size in range(most + 1):
            for parts in combinations(PLAIN, size):
                yield governing | {word: value for part in parts for word, value in part.items()}


def test_no_word_can_be_read_into_or_out_of_what_governs_it():
    effects = [[table] for table in merged(3)]
    effects += [[one, other] for one in merged(2) for other in (*PLAIN, {"that_many": True, "power": 1})]
    effects += [[one, other, {"that_many": True, "power": 1}] for one, other in product(PLAIN, PLAIN)]
    effects += [[one, other] for one in PLAIN for other in merged(1)]
    assert check(effects) > 800


def test_a_price_is_never_read_as_an_effect():
    effects = [[one, other] for one, other in product(merged(1), PLAIN[:1])] + [[table] for table in merged(1)]
    assert check(effects, ({}, {"discard": 1}, {"destroy": 1})) > 200


def test_every_word_of_a_count_or_a_filter_is_printed():
    words = product([None, "beast"], [None, "monster", "relic", "acolyte"], [None, "Acolyte", "card"], [None, 0])
    filters = [dict(zip(("faction", "kind", "named", "max_cost"), each, strict=True)) for each in words]
    counts = [{"of": of, **only} for of in get_args(CountedCards) for only in filters]
    counts += [{"of": of} for of in get_args(CountedNumber)]
    effects = [{"power": 1, word: count} for word in ("per", "when") for count in counts]
    assert check(effects + [{verb: 1, "only": only} for verb in PICKS for only in filters]) > 900
