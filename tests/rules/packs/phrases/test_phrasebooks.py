"""What holds for the phrases of every game."""

from contextlib import suppress
from random import Random

import pytest

from rules.catalog import games_with_packs
from rules.packs.phrases.phrasebook import PhraseError, PhraseReader
from rules.packs.phrases.words import words_of

BOOKS = {name: game.pack_type.phrasebook() for name, game in games_with_packs().items()}
NAMES = ["Cultist", "Dracula", "Mummy", "undead"]


def examples(book):
    for example in (example for topic in book.examples.values() for example in topic):
        yield example.text, [column for column in book.columns if example.column in ("", column.fields[0])]


def printed_back(reader, columns, text):
    for column in columns:
        with suppress(PhraseError):
            yield str(reader.read(column, text).text)


@pytest.mark.parametrize("game", BOOKS)
def test_every_example_is_read_and_printed_as_it_stands(game):
    reader = PhraseReader(BOOKS[game], NAMES)
    for text, columns in examples(BOOKS[game]):
        assert text in printed_back(reader, columns, text)


@pytest.mark.parametrize("game", BOOKS)
def test_a_strange_word_is_noticed_wherever_it_stands(game):
    rng, reader = Random(1), PhraseReader(BOOKS[game], NAMES)
    for text, columns in examples(BOOKS[game]):
        words = text.split()
        words.insert(rng.randint(0, len(words)), rng.choice(["not", "never", "×2", "zzz", "50%"]))
        with pytest.raises(PhraseError, match=r"Did you mean|nearest phrase"):
            reader.read(columns[0], " ".join(words))


@pytest.mark.parametrize("game", BOOKS)
def test_phrases_cut_and_joined_at_random_are_read_or_refused(game):
    rng, book, outcomes = Random(1), BOOKS[game], set()
    texts = [text.replace(",", ":").split(":") for text, _ in examples(book)]
    for _ in range(150):
        parts = [rng.choice(rng.choice(texts)) for _ in range(rng.randint(1, 3))]
        text = rng.choice([" ", ", ", ": ", " or ", " then "]).join(part.rstrip(".") for part in parts)
        reader, column = PhraseReader(book, NAMES), rng.choice(book.columns)
        printed = list(printed_back(reader, [column], text))
        outcomes.add(bool(printed))
        for each in printed:
            assert str(reader.read(column, each).text) == each
    assert outcomes == {True, False}


@pytest.mark.parametrize(("text", "values"), [
    ("twenty-five, twenty five", [25, 25]),
    ("twenty. five", [20, 5]),
    ("20 five", [20, 5]),
    ("a hundred; two hundred; one hundred and twenty-one", [100, 200, 121]),
    ("one two", [1, 2]),
    ("＋３", [3]),
])  # fmt: skip
def test_numbers_may_be_words(text, values):
    assert [word.value for word in words_of(text)] == values
