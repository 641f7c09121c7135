"""The languages on offer: English, and one for each gettext catalogue in this folder."""

from functools import cache
from gettext import c2py
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

from rules.language import ENGLISH, Language, Translation

FOLDER = Path(__file__).parent
CODES = (ENGLISH.code, *sorted(path.stem for path in FOLDER.glob("*.po")))

NAME = "name"
"""The context of what a house pack names."""
GLOSSARY = "glossary"
"""The context of the terms that translators keep to. Players never see these entries."""


def nearest(discord_locale: str) -> str:
    """Our code for one of Discord's, such as `es` for `es-419`."""
    return next((code for code in (discord_locale, discord_locale.partition("-")[0]) if code in CODES), ENGLISH.code)


@cache
def language(code: str) -> Language:
    """English for a code that we do not have, such as a stored one whose catalogue has gone."""
    return from_catalogue(code, catalogue(code)) if code in CODES[1:] else ENGLISH


def own_name(code: str) -> str:
    """As its speakers write it, so that they find it in a list."""
    name = str(Locale.parse(code, sep="-").display_name)
    return name[:1].upper() + name[1:]


def catalogue(code: str) -> Catalog:
    with (FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def from_catalogue(code: str, entries: Catalog) -> Language:
    sentences, plurals, names = {}, {}, {}
    for entry in entries:
        if not entry.id or not entry.string or entry.fuzzy or entry.context == GLOSSARY:
            continue
        if not isinstance(entry.id, str):
            if all(entry.string):
                plurals[entry.id[0], entry.id[1]] = tuple(map(Translation.read, entry.string))
        elif entry.context == NAME:
            names[entry.id] = Translation.read(str(entry.string))
        else:
            sentences[entry.id] = Translation.read(str(entry.string))
    return Language(code, entries.locale or ENGLISH.locale, c2py(entries.plural_expr), sentences, plurals, names)
