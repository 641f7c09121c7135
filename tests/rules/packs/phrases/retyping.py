"""A printed text as a person might type it."""

import re

from rules.packs.phrases.words import NUMBER_WORDS

SPELLED = {str(number): word for word, number in NUMBER_WORDS.items()}
FIGURES = {word: figure for figure, word in SPELLED.items()}


def retyped(text, rng):
    """In another case and spacing, with some numbers in their other form, and with all its punctuation or none."""
    pieces = re.split("(“.*?”)", text)
    bare, case = rng.random() < 0.5, rng.choice([str.lower, str.upper, str.title])
    for place in range(0, len(pieces), 2):
        piece = re.sub(r"\w+", lambda word: other_form(word[0]) if rng.random() < 0.5 else word[0], pieces[place])
        piece = re.sub(r"[.,:;+']", "", piece) if bare else re.sub(r"[.,:;+]", r" \g<0>", piece)
        pieces[place] = case(re.sub(" ", lambda _: rng.choice([" ", "  ", "\t"]), piece))
    return "".join(pieces)


def other_form(word):
    return SPELLED.get(word) or FIGURES.get(word, word)
