"""Whatever a file holds, the reader gives a pack or a short refusal."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.catalog import export_pack, game_type, house_sets
from rules.packs import MOST_BYTES, PackError, read_pack
from tests.rules.packs.sample import TEXT, SamplePack, edited, problems, read

EXCESS = {
    "size": (TEXT + "#" * MOST_BYTES, "larger than 256 KB"),
    "nested lists": (TEXT + "x = " + "[" * 5000, "line 18: tables and lists may be nested 20 deep"),
    "nested tables": (TEXT + "x = " + "{a=" * 5000, "nested 20 deep"),
    "dotted key": (TEXT + "a." * 50_000 + "a = 1", "nested 20 deep"),
    "quoted dotted key": (TEXT + '"a".' * 20_000 + "a = 1", "nested 20 deep"),
    "dotted key under a dotted heading": (f"{TEXT}[{'a.' * 15}a]\n{'b.' * 15}b = 1", "nested 20 deep"),
    "values": (TEXT + "x = [" + "1," * 10_001 + "]", "more than 10,000 values"),
    "digits": (edited("= 2", "= " + "9" * 5000), "line 9: a number may be 9,999 at most"),
    "hexadecimal digits": (edited("= 2", "= 0x" + "f" * 5000), "max_cost: so large a number"),
    "infinity": (edited("= 2", "= inf"), "max_cost: so large a number"),
    "not a number": (edited("= 2", "= nan"), "max_cost: so large a number"),
    "cards": (TEXT + '[[cards]]\nname = "A"\nside = "hero"\n' * 4, "cards: this has 6 entries, and the most is 5"),
}


@pytest.mark.parametrize("what", EXCESS)
def test_excess_is_refused_by_name(what):
    content, limit = EXCESS[what]
    (problem,) = problems(content)
    assert limit in problem


def test_a_file_of_exactly_the_limit_is_read():
    assert read(TEXT.encode().ljust(MOST_BYTES, b"#")) == read(TEXT)


def test_brackets_and_dots_in_text_and_comments_do_not_count():
    text = "[{." * 50
    assert read(edited("It’s", text, "# Don't", f"# {text}")).cards[0].wording.startswith(text)


def test_the_list_of_problems_is_bounded():
    found = problems(TEXT + "".join(f"field{number} = 1\n" for number in range(600)))
    assert (len(found), found[-1]) == (101, "There are more problems. Mend these first.")


SOURCES = [(TEXT, SamplePack)] + [
    (export_pack(game, name), game_type(game).pack_type) for game, names in house_sets().items() for name in names
]
VALUES = [
    "",
    "0",
    "-1",
    "99",
    "true",
    '""',
    '"all"',
    '"\\u0000"',
    "[]",
    "[[]]",
    "[1]",
    "{}",
    "[{}]",
    "{ name = 1 }",
    "x",
]


@st.composite
def damaged(draw):
    text, pack_type = draw(st.sampled_from(SOURCES))
    lines = text.split("\n")
    for _ in range(draw(st.integers(1, 4))):
        number = draw(st.integers(0, len(lines) - 1))
        line = lines[number]
        cut = draw(st.integers(0, len(line)))
        lines[number] = draw(
            st.sampled_from(VALUES).map(f"{line.partition('=')[0]}= ".__add__)
            | st.sampled_from(["", line[:cut], line[:cut] + line[cut + 1 :], lines[number - 1]])
            | st.text(max_size=3).map(lambda extra, line=line, cut=cut: line[:cut] + extra + line[cut:])
        )
    return "\n".join(lines).encode(), pack_type


def reads_or_refuses(case):
    content, pack_type = case
    try:
        pack = read_pack(content, pack_type)
    except PackError as error:
        assert error.problems
        assert all(problem.isprintable() and len(problem) < 600 for problem in error.problems)
    else:
        assert pack_type.model_validate_json(pack.model_dump_json(by_alias=True)) == pack


@settings(derandomize=True, deadline=None, max_examples=60)
@given(damaged() | st.tuples(st.binary(), st.just(SamplePack)))
def test_a_damaged_file_gives_a_pack_or_a_refusal(case):
    reads_or_refuses(case)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=1000)
@given(damaged())
def test_many_damaged_files_give_a_pack_or_a_refusal(case):
    reads_or_refuses(case)
