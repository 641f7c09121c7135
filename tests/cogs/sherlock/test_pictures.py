from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from cogs.common.art import lettering
from cogs.common.art.cache import part
from cogs.sherlock.pictures import lineup_picture
from cogs.sherlock.pictures.portraits import portrait
from rules.sherlock.cards import SUSPECTS
from rules.text import PLAIN
from tests.cogs.sherlock.racing import begin, flip_until_solved, is_over, wrong
from tests.harness import open_room

SHOWN_WIDTH = 310


def test_the_alt_text_lists_the_suspects_one_to_a_line():
    assert lineup_picture(SUSPECTS[:2], PLAIN).alt == (
        "1: the tiger in the library with a top hat.\n2: the tiger in the library with a moustache."
    )


def test_making_a_picture_draws_nothing_and_its_subject_is_plain_data():
    part.images.clear()
    picture = lineup_picture(SUSPECTS[:6], PLAIN)
    assert " at 0x" not in repr(picture.subject) and hash(picture.subject) and len(part.images) == 0


def test_any_two_suspects_differ_in_greyscale_at_phone_width():
    small = {suspect: portrait(suspect).convert("L").resize((99, 117)) for suspect in SUSPECTS}
    for one, other in combinations(SUSPECTS, 2):
        stark = ImageChops.difference(small[one], small[other]).point(lambda level: level > 64)
        assert ImageStat.Stat(stark).mean[0] > 0.04, (one, other)


@pytest.mark.parametrize("variant", ["classic", "accusing-alibis"])
async def test_every_picture_of_a_game_is_small_and_lettered_at_11_px_or_more_as_shown(
    fake_redis, monkeypatch, variant
):
    lettered, fit, drawn, save = [], lettering.fit, [], Image.Image.save

    def noting_size(*arguments):
        lettered.append(found := fit(*arguments))
        return found

    def noting_file(image, file, *arguments, **options):
        save(image, file, *arguments, **options)
        drawn.append(file.getvalue())

    monkeypatch.setattr(lettering, "fit", noting_size)
    monkeypatch.setattr(Image.Image, "save", noting_file)
    part.images.clear()
    async with open_room(monkeypatch, pictures=True) as room:
        ada, bram = room.people(2)
        await begin(room, [ada, bram], variant=variant)
        while not is_over(room):
            right, message = await flip_until_solved(room), room.table()
            await bram.react(message, wrong(right))
            for emoji in right[:2]:
                await ada.react(message, emoji)
            await room.skip(2)
    (width,) = {Image.open(BytesIO(data)).width for data in drawn}
    assert len(drawn) >= 10 and max(map(len, drawn)) < 52_000
    assert len(lettered) > 10 and min(size for size, _ in lettered) * SHOWN_WIDTH / width >= 11
    assert not any("…" in line.text for _, lines in lettered for line in lines)
