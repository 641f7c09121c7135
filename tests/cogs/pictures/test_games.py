from dataclasses import replace
from io import BytesIO
from itertools import islice

import pytest
from PIL import Image

from cogs.common.art.cache import part
from cogs.common.art.lettering import fit
from cogs.terrors import pictures as terrors
from rules.terrors.view import PlayedView, RelicView
from tests.cogs.pictures.games import NAMES, new_game, states, uploads

AWKWARD = ("W" * 32, "李明", "محمد", "🎃" * 32, "Дмитрий", "<svg>&", "", "Sam 🐱", "Sam 🐶", "ﷺ" * 32)


def drawn(picture):
    data = picture.draw(picture.subject)
    image = Image.open(BytesIO(data))
    assert image.format == "JPEG"
    assert len(data) <= 200_000
    assert image.height <= 1.6 * image.width
    assert 0 < len(picture.alt) <= 1024
    return image


def mid_turn(game):
    views = (game.view(state, 0) for state in states(game, 2, 1))
    return next(view for view in views if view.round == 2 and view.active == 0)


def crowded_terrors(cards_each):
    game = new_game("terrors", havens=True)
    view = mid_turn(game)
    monster = next(card for card in game.cards.catalogue if card.horde)
    relic = next(card for card in game.cards.catalogue if card.kind == "relic")
    monster = replace(monster, name="The Dreadful Hound of the Baskervilles!!", left="any", text="Draw a card. " * 30)
    play = (PlayedView(monster, True, False, False, False, False),) * cards_each
    figures = {"health": 120, "armor": 15, "terror": 6, "power": 104, "coin": 23, "deck_size": 100, "hand_size": 30}
    sides = tuple(
        replace(side, play=play, hordes=((0, 1, 2),), relics=(RelicView(relic, True),) * 3, **figures)
        for side in view.sides
    )
    street = (replace(view.street[0], card=monster), replace(view.street[1], card=None, price=None), *view.street[2:])
    return replace(view, sides=sides, street=street, hand=(monster,) * cards_each)


@pytest.mark.parametrize("name", ["terrors"])
def test_making_a_picture_draws_nothing_and_its_subject_is_plain_data(name):
    part.images.clear()
    for _, picture in islice(uploads(new_game(name), 2, 1), 60):
        assert " at 0x" not in repr(picture.subject)
        hash(picture.subject)
    assert len(part.images) == 0


@pytest.mark.parametrize(("name", "drawings", "players"), [("terrors", terrors, 2)])
def test_the_table_is_the_same_from_every_seat(name, drawings, players):
    game = new_game(name)
    for state in islice(states(game, players, 2), 70):
        seen = {drawings.table_picture(game.view(state, seat), NAMES[:players]) for seat in (None, *range(players))}
        assert len(seen) == 1


def test_choosing_influence_cards_does_not_show_on_the_table():
    game = new_game("terrors")
    views = (game.view(state, None) for state in islice(states(game, 2, 1), 6))
    shown = [terrors.table_picture(view, NAMES[:2]) for view in views if view.phase == "influence"]
    assert shown == [shown[0]] * 2


def test_a_waiting_players_hand_is_not_drawn_again_for_the_foes_purchases():
    view = replace(mid_turn(new_game("terrors")), active=1)
    later = replace(view, street=view.street[::-1], sides=(view.sides[0], replace(view.sides[1], coin=7)))
    assert terrors.hand_picture(view, NAMES[:2]) == terrors.hand_picture(later, NAMES[:2])
    assert terrors.table_picture(view, NAMES[:2]) != terrors.table_picture(later, NAMES[:2])


@pytest.mark.parametrize(("name", "drawings"), [("terrors", terrors)])
def test_the_public_has_no_hand_to_draw(name, drawings):
    game = new_game(name)
    with pytest.raises(ValueError, match="no hand"):
        drawings.hand_picture(game.view(game.setup(2, 1)[0], None), NAMES[:2])


@pytest.mark.parametrize("cards_each", [6, 60])
def test_the_fullest_tables_stay_within_the_limits(cards_each):
    for drawings, view, players in ((terrors, crowded_terrors(cards_each), 2),):
        assert drawn(drawings.table_picture(view, AWKWARD[:players])).width == 900
        assert drawn(drawings.hand_picture(view, AWKWARD[:players])).width == 900


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("terrors", 2, {"havens": True}),
    ],
)
def test_every_picture_of_a_whole_game_is_within_the_limits(name, players, options):
    assert len([drawn(picture) for _, picture in uploads(new_game(name, **options), players, 7, AWKWARD)]) > 10


@pytest.mark.slow
def test_every_house_card_is_drawn_with_its_whole_name_and_text(monkeypatch):
    cut = set()

    def watched(text, typeface, *box):
        size, lines = fit(text, typeface, *box)
        if any(line.text.endswith("…") for line in lines):
            cut.add(text)
        return size, lines

    monkeypatch.setattr("cogs.common.art.lettering.fit", watched)
    part.images.clear()
    game = new_game("terrors", havens=True)
    view = mid_turn(game)
    for face in (*game.cards.catalogue, *game.cards.overlord_faces, *game.cards.haven_faces):
        drawn(terrors.card_picture(face))
    for start in range(0, len(game.cards.catalogue), 5):
        drawn(terrors.hand_picture(replace(view, hand=tuple(game.cards.catalogue[start : start + 5])), NAMES[:2]))
    assert cut == set()
