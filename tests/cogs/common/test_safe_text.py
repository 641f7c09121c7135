import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.common.screens.controls import Control, decode_move, encode_move
from cogs.common.screens.safe_text import clean_name, clip, escape

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)
markup = st.text(alphabet="*_~`|<>[]()#@:/\\-+.1a \n\u202e\u200b", max_size=60)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Dr. Watson", "Dr. Watson"),
        ("[a](b) **c**", r"\[a\](b) \*\*c\*\*"),
        ("<t:1:R>", r"\<t\:1\:R\>"),
        ("https://e.example", r"https\://e\.example"),
        ("1. one", r"1\. one"),
        ("2024) one", r"2024\) one"),
        ("  - item", r"  \- item"),
        ("-# small", r"-\# small"),
        ("> quote", r"\> quote"),
        (":smile:", r"\:smile:"),
        ("- item", r"\- item"),
        ("@everyone", "@\u200beveryone"),
    ],
)
def test_markup_is_escaped(typed, shown):
    assert escape(typed) == shown


@pytest.mark.parametrize(
    "name",
    [
        "علی\u200cرضا",
        "അവന്\u200d",
        "👩\u200d👩\u200d👧 ❤\ufe0f 1\ufe0f\u20e3",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "葛\U000e0100城",
        "Nguye\u0302\u0303n",
        "สมศักดิ์ น้ำ",
        "လျှို့",
        "مُحَمَّد",
        "( ͡° ͜ʖ ͡°)",
        "𝓖𝓸𝓽𝓱 \U0001fae9",
    ],
)
def test_what_spells_a_name_is_kept(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("\u202eSam\u2067\u200f", "Sam"),
        ("S\u200ba\u00adm\U000e0067", "Sam"),
        ("\u0301Sam\u3164\nLee", "Sam Lee"),
        ("Z" + "".join(map(chr, range(0x300, 0x314))), "Z\u0300\u0301"),
        ("ก" + "\u0e49" * 20, "ก\u0e49"),
        ("a" * 31 + "🇩🇪", "a" * 31),
        *((blank, "Player") for blank in ["\u3164", "\u2800 \u2800", "\u200d \ufe0f", "\u17b5", "\U0001d159"]),
    ],
)
def test_what_hides_or_spills_is_dropped(name, shown):
    assert clean_name(name) == shown


@seeded
@given(markup)
def test_an_escaped_name_is_one_short_line_with_no_live_markup(name):
    cleaned = clean_name(name)
    assert 0 < len(cleaned) <= 32 and cleaned.isprintable()
    assert not re.search(r"[*_~`|<>\[\]#\\]|@\w", re.sub(r"\\.", "", escape(cleaned)))
    assert re.sub(r"\\(.)", r"\1", escape(cleaned)).replace("\u200b", "") == cleaned


@seeded
@given(markup, st.integers(2, 40))
def test_clipping_keeps_to_the_limit(text, limit):
    assert len(clip(text, limit)) <= limit


def test_moves_survive_a_control_id_and_foreign_ids_are_no_controls():
    assert decode_move(encode_move(("play-all", 0, -1))) == ("play-all", 0, -1)
    assert Control.parse("other-bot") is None and Control.parse("move:not-hex:") is None
