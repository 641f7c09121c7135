"""A language in Greek letters, made as a translator would make one: any Latin word that is left was not translated."""

import re
from string import ascii_letters

import pytest

from bot.tables.lobby import COMPUTER_NAMES
from cogs import locales
from rules import catalog
from tests.harness import open_room
from tests.languages.catalogues import forms, new_catalogue, save, updated
from tests.languages.visiting import Visit, all_said, visit_every_command
from tests.phone import Driver
from tests.test_public_surface import SLASH_COMMANDS

pytestmark = pytest.mark.slow
GREEK = str.maketrans(ascii_letters, "αβψδεφγηιξκλμνοπάρστθωςχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠΆΡΣΤΘΩΈΧΥΖ")
NOT_WORDS = re.compile(r"`[^`]*`|<[^>]*>|https://\S+|\S+\.(jpg|xlsx|toml)")
TITLES = ("London After Midnight 2", "Sherlock Express", "Terrors of London")
NAMES = (*TITLES, "Ada", "Bram", "Cora", "Ours", "Moderator", "TestBot")


@pytest.fixture
async def greek_room(fake_redis, monkeypatch, tmp_path):
    for code in locales.CODES:
        locales.language(code)
    catalogue = updated(new_catalogue("el"))
    for entry in filter(lambda entry: entry.id, catalogue):
        written = [_in_greek(english) for english in ((entry.id,) if isinstance(entry.id, str) else entry.id)]
        entry.string = tuple(written) if len(forms(entry)) > 1 else written[0]
    monkeypatch.setattr(locales, "FOLDER", tmp_path)
    monkeypatch.setattr(locales, "CODES", (*locales.CODES, "el"))
    save("el", catalogue)
    async with open_room(monkeypatch, pictures=True) as room:
        room.locale = "el"
        yield room


def _in_greek(english):
    return re.sub(r"\{[^}]*\}|`[^`]*`|(.)", lambda part: (part[1] or "").translate(GREEK) or part[0], english)


def assert_all_translated(texts):
    known = sorted((*NAMES, *COMPUTER_NAMES, *map(locales.own_name, locales.CODES)), key=len, reverse=True)
    names = re.compile("|".join(map(re.escape, known)))
    left = {text: re.findall(r"[A-Za-z][A-Za-z' -]+", names.sub("", NOT_WORDS.sub("", text))) for text in texts}
    words = sorted({word.strip() for found in left.values() for word in found})
    assert not words, [text[:200] for text, found in left.items() if found][:20]


@pytest.mark.parametrize("pictures", [True, False], ids=["pictures", "text"])
@pytest.mark.parametrize(
    ("game", "options"),
    [("lam2", {"deck": "combined"}), ("sherlock", {"variant": "accusing-alibis"}), ("terrors", {"havens": True})],
    ids=catalog.NAMES,
)
async def test_a_whole_game_has_no_untranslated_word(greek_room, lettered, game, options, pictures):
    room, (ada,) = greek_room, greek_room.people(1)
    await ada.slash(room.channel, "parlour me", pictures=pictures)
    driver, visit, steps = Driver(room, [ada], seed=3), Visit(room, ada), iter(range(10**6))
    await driver.begin(game, computers=1, **options)
    await driver.play(until=lambda: next(steps) == 12)
    if game != "sherlock":
        await visit.slash(f"{game} hand")
    await driver.play()
    await visit.follow((await room.click(ada, room.table(), room.word("Replay"))).response)
    await visit.slash("parlour stats")
    said = all_said(room) | set(lettered)
    assert len(said) > 40
    assert_all_translated(said)


async def test_no_command_has_an_untranslated_word(greek_room, lettered):
    assert await visit_every_command(greek_room) == set(SLASH_COMMANDS)
    assert_all_translated(all_said(greek_room) | set(lettered))
