"""Bringing a catalogue up to date, and finding its faults."""

import re
from string import Formatter

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from cogs import locales
from cogs.locales import GLOSSARY
from rules.language import Translation
from tests.languages.extraction import DESCRIPTION, NUMBERS, originals

HEADER = """\
# Midnight Parlour in {language}.
# Model-translated, and not checked by native speakers. docs/programmers/languages.md explains this file."""
FREE_WORDING = "no-glossary"
"""The flag of an entry in which a term has another sense, or is better left unsaid."""

_PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_BOLD = re.compile(r"\*\*([^*{}]+)\*\*")
_KEPT = re.compile(r"`[^`]+`|\*\*|\n|^(?:#{1,3}|-#) |\]\(|\u00a0(?=$)", re.MULTILINE)


def new_catalogue(code):
    locale = Locale.parse(code, sep="-")
    return Catalog(locale, header_comment=HEADER.format(language=locale.english_name), fuzzy=False, charset="utf-8")


def updated(old):
    """With every entry that the source has now, in its order, and no other."""
    new = Catalog(old.locale, header_comment=old.header_comment, fuzzy=False, charset="utf-8")
    new.mime_headers = [("Plural-Forms", old.plural_forms)]
    known = {(entry.id, entry.context == locales.NAME): entry for entry in old if entry.context != GLOSSARY}
    for term in old:
        if term.context == GLOSSARY:
            new[term.id] = term
    for original in originals():
        entry = known.get((original.id, original.is_name))
        empty = ("",) * new.num_plurals if len(original.english) > 1 else ""
        added = new.add(
            original.id,
            entry.string if entry else empty,
            [(file, None) for file in original.files[:1]],
            auto_comments=original.notes,
            user_comments=entry.user_comments if entry else (),
            context=original.context,
        )
        # Babel guesses at formats, and gettext's own checks would refuse our grammar.
        added.flags = entry.flags & {"fuzzy", FREE_WORDING} if entry else set()
    return new


def save(code, catalogue):
    """With only the headers that say something, so that saving again changes nothing."""
    headers = [
        f"Language: {catalogue.locale}",
        f"Plural-Forms: {catalogue.plural_forms}",
        "Content-Type: text/plain; charset=utf-8",
    ]
    with (locales.FOLDER / f"{code}.po").open("wb") as file:
        quoted = "".join(f'"{header}\\n"\n' for header in headers)
        file.write(f'{catalogue.header_comment}\nmsgid ""\nmsgstr ""\n{quoted}\n'.encode())
        write_po(file, catalogue, width=None, omit_header=True, ignore_obsolete=True)


def forms(entry):
    return (entry.string,) if isinstance(entry.string, str) else tuple(entry.string)


def stale(catalogue):
    """The entries that the source has lost, and those that the catalogue lacks."""
    have = {(entry.id, entry.context) for entry in catalogue if entry.id and entry.context != GLOSSARY}
    return have ^ {(original.id, original.context) for original in originals()}


def untranslated(catalogue):
    return [entry for entry in catalogue if entry.id and (entry.fuzzy or not all(forms(entry)))]


def faults(catalogue):
    """Each as the entry and what is wrong with it."""
    terms = {entry.id: entry.string for entry in catalogue if entry.context == GLOSSARY}
    for original in originals():
        entry = catalogue.get(original.id, original.context)
        if entry is None or not all(forms(entry)):
            continue
        found = [fault for at, form in enumerate(forms(entry), 1) for fault in _in_form(original, form, at, entry)]
        if not original.is_name and FREE_WORDING not in entry.flags:
            found += [*_terms_changed(original, entry, terms), *_labels_changed(original, entry, catalogue)]
        yield from ((entry, fault) for fault in dict.fromkeys(found))


def _in_form(original, form, at, entry):
    last = at == len(forms(entry))
    english = original.english[-1 if last else 0]
    translation = Translation.read(form)
    try:
        list(Formatter().parse(form))
        unresolved = "".join(piece.words for piece in translation.pieces(frozenset()))
    except ValueError as error:
        yield f"its braces are wrong: {error}"
        return
    if any(unresolved.count(sign) != english.count(sign) for sign in "<>|"):
        yield "a mark or a choice is written wrongly"
    wanted, used = dict(_PLACEHOLDER.findall(english)), _PLACEHOLDER.findall(form)
    names = {name for name, _ in used}
    if len(used) != form.count("{") - english.count("{{") * 2 or names - set(wanted) - original.numbers:
        yield "it has a placeholder that is never filled"
    if set(wanted) - names - NUMBERS or (last and NUMBERS & set(wanted) and not NUMBERS & names):
        yield "it lacks a placeholder"
    for name, request in used:
        if (wanted.get(name) or name == "count") and request != wanted.get(name, ""):
            yield f"the format of {{{name}}} has changed"
    if sorted(_KEPT.findall(english)) != sorted(_KEPT.findall(translation.pattern)):
        yield "its markdown, `code` or line breaks differ"
    if DESCRIPTION in original.notes and len(form) > 100:
        yield f"it has {len(form)} characters, and Discord takes 100"


def _terms_changed(original, entry, terms):
    """A term's entry holds the stems of its translation, parted by "|". A capital in a term must be there."""
    english = re.sub(r"\{[^}]*\}|`[^`]*`", " ", original.english[-1])
    for term, stems in terms.items():
        said = re.search(rf"\b{re.escape(term)}(s|ed)?\b", english, re.IGNORECASE if term.islower() else 0)
        if said and not any(stem.casefold() in forms(entry)[-1].casefold() for stem in stems.split("|")):
            yield f"the glossary's word for “{term}” is “{stems}”"


def _labels_changed(original, entry, catalogue):
    """A sentence that names a button, in bold, must call it what the button says."""
    for label in _BOLD.findall(original.english[-1]):
        own = catalogue.get(label)
        if own and own.string and isinstance(own.string, str):
            words = "".join(piece.words for piece in Translation.read(own.string).pieces(frozenset()))
            if f"**{words}**" not in forms(entry)[-1]:
                yield f"**{label}** is **{words}** elsewhere"
