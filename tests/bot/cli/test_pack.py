import json

import pytest

from tests.bot.cli.commands import parlour, words
from tests.cogs.parlour.boxes import deck, toml


@pytest.mark.parametrize(
    ("arguments", "replaced"), [(["lam2"], "sherlock-in-hell"), (["Terrors", "--set", "Reptile Tomb"], "reptile-tomb")]
)
def test_what_export_prints_passes_check(arguments, replaced, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes(parlour("pack", "export", *arguments).stdout_bytes)
    result = parlour("pack", "check", path)
    assert result.exit_code == 0
    assert f"stands in for {replaced}" in result.stdout


@pytest.mark.parametrize(("name", "start"), [("mine.XLSX", b"PK"), ("mine.toml", b"#")])
def test_an_exported_file_is_checked_and_simulated_and_never_overwritten(name, start, tmp_path):
    path = tmp_path / name
    assert parlour("pack", "export", "lam2", "--set", "original", "--output", path).exit_code == 0
    assert (content := path.read_bytes()).startswith(start)
    assert "stands in for original" in parlour("pack", "check", path).stdout
    simulated = parlour("simulate", "lam2", "--pack", path, "--games", "2", "--jobs", "1", "--json")
    assert json.loads(simulated.stdout)["games"] == 2
    again = parlour("pack", "export", "lam2", "--output", path)
    assert again.exit_code != 0 and "exists already" in words(again.stderr) and path.read_bytes() == content


def test_check_lists_every_fault_and_fails(tmp_path):
    path = tmp_path / "mine.toml"
    text = parlour("pack", "export", "terrors").stdout
    path.write_text(text.replace("{ coin =", "{ coyn =", 1).replace('"undead"', '"undaed"', 1), encoding="utf-8")
    result = parlour("pack", "check", path)
    assert (result.exit_code, result.stdout) == (1, "")
    heading, first, second = result.stderr.splitlines()
    assert heading == f"{path} has 2 problems:"
    assert first.endswith('Did you mean "coin"?') and second.endswith('Did you mean "undead"?')


@pytest.mark.parametrize(("name", "start"), [("cards.png", b"\x89PNG"), ("cards.JPG", b"\xff\xd8"), ("a.pdf", b"%PDF")])
def test_check_lists_each_cards_text_and_draws_a_sheet(name, start, tmp_path):
    (path := tmp_path / "mine.toml").write_bytes(toml(deck("Mine")))
    result = parlour("pack", "check", path, "--sheet", tmp_path / name)
    assert result.exit_code == 0 and (tmp_path / name).read_bytes().startswith(start)
    assert "Mine hero: Hero, 1 icon, 8 copies\n    Draw a card." in result.stdout


def test_a_sheet_that_cannot_be_written_is_named(tmp_path):
    (path := tmp_path / "mine.toml").write_bytes(toml(deck("Mine")))
    for sheet, message in ((path, "must end in .png"), (tmp_path / "nowhere" / "cards.png", "Cannot write")):
        result = parlour("pack", "check", path, "--sheet", sheet)
        assert result.exit_code != 0 and message in words(result.stderr)


def test_schema_prints_json():
    assert json.loads(parlour("pack", "schema", "lam2").stdout)["properties"]["game"]["const"] == "lam2"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("export sherlock", 'no card packs for "sherlock". Choose lam2 or terrors'),
        ("schema whist", 'no card packs for "whist"'),
        ("export terrors --set ../x", 'terrors has no set "../x". Choose base or reptile-tomb'),
        ("export lam2 --output mine.csv", "must end in .xlsx or .toml"),
        ("export whist --output mine.xlsx", 'no card packs for "whist"'),
        ("export lam2 --output nowhere/mine.toml", "Cannot write nowhere/mine.toml"),
        ("check nowhere.toml", "Cannot read nowhere.toml"),
        ("check .", "Cannot read ."),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    result = parlour("pack", *arguments.split())
    assert result.exit_code != 0
    assert message in words(result.stderr)
