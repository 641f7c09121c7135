"""Whom the screens that are being made are for. It is set once for an answer or a message, and all words follow it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from bot.store.records import Setup
from bot.tables.table import Table
from cogs import locales
from rules.game import AnyGame
from rules.language import ENGLISH, Language


class Reader(NamedTuple):
    language: Language = ENGLISH
    own_names: frozenset[str] = frozenset()
    """Those of the owner's packs in view."""


_ENGLISH_READER = Reader()
_reader = ContextVar("reader", default=_ENGLISH_READER)


def current() -> Reader:
    return _reader.get()


def code() -> str:
    return _reader.get().language.code


@contextmanager
def reading(language: str = "", own_names: frozenset[str] = frozenset()) -> Iterator[None]:
    """With no `language`, it stays as it is."""
    token = _reader.set(Reader(locales.language(language) if language else current().language, own_names))
    try:
        yield
    finally:
        _reader.reset(token)


def with_cards_of(setup: Setup, game: AnyGame, language: str = "") -> AbstractContextManager[None]:
    # The house cards of a table from an earlier release differ from today's, but are nobody's own.
    return reading(language, game.own_names if setup.pack_names else frozenset())


def at(table: Table, language: str = "") -> AbstractContextManager[None]:
    return with_cards_of(table.record.setup, table.game, language)


def of_message(table: Table, user: int | None) -> AbstractContextManager[None]:
    """A DM to this user, or with None a message in the table's channel."""
    return at(table, table.record.language_of(user))
