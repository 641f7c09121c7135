from pathlib import Path

import pytest

from rules.catalog import export_pack, export_schema, game_type, games_with_packs, house_sets
from rules.packs import PackError
from rules.simulation import trial
from rules.simulation.trial import check_pack

DOCS = Path(__file__).parents[3] / "docs"
SETS = [(game, name) for game, names in house_sets().items() for name in names]


@pytest.mark.parametrize(("game", "name"), SETS)
def test_an_exported_house_set_passes_the_check(game, name):
    assert check_pack(export_pack(game, name).encode(), games_with_packs()) == game_type(game).house_pack(name)


def test_a_pack_whose_games_do_not_end_is_refused(monkeypatch):
    monkeypatch.setattr(trial, "MOST_TRIAL_MOVES", 3)
    with pytest.raises(PackError, match="2 players could not be finished: it had not ended after 3 moves"):
        check_pack(export_pack("lam2").encode(), games_with_packs())


def test_a_game_without_packs_is_refused_with_those_that_have_them():
    with pytest.raises(PackError, match='Write game = "lam2" or game = "terrors"'):
        check_pack(b'game = "sherlock"', games_with_packs())


@pytest.mark.parametrize("game", house_sets())
def test_the_published_schema_is_current(game):
    published = (DOCS / "schemas" / f"{game}.json").read_text(encoding="utf-8")
    assert published == export_schema(game), f"run: parlour pack schema {game} > docs/schemas/{game}.json"
