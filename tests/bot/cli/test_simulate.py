import json
import subprocess
import sys

import pytest

from bot.cli.simulate import tables
from rules.catalog import NAMES, export_pack, game_type
from tests.bot.cli.commands import parlour, words


def report(*arguments, games=6, jobs=1):
    result = parlour("simulate", *arguments, "--games", games, "--jobs", jobs, "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    found = json.loads(result.stdout)
    assert found.pop("seconds") > 0
    return found


@pytest.fixture
def renamed(tmp_path):
    """The second house deck, with one card renamed."""
    path = tmp_path / "mine.toml"
    path.write_text(export_pack("lam2", "original").replace("Dracula", "[bold]Drăculea"), encoding="utf-8")
    return path


@pytest.mark.parametrize("game", NAMES)
def test_json_gives_wins_in_the_order_of_the_players(game):
    found = report(game, "--players", "Random, normal", games=16)
    assert (found["games"], [row["name"] for row in found["players"]]) == (16, ["random", "normal"])
    assert found["moves"] > 100
    assert found["wins"][1] > found["wins"][0]


def test_a_seed_gives_the_same_result_with_any_number_of_jobs(renamed):
    arguments = ("lam2", "--players", "easy,random,random", "--pack", renamed, "--seed")
    assert report(*arguments, 7, games=45) == report(*arguments, 7, games=45, jobs=2) != report(*arguments, 8, games=45)


def test_the_tables_cover_players_seats_sides_cards_and_length():
    shown = words(parlour("simulate", "lam2", "--players", "random,random", "--games", 100, "--jobs", 1).stdout)
    for heading in ("by player", "by seat", "by faction", "95% interval", "Strongest", "Weakest", "Game length"):
        assert heading in shown


@pytest.mark.parametrize(
    "flags",
    [
        "lam2 --deck Combined",
        "lam2 --match 2",
        "sherlock --variant accusing-alibis",
        "sherlock --pace 1.5",
        "terrors --havens",
    ],
)
def test_a_games_options_change_the_play(flags):
    game, *options = flags.split()
    assert report(game, *options, games=3) != report(game, games=3)


def test_an_expansion_joins_the_table_and_none_leaves_it_out(renamed):
    names = [row["name"] for row in report("lam2", "--expansion", renamed)["cards"]]
    assert "[bold]Drăculea" in names and "Sherlock Holmes" in names
    base = {overlord.name for overlord in game_type("terrors").house_pack("base").overlords}
    assert {row["name"] for row in report("terrors", "--expansion", "none")["sides"]} <= base


def test_a_pack_brings_its_own_set_to_the_table(renamed):
    assert "[bold]Drăculea" in [row["name"] for row in report("lam2", "--pack", renamed, games=20)["cards"]]


def test_card_names_stay_text_on_any_terminal(renamed, monkeypatch):
    monkeypatch.setattr(tables, "CARDS_SHOWN", 100)
    monkeypatch.setattr(tables, "FEWEST_CARD_GAMES", 1)
    result = parlour("simulate", "lam2", "--pack", renamed, "--games", 20, "--jobs", 1, charset="ascii")
    assert "[bold]Dr?culea" in result.stdout


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("whist", "'whist' is not one of: lam2, sherlock, terrors"),
        ("lam2 --players normal,genius", "'genius' is not one of: random, easy, normal, hard"),
        ("lam2 --players normal", "lam2 takes 2 to 6 players with these options, not 1"),
        ("terrors --players easy,easy,easy", "terrors takes 2 players"),
        ("lam2 --games 0", "--games"),
        ("lam2 --match 9", "--match: it should be less than or equal to 4"),
        ("lam2 --match " + "9" * 5000, "--match"),
        ("lam2 --havens", "No such option: --havens"),
        ("sherlock --variant odd", "--variant: it should be 'classic' or 'accusing-alibis'"),
        ("sherlock --pack PACK", "sherlock has no card packs"),
        ("terrors --pack PACK", 'a pack for "lam2" cannot be used here'),
        ("lam2 --pack PACK --pack PACK", "two packs stand in for the original set"),
        ("lam2 --pack PACK --deck sherlock-in-hell", "do not put original on the table"),
        ("sherlock --expansion none", "sherlock has no card packs"),
        ("terrors --expansion none --havens", "Havens come with"),
        ("lam2 --expansion PACK --deck original", "Leave out deck"),
        ("lam2 --pack nowhere.toml", "Cannot read nowhere.toml"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_arguments_are_named(flags, message, renamed):
    result = parlour("simulate", *(renamed if word == "PACK" else word for word in flags.split()))
    assert result.exit_code != 0 and not result.stdout
    assert message in words(result.stderr)


def test_help_lists_the_flags_of_all_games_or_of_the_one_named():
    every, one = (words(parlour("simulate", *game, "--help").stdout) for game in ([], ["terrors"]))
    assert all(flag in every for flag in ("--deck", "--match", "--no-rift", "--variant", "--pace", "--havens"))
    assert "--havens" in one and "--deck" not in one


def test_the_main_help_imports_no_game():
    script = (
        "import sys; from bot.cli import app; app(['--help'], standalone_mode=False); sys.exit('rules' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
