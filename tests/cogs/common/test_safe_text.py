import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.common.screens.controls import Control, decode_move, encode_move
from cogs.common.screens.safe_text import clean_name, clip, escape
from cogs.common.screens.screen import Button, Choice, Menu, Screen
from cogs.common.sync.messages import for_sending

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
        ("- item", r"\- item"),
        ("@everyone", "@\u200beveryone"),
    ],
)
def test_markup_is_escaped(typed, shown):
    assert escape(typed) == shown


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


@pytest.mark.parametrize("lengths", [[9000], [3000, 10, 3000], [900] * 12, [50] * 40])
async def test_any_screen_is_brought_within_discords_limits(lengths):
    long = "x" * 500
    rows = (Menu(long, "pick::", (Choice(long, "v", long),)), (Button(long, "move::"),))
    sections = tuple(("Heading", ("word " * 9 + "\n") * (length // 46 + 1)) for length in lengths)
    sent = await for_sending(Screen(long, long * 9, sections, long, rows, content=long * 9))
    (embed,) = sent["embeds"]
    assert len(sent["content"]) <= 2000 and len(embed) <= 6000 and len(embed.description) <= 4096
    assert 0 < len(embed.fields) <= 25 and all(len(field.value) <= 1024 for field in embed.fields)
    menu, button = sent["view"].children
    assert len(button.label) <= 80 and len(menu.placeholder) <= 150 and len(menu.options[0].label) <= 100


def test_moves_survive_a_control_id_and_foreign_ids_are_no_controls():
    assert decode_move(encode_move(("play-all", 0, -1))) == ("play-all", 0, -1)
    assert Control.parse("other-bot") is None and Control.parse("move:not-hex:") is None
