"""Every language fits Discord, a phone and the pictures. A screen that passes one of Discord's limits logs an error."""

import pytest

from cogs import locales
from cogs.common.input.router import Router
from cogs.common.screens import reader
from rules import catalog
from tests.languages.visiting import visit_every_command
from tests.phone import figures, open_phone, play

pytestmark = pytest.mark.slow
LOCALES = {"de": "de", "es": "es-ES", "fr": "fr", "pt-BR": "pt-BR"}
KINDS = ("turn", "table", "round", "verdict", "result", "result DM")


def cut_off(lettered):
    return {
        text: lines for text, ways in lettered.items() for lines in ways if "…" in "".join(lines) and "…" not in text
    }


@pytest.mark.parametrize(("game", "players"), [("lam2", 4), ("sherlock", 4), ("terrors", 2)])
async def test_a_game_is_within_a_tenth_of_the_english_heights(no_logged_errors, lettered, game, players):
    async with open_phone() as phone:
        english = await figures(phone, [await play(game, players, seed=7)])
        too_tall = {}
        for locale in LOCALES.values():
            found = await figures(phone, [await play(game, players, seed=7, locale=locale)])
            for kind in english.keys() & KINDS:
                if found[kind].median > english[kind].median * 1.1 or found[kind].p95 > english[kind].p95 * 1.1:
                    too_tall[locale, kind] = found[kind], english[kind]
    assert not too_tall
    assert lettered and not cut_off(lettered)


@pytest.mark.parametrize("code", locales.CODES)
async def test_no_house_card_is_cut_off(room, lettered, code):
    for name, game in catalog.games_with_packs().items():
        screens = Router.of(room.bot).games[name]
        with reader.reading(code):
            for house_set in game.house_sets:
                for card in screens.pack_cards(game.house_pack(house_set)).values():
                    card.picture.draw(card.picture.subject)
    assert len(lettered) > 100 and not cut_off(lettered)


@pytest.mark.parametrize("locale", LOCALES.values())
async def test_every_command_stays_within_discords_limits(room, locale):
    room.locale = locale
    assert await visit_every_command(room)
