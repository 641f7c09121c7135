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


def test_a_sound_pack_with_very_long_turns_is_accepted_after_a_bounded_amount_of_work(monkeypatch):
    lords = "".join(
        f'[[overlords]]\nname = "Lord {n}"\nfaction = "undead"\nhealth = 45\n'
        f'influence = [{{ name = "A{n}", play = {{ coin = 2 }} }}, {{ name = "B{n}", play = {{ coin = 1 }} }}]\n'
        for n in range(2)
    )
    monsters = "".join(
        f'[[monsters]]\nname = "M{n}"\nfaction = "beast"\ncost = 1\ncopies = 2\nleft = "any"\nright = "any"\n'
        "play = { draw = 2, coin = 2 }\nhorde = { restore = 1 }\n"
        for n in range(60)
    )
    starters = '[[starters]]\nname = "Penny"\ncopies = 8\nplay = { coin = 1 }\n'
    content = f'game = "terrors"\nname = "Slow"\nreplaces = "base"\n{starters}{lords}{monsters}'
    games, play = [], trial.play
    monkeypatch.setattr(trial, "play", lambda *arguments, **named: games.append(1) or play(*arguments, **named))
    assert check_pack(content.encode(), games_with_packs()).name == "Slow"
    assert len(games) < trial.TRIALS
