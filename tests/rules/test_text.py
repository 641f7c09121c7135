import ast
import json
import pickle
from pathlib import Path
from string import Formatter

import pytest
from babel import Locale
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from rules.language import Language
from rules.text import PLAIN, WHO, CardName, Duration, Listing, Plural, Text, Verbatim, Wording, from_stored, to_stored

ROOT = Path(__file__).parents[2]
MARKDOWN = Wording(("**Ada**", "**Bram**"), escape=lambda string: string.replace("*", r"\*"))
STORED = TypeAdapter(Text)


def test_a_text_is_worded_for_its_reader():
    text = Text("{who} stole {card} from {other}.", who=WHO[1], card=CardName("Igor"), other=WHO[0])
    assert MARKDOWN(text) == "**Bram** stole Igor from **Ada**."
    assert str(text) == "Player 2 stole Igor from Player 1."


def test_a_seat_without_a_name_is_numbered():
    assert MARKDOWN(WHO[2]) == "Player 3"


def test_numbers_keep_their_format():
    assert str(Text("{gain:+}, {loss:+}, {pace:g}", gain=2, loss=-1, pace=4.0)) == "+2, -1, 4"


def test_an_argument_may_have_any_name():
    text = Text("{self} {template} {count}", self=1, template=2, count=3)
    assert str(text) == "1 2 3" and from_stored(to_stored(text)) == text


@pytest.mark.parametrize(
    ("count", "words"), [(1, "1 point"), (-1, "-1 point"), (0, "0 points"), (2, "2 points"), (-2, "-2 points")]
)
def test_a_plural_follows_its_count(count, words):
    assert str(Plural("{count} point", "{count} points", count)) == words


@pytest.mark.parametrize(
    ("items", "joint", "words"),
    [
        ("", "and", ""),
        ("a", "and", "a"),
        ("ab", "and", "a and b"),
        ("abc", "and", "a, b and c"),
        ("abc", "or", "a, b or c"),
        ("abc", "commas", "a, b, c"),
        ("abc", "semicolons", "a; b; c"),
        ("abc", "sentences", "a b c"),
    ],
)
def test_a_listing_is_joined(items, joint, words):
    assert PLAIN(Listing(items, joint)) == words


def test_a_listing_made_from_a_generator_can_be_worded_twice():
    seats = Listing(WHO[seat] for seat in range(2))
    assert MARKDOWN(seats) == MARKDOWN(seats) == "**Ada** and **Bram**"


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        *((0, "0 seconds"), (1, "1 second"), (90, "90 seconds"), (60, "1 minute"), (5400, "90 minutes")),
        *((7200, "2 hours"), (86_400, "1 day"), (7 * 86_400, "7 days")),
    ],
)
def test_a_duration_takes_the_largest_unit_that_is_exact(seconds, words):
    assert PLAIN(Duration(seconds)) == words


def test_lists_and_durations_follow_the_locale():
    assert (
        Wording(language=Language("de", Locale("de")))(Listing([Duration(60), Duration(7200)]))
        == "1 Minute und 2 Stunden"
    )


@pytest.mark.parametrize(
    "argument", ["*x*", CardName("*x*"), Listing(["*x*"]), Text("{inner}", inner="*x*"), Verbatim("*x*")], ids=repr
)
def test_an_argument_is_escaped_once_and_a_template_never(argument):
    assert MARKDOWN(Text("*{it}*", it=argument)) == r"*\*x\**"


@pytest.mark.parametrize("string", ["{who}", "{0}", "{", "}", "%s", "\ue000"])
def test_an_argument_is_never_read_as_a_template_or_a_seat(string):
    text = Text("{who}: {things}", who=WHO[0], things=Listing([string, CardName(string), string]))
    assert Wording([string])(text) == f"{string}: {string}, {string} and {string}"


def test_a_format_1_sentence_stays_a_literal_with_its_braces_and_seats():
    sentence = "\ue001 took {card} and *{* from \ue000\ue00f."
    text = from_stored(sentence)
    assert MARKDOWN(text) == r"**Bram** took {card} and \*{\* from **Ada**Player 16."
    assert to_stored(text) == sentence


def test_texts_are_equal_by_kind_template_and_arguments():
    assert len({Text("{a}{b}", a=1, b=2), Text("{a}{b}", b=2, a=1)}) == 1
    different = [
        *(Text("x"), Verbatim("x"), Text("x", count=1), Text("x", count=2), Text("x", count=WHO[1])),
        *(Plural("x", "x", 1), Plural("y", "x", 1), "x"),
    ]
    assert [different.count(text) for text in different] == [1] * len(different)


def test_the_stored_form_is_stable():
    things = Listing([CardName("Igor"), Duration(60), Text("a cat"), Verbatim("old"), "word", 2], "or")
    text = Plural("{who}: one of {things}", "{who}: {count} of {things}", 2, who=WHO[1], things=things)
    assert json.loads(STORED.dump_json(text)) == [
        "{who}: one of {things}",
        "{who}: {count} of {things}",
        {
            "count": 2,
            "who": {"seat": 1},
            "things": {"or": [{"card": "Igor"}, {"seconds": 60}, ["a cat"], {"verbatim": "old"}, "word", 2]},
        },
    ]


def texts_of(arguments):
    return st.one_of(
        st.just(Text("Nothing.")),
        st.builds(Verbatim, st.text("ab{}*\ue000\ue001", max_size=6)),
        st.builds(lambda card, seat: Text("{card} {seat}", card=card, seat=seat), arguments, arguments),
        st.builds(lambda count, it: Plural("{it}", "{count} {it}", count, it=it), st.integers(-2, 2), arguments),
    )


ARGUMENTS = st.recursive(
    st.one_of(
        st.text(max_size=6),
        st.integers(),
        st.floats(allow_nan=False, allow_infinity=False),
        st.sampled_from(WHO),
        st.builds(CardName, st.text(max_size=6)),
        st.builds(Duration, st.integers(0, 10**6)),
    ),
    lambda inner: (
        texts_of(inner)
        | st.builds(
            Listing, st.lists(inner, max_size=3), st.sampled_from(["and", "or", "commas", "semicolons", "sentences"])
        )
    ),
    max_leaves=6,
)


@settings(derandomize=True, database=None, deadline=None)
@given(texts_of(ARGUMENTS))
def test_a_text_survives_storing_and_a_trip_to_another_process(text):
    for again in (STORED.validate_json(STORED.dump_json(text)), pickle.loads(pickle.dumps(text))):
        assert again == text and hash(again) == hash(text) and MARKDOWN(again) == MARKDOWN(text)


@pytest.mark.parametrize(
    "stored",
    [
        *(None, 1, {}, {"seat": 1}, [], [1], [["x"]], ["x", 1], ["x", "y"], ["x", {}, {}]),
        *(["x", "y", {}], ["x", "y", {"count": "1"}], ["x", "y", {"count": 1}, "more"]),
        *(
            ["{it}", {"it": argument}]
            for argument in (
                *(None, [], {}, {"novelty": 1}, {"seat": "1"}, {"seat": -1}, {"seat": 1, "card": "x"}, {"card": 1}),
                *({"seconds": "1"}, {"verbatim": 1}, {"and": "ab"}, {"and": [None]}),
            )
        ),
    ],
    ids=json.dumps,
)
def test_a_corrupt_stored_text_is_refused(stored):
    with pytest.raises(ValueError):
        from_stored(stored)


FOR_TRANSLATORS = {"count", "number"}
"""Another language may need these where English does not."""


def faults_of(call):
    """What would keep a `Text(` or `Plural(` call from being extracted for translation, or from being worded."""
    plural = called(call) == "Plural"
    templates = call.args[: 1 + plural]
    if len(call.args) != (3 if plural else 1):
        return ["wrong number of positional arguments"]
    if not all(isinstance(node, ast.Constant) and isinstance(node.value, str) for node in templates):
        return ["the template is not a string literal"]
    names = {keyword.arg for keyword in call.keywords}
    if None in names:
        return []  # Its arguments are known only when it runs, and the games' own tests word every text.
    # A plural's count may go unsaid, as in "Draw a card."
    optional, faults = {"count"} if plural else set(), []
    for node in templates:
        placeholders = {name for _, name, _, _ in Formatter().parse(node.value) if name is not None}
        faults += [f"no argument for {{{name}}}" for name in sorted(placeholders - names - optional)]
        faults += [f"no placeholder for {name}" for name in sorted(names - placeholders - FOR_TRANSLATORS)]
    return faults


def called(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def text_calls(source):
    """Rich has a `Text` too, which is no sentence of ours."""
    nodes = list(ast.walk(ast.parse(source)))
    names = {"Text", "Plural"}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module == "rich.text":
            names -= {alias.asname or alias.name for alias in node.names}
    return [node for node in nodes if isinstance(node, ast.Call) and called(node) in names]


@pytest.mark.parametrize("package", ["rules", "bot", "cogs"])
def test_every_template_in_the_source_is_a_literal_that_matches_its_arguments(package):
    # rules/text.py itself rebuilds texts from their stored templates.
    paths = sorted(set((ROOT / package).rglob("*.py")) - {ROOT / "rules" / "text.py"})
    faults = [
        f"{path.relative_to(ROOT)}:{call.lineno}: {fault}"
        for path in paths
        for call in text_calls(path.read_text("utf-8"))
        for fault in faults_of(call)
    ]
    assert paths and not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("source", "sound"),
    [
        ('Text("{a:+} {{b}}" " {c}", a=1, c=2)', True),
        ('Plural("{who} draws a card.", "{who} draws {count} cards.", n, who=x)', True),
        ('Text(f"{a}")', False),
        ("text.Text(template)", False),
        ('Text("a" + b)', False),
        ('Text("a" if b else "c")', False),
        ('Text("{a}")', False),
        ('Text("{}")', False),
        ('Text("{a.b}", a=1)', False),
        ('Text("a", b=1)', False),
        ("Text(template, **arguments)", False),
        ('Plural("a", many, n)', False),
        ('Plural("a", "{count}", count=n)', False),
        ('Plural("{a}", "{count}", n)', False),
    ],
)
def test_the_check_of_the_source_tells_sound_calls_from_faulty_ones(source, sound):
    (call,) = text_calls(source)
    assert (not faults_of(call)) == sound
