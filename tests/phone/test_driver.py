import subprocess
import sys
from collections import Counter
from types import SimpleNamespace

import pytest

from tests.bot.demo.demo_process import CHECKOUT
from tests.bot.sandbox.scripted import button, menu, rows
from tests.phone import Driver, Figures, play
from tests.phone.controls import page_to_try, way_to_make
from tests.phone.driver import table_sizes


def test_percentiles_are_by_nearest_rank():
    assert Figures.of(range(100, 0, -1)) == (100, 50, 95, 100)
    assert Figures.of([7]) == (1, 7, 7, 7)


def test_table_sizes_include_those_that_need_both_decks():
    assert (table_sizes("lam2"), table_sizes("terrors")) == (range(2, 11), range(2, 3))


def test_a_move_is_found_by_its_control_or_looked_for_on_the_likeliest_new_page():
    draw, spent = button("Draw", "move:t:0.1:draw"), button("End", "move:t:0.1:end") | {"disabled": True}
    pages = [button("Details", "page:t:0:details"), button("End turn", "page:t:0:end")]
    message = SimpleNamespace(components=rows([draw, spent, *pages], menu("Buy", "pick:t:0.1:buy", "buy.2", "/more")))
    assert way_to_make(message, ("draw",)).label == "Draw"
    assert way_to_make(message, ("buy", 2))[:2] == ("pick:t:0.1:buy", "buy.2")
    assert way_to_make(message, ("end",)) is None
    assert page_to_try(message, ("end",), Counter()).label == "End turn"
    assert page_to_try(message, ("end",), Counter(["end", "details"])).value == "/more"


async def test_everyone_presses_ready_once(room):
    driver = Driver(room, room.people(2), seed=1)
    await driver.begin("sherlock")
    clicks = len(room.env.backend.interactions)
    await driver.play(until=lambda: "round" in driver.album.messages)
    assert len(room.env.backend.interactions) == clicks + 2
    assert [seen.content.count("✅") for seen in driver.album.messages["ready"]] == [0, 1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "kinds"), [("lam2", ["turn", "table"]), ("terrors", ["turn", "table"]), ("sherlock", ["round"])]
)
async def test_a_seed_gives_one_whole_game(no_logged_errors, game, kinds):
    albums = [await play(game, 2, seed, pictures=False) for seed in (1, 1, 2)]
    assert all(len(albums[0].messages[kind]) > 10 for kind in kinds)
    assert "Rematch" in str(albums[0].messages["result"][0].message["components"])
    first, again, another = ([shot.pressed for shot in album.shots] for album in albums)
    assert first == again != another


@pytest.mark.slow
def test_the_command_prints_heights_and_saves_screenshots(tmp_path):
    arguments = ["lam2", "--players", "2", "--text", "--out", tmp_path, "--sheets", "--last", "3"]
    run = subprocess.run(
        [sys.executable, "-m", "tests.phone", *arguments], cwd=CHECKOUT, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    assert {"turn", "table", "result"} <= set(run.stdout.split())
    assert len(list(tmp_path.glob("00?-*.png"))) == 3
    assert {"sheet-01.png", "tallest-turn.png", "presses.txt"} <= {path.name for path in tmp_path.iterdir()}
