import re
from io import BytesIO
from itertools import combinations
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageStat

from cogs.common.art.cache import ImageCache
from cogs.common.art.drawing import emblem, read_svg
from cogs.common.art.lettering import DISPLAY, PLAIN, fit, legible, lettering, seat_name
from cogs.common.art.table import alt_text, jpeg
from cogs.common.spelling import KEEP
from rules.packs.emblems import Emblem


def test_the_drawings_are_exactly_the_emblems_that_packs_can_name():
    drawn = re.findall(r'^    <g id="([^"]+)"', read_svg("cogs.common.art", "emblems.svg"), re.MULTILINE)
    assert drawn == list(get_args(Emblem))


def test_no_emblem_is_blank_or_like_another():
    shapes = {name: emblem(name, 32, "white").getchannel("a") for name in get_args(Emblem)}
    assert [name for name, shape in shapes.items() if ImageStat.Stat(shape).mean[0] < 30] == []
    for one, other in combinations(shapes, 2):
        assert ImageStat.Stat(ImageChops.difference(shapes[one], shapes[other])).mean[0] > 20, (one, other)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë", "Zoë"),
        ("Zoe\u0308", "Zoë"),
        ("Дмитрий", "Дмитрий"),
        ("Σοφία", "Σοφία"),
        ("Nguyễn", "Nguyễn"),
        ("𝓖𝓸𝓽𝓱", "Goth"),
        ("🦊 Fox 🦊", "🦊 Fox 🦊"),
        ("Yuki 雪子", "Yuki 雪子"),
        ("a\u202eb\nc", "ab c"),
        ("x\u0336\u0334\u035cy", "xy"),
        (":-)", ":-)"),
        ("<b>&amp;雪", "<b>&amp;雪"),
        ("김민준", "김민준"),
        ("\u200e\u2068محمد 99\u2069\u200e", "محمد 99"),
        ("שרה", "שרה"),
        ("नमस्ते", "नमस्ते"),
        ("สมศักดิ์", "สมศักดิ์"),
        ("ᏣᎳᎩ", "TsaLaGi"),
        ("꧁Sam꧂", "Sam"),
        ("꧁꧂", "Player 2"),
        ("", "Player 2"),
    ],
)
def test_a_name_is_drawn_with_only_letters_that_the_fonts_have(name, drawn):
    assert seat_name(["Ada", name], 1) == drawn


def drawn_names(names, width, typeface=PLAIN):
    return [lettering(seat_name(names, seat), typeface, 24, "white", width).tobytes() for seat in range(len(names))]


def test_every_script_is_drawn_in_its_own_letters_and_not_as_boxes():
    names = ["李明", "王芳", "さく", "민준", "لي", "شر", "שר", "דן", "สม", "ใจ", "नम", "कल", "🦊🦊", "🎃🎃", "<雪"]
    assert len(set(drawn_names(names, 200))) == len(names)
    assert [seat_name(names, seat) for seat in range(len(names))] == names


def test_arabic_letters_are_joined():
    apart = sum(lettering(letter, PLAIN, 40, "white", 400).width for letter in "سسس")
    assert lettering("سسس", PLAIN, 40, "white", 400).width < apart * 0.9


def test_names_that_the_fonts_would_make_alike_get_their_seat_numbers():
    names = ["꧁Sam꧂", "Ada", "Sam"]
    assert [seat_name(names, seat).replace(KEEP, "") for seat in range(3)] == ["Sam #1", "Ada", "Sam #3"]


def test_a_cut_spares_what_tells_two_names_apart():
    names = ["Samantha Louise Jones", "Samantha Louise Smith"]
    cut = [fit(seat_name(names, seat), PLAIN, 24, 110, 0)[1][0].text for seat in range(2)]
    assert [(name[:3], name[-6:]) for name in cut] == [("Sam", "…Jones"), ("Sam", "…Smith")]


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.lists(st.sampled_from(["Alexander", "W", " the ", "雪", "👍", "👍🏽", "2"]), max_size=5), max_size=6),
    st.integers(70, 300),
    st.sampled_from([PLAIN, DISPLAY]),
)
def test_no_two_names_are_drawn_alike_in_any_box(parts, width, typeface):
    assert len(set(drawn_names(["".join(name) for name in parts], width, typeface))) == len(parts)


def test_letters_that_the_display_face_lacks_are_set_in_the_plain_one():
    assert lettering("Σοφία", DISPLAY, 28, "white", 300) == lettering("Σοφία", PLAIN, 28, "white", 300)
    assert lettering("Sofia", DISPLAY, 28, "white", 300) != lettering("Sofia", PLAIN, 28, "white", 300)


def test_a_name_within_a_sentence_is_kept():
    assert legible("+1 for 李 明 or Dracula") == "+1 for 李 明 or Dracula"


def test_a_long_name_shrinks_and_wraps_before_it_is_cut():
    name = "The Dreadful Hound of the Baskervilles"
    size, lines = fit(name, DISPLAY, 22, 150, 46)
    assert size < 22
    assert " ".join(line.text for line in lines) == name
    assert fit("W" * 40, DISPLAY, 22, 150, 0)[1][0].text.endswith("W…")


def test_a_word_too_long_for_a_line_is_hyphenated():
    name = "Mitternachtsfriedhofsgespensterjäger"
    _, lines = fit(name, DISPLAY, 22, 150, 46)
    assert len(lines) == 2
    assert "".join(line.text.removesuffix("-") for line in lines) == name


def test_a_figure_stays_on_the_line_of_its_word():
    _, lines = fit("Gain +2 Power, then Restore 3.", PLAIN, 20, 104, 200)
    assert [line.text for line in lines] == ["Gain", "+2 Power,", "then", "Restore 3."]


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.text(max_size=60) | st.text("Wi \n", max_size=120), st.integers(20, 300), st.integers(30, 120))
def test_any_text_stays_in_its_box(text, width, height):
    image = lettering(text, DISPLAY, 22, "white", width, height)
    assert image.width <= width
    assert image.height <= height + 22 * 0.6


def test_even_noise_is_encoded_within_200_kb():
    noise = Image.frombytes("RGB", (900, 1300), Random(1).randbytes(900 * 1300 * 3))
    data = jpeg(noise)
    assert len(data) <= 200_000
    assert Image.open(BytesIO(data)).size == noise.size


def test_alt_text_is_cut_to_discords_limit():
    assert alt_text(["One.", "", "Two."]) == "One. Two."
    assert len(alt_text(["word"] * 500)) == 1024


def test_the_cache_keeps_parts_but_never_more_than_its_budget():
    shelf = ImageCache(3)

    @shelf
    def slab(number):
        return Image.new("RGBA", (512, 512))

    first = slab(0)
    assert slab(0) is first
    for number in range(1, 20):
        slab(number)
        assert shelf.images.currsize <= 3 * 2**20
    assert slab(0) is not first
