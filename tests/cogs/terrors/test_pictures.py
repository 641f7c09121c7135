"""What the pictures show, and that a phone can read them."""

from dataclasses import replace
from io import BytesIO
from itertools import islice

import pytest
from PIL import Image

from cogs.common.art import cache
from cogs.terrors import pictures
from rules.terrors.view import PlayedView, RelicView
from tests.rules.terrors.scenes import HOUSE_HAVENS as GAME
from tests.rules.terrors.scenes import begun, sensible_game

NAMES = ("Ada", "Basil")
AWKWARD = ("W" * 32, "🎃" * 32)


def draw(picture):
    """A phone shows it at half its size, unless it is over 700 tall."""
    data = picture.draw(picture.subject)
    image = Image.open(BytesIO(data))
    assert (image.format, image.width) == ("JPEG", 620) and image.height <= 700
    assert len(data) <= 80_000 and 0 < len(picture.alt) <= 1024


def shown(seed):
    for state, seat in sensible_game(GAME, seed):
        yield pictures.table_picture(GAME.view(state, None), NAMES)
        yield pictures.hand_picture(GAME.view(state, seat), NAMES)


def test_making_a_picture_draws_nothing_and_its_subject_is_plain_data():
    cache.part.images.clear()
    for picture in islice(shown(1), 60):
        assert " at 0x" not in repr(picture.subject)
        hash(picture.subject)
    assert len(cache.part.images) == 0


def test_the_table_is_the_same_from_every_seat():
    for state, _ in islice(sensible_game(GAME, 2), 70):
        assert len({pictures.table_picture(GAME.view(state, seat), NAMES) for seat in (None, 0, 1)}) == 1


def test_the_public_has_no_hand_to_draw():
    with pytest.raises(ValueError, match="no hand"):
        pictures.hand_picture(GAME.view(begun(GAME), None), NAMES)


@pytest.mark.parametrize("cards_each", [2, 6, 60])
def test_the_fullest_tables_stay_within_the_limits_with_lettering_of_11_px_as_shown(cards_each, lettered):
    view, catalogue = GAME.view(begun(GAME), 0), GAME.cards.catalogue
    monster = replace(next(card for card in catalogue if card.horde), name="W" * 40)
    relic = RelicView(next(card for card in catalogue if card.kind == "relic"), True)
    play = (PlayedView(monster, True, False, False, False, False),) * cards_each
    figures = {"health": 120, "armor": 15, "terror": 6, "power": 104, "coin": 23, "deck_size": 100}
    sides = tuple(replace(side, play=play, hordes=((0, 1),), relics=(relic,) * 3, **figures) for side in view.sides)
    street = (replace(view.street[0], card=monster), replace(view.street[1], card=None, price=None), *view.street[2:])
    view = replace(view, sides=sides, street=street, hand=(monster,) * cards_each)
    for describe in (pictures.table_picture, pictures.hand_picture, pictures.gallery_picture, pictures.duel_picture):
        draw(describe(view, AWKWARD))
    assert min(size for size, _ in lettered) >= 22


@pytest.mark.slow
def test_every_house_card_is_drawn_with_its_whole_name(lettered):
    view, cards = GAME.view(begun(GAME), 0), GAME.cards
    for face in (*cards.catalogue, *cards.overlord_faces, *cards.haven_faces):
        draw(pictures.card_picture(face))
    for size in (5, 9):
        for start in range(0, len(cards.catalogue), size):
            draw(pictures.hand_picture(replace(view, hand=cards.catalogue[start : start + size]), NAMES))
    for picture in set(shown(7)):
        draw(picture)
    assert {line for size, line in lettered if size < 22 or line.endswith("…")} == set()
