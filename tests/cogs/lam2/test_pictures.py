from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import islice
from random import Random

import pytest
from PIL import Image

from cogs.common.art import cache
from cogs.lam2 import pictures
from rules.computer.choosing import choose
from rules.lam2.forecast import Forecast
from rules.lam2.text.moves import face_of
from rules.lam2.view import HandCard
from tests.rules.lam2.positions import Position, house, plain

NAMES = ("Ada", "Basil", "Cordelia", "Dorian", "Edith", "Fitzwilliam", "Gwendolen", "Horace", "Isadora", "Jasper")
AWKWARD = ("W" * 32, "李明", "محمد", "🎃" * 32, "Дмитрий", "<svg>&", "", "Sam 🐱", "Sam 🐶", "ﷺ" * 32)


def drawn(picture):
    """A phone shows it at half its size, unless it is over 700 tall."""
    data = picture.draw(picture.subject)
    image = Image.open(BytesIO(data))
    assert (image.format, image.width) == ("JPEG", 620) and image.height <= 700
    assert len(data) <= 100_000 and 0 < len(picture.alt) <= 1024
    return image


def states(game, players, seed):
    rng, (state, _) = Random(seed), game.setup(players, seed)
    yield state
    while (seat := state.actor) is not None:
        game.apply(state, seat, choose(game, game.view(state, seat), "easy", rng.getrandbits(32)))
        yield state


def shown(game, players, seed, names=NAMES):
    for state in states(game, players, seed):
        view = game.view(state, state.actor)
        if view.over:
            yield pictures.result_picture(view, names[:players], range(players), view.winner)
        else:
            yield pictures.table_picture(view, names[:players], view.actor)
            yield pictures.hand_picture(view, names[:players], game.forecasts(view))


def test_making_a_picture_draws_nothing_and_its_subject_is_plain_data():
    cache.part.images.clear()
    for picture in islice(shown(house(), 2, 1), 60):
        assert " at 0x" not in repr(picture.subject)
        hash(picture.subject)
    assert len(cache.part.images) == 0


def test_the_table_is_the_same_from_every_seat():
    game = house()
    for state in states(game, 3, 2):
        assert len({pictures.table_picture(game.view(state, seat), NAMES[:3], 0) for seat in (None, 0, 1, 2)}) == 1


def test_the_public_has_no_hand_to_draw():
    with pytest.raises(ValueError, match="no hand"):
        pictures.hand_picture(Position(plain()).view(None), NAMES[:2], {})


def test_a_card_in_the_hand_shows_its_buttons_figure_and_warns_of_its_skill():
    position = Position(plain({"do": "discard", "card": "hero"}), ["Star"], ["Knight"])
    picture = pictures.hand_picture(position.view(), NAMES[:2], position.game.forecasts(position.view()))
    (held,) = picture.subject.hand
    assert (held.worth, held.note, held.warning) == ("−1", "−1 with its skill", True)
    assert held.skill in picture.alt


def test_while_cards_on_the_table_are_chosen_they_are_named_and_the_others_dim(lettered):
    game = house()
    names = [face.name for face in game.cards.faces if face.name not in ("Mary Morstan", "Toby")]
    position = Position(game, ["Mary Morstan, Toby"], ["", ", ".join(names)])
    view = position.do("play Mary Morstan").view()
    picture = pictures.hand_picture(view, NAMES[:2], game.forecasts(view))
    drawn(picture)
    offered = {face_of(view, move).name for move in view.moves}
    assert {card.name for each in picture.subject.neighborhoods for card in each.cards if not card.dim} == offered
    assert len(offered) > 1 and offered <= {text for _, text in lettered}


def test_a_matchs_result_labels_the_total_and_stars_one_bonus_card():
    position = Position(plain(games=2), table=["Patron, Muse, Knight"], deck="Rat").do("draw")
    view = position.view(None)
    players = (replace(view.players[0], total=6), view.players[1])
    view = replace(view, results=view.results * 2, players=players)
    best, other = pictures.result_picture(view, NAMES[:2], (0, 1), 0).subject.neighborhoods
    assert best.result == ("hero", "Heroes 3 · match total 6") and (best.mark, other.mark) == ("crown", "")
    assert [card.bonus for card in best.cards] == [True, False, False]


@pytest.mark.parametrize("cards_each", [0, 6, 60])
def test_the_fullest_tables_keep_their_lettering_at_11_px_as_shown(cards_each, lettered):
    game = house("combined")
    view = game.view(game.setup(10, 1)[0], 0)
    face = replace(view.hand[0].face, name="W" * 40, side="monster", icons=9, skill="Draw a card. " * 40)
    cards = (face, replace(face, name="吸血鬼", icons=0), *view.record.unseen)[:cards_each]
    busy = {"neighborhood": cards, "hand_size": 3, "black": 99, "white": 99, "neutral": 10}
    longest = max(game.cards.faces, key=lambda face: len(str(face.skill)))
    hand = (HandCard(face, -9, False), HandCard(longest, 0, False), HandCard(replace(face, spent=True), 10, True))
    players = tuple(replace(player, **busy) for player in view.players)
    view = replace(view, players=players, hand=hand, score=replace(view.score, neighborhood=cards))
    drawn(pictures.table_picture(view, AWKWARD, 0))
    drawn(pictures.hand_picture(view, AWKWARD, {("play", 0): Forecast(-20)}))
    drawn(pictures.card_picture(face))
    assert min(size for size, _ in lettered) >= 22
    assert [pictures.shows_skill(view, held) for held in hand] == [False, True, True]


def test_every_house_card_is_drawn_with_its_whole_name_and_skill(lettered):
    game = house("combined")
    view = game.view(game.setup(2, 1)[0], 0)
    notes = {("play", 0): Forecast(-11), ("play", 1): Forecast(1, may_end_game=True), ("play", 2): Forecast(1, True)}
    for face in game.cards.faces:
        full = replace(view, hand=(HandCard(face, 1, False),) * 3, score=replace(view.score, neighborhood=(face,) * 3))
        assert pictures.shows_skill(full, full.hand[0])
        drawn(pictures.hand_picture(full, NAMES[:2], notes))
        players = (replace(view.players[0], neighborhood=(face,)), view.players[1])
        drawn(pictures.table_picture(replace(view, players=players), NAMES[:2], 0))
    assert {text for _, text in lettered if "…" in text or text.endswith("-")} == set()


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 5, 7, 10])
def test_every_picture_of_a_whole_match_is_within_the_limits(players, lettered):
    assert len([drawn(picture) for picture in shown(house("combined", games=2), players, 7, AWKWARD)]) > 100
    assert min(size for size, _ in lettered) >= 22


@pytest.mark.slow
def test_threads_draw_the_same_bytes_as_one_alone():
    some = list(islice(shown(house(), 3, 1), 16))
    alone = [picture.draw(picture.subject) for picture in some]
    cache.part.images.clear()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda picture: picture.draw(picture.subject), some * 2)) == alone * 2
