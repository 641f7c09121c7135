"""The house cards help whoever is behind, but never so much that a wound pays."""

import pytest

from rules.terrors.cards.vocabulary import SCALED
from tests.rules.terrors.house import house_clauses

READS_THE_GAP = [
    pytest.param(clause, id=name)
    for name, clause in house_clauses()
    if any(count and count.of == "deficit" for count in (clause.when, clause.per))
]


def test_some_cards_help_from_behind():
    assert len(READS_THE_GAP) >= 5


@pytest.mark.parametrize("clause", READS_THE_GAP)
def test_help_from_behind_is_less_than_the_gap_and_never_builds_a_better_deck(clause):
    assert clause.when is None
    (verb,) = [verb for verb in SCALED if getattr(clause, verb)]
    assert verb in ("power", "armor", "restore")
    assert getattr(clause, verb) < clause.per.every
