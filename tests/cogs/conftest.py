import pytest

from cogs.common.art import cache, lettering


@pytest.fixture(autouse=True)
def never_a_logged_error(no_logged_errors):
    """For every test in this folder."""


@pytest.fixture
def lettered(monkeypatch):
    """Each size and line of lettering that is drawn."""
    found, fit = [], lettering.fit

    def watched(*arguments):
        size, lines = fit(*arguments)
        found.extend((size, line.text) for line in lines)
        return size, lines

    monkeypatch.setattr(lettering, "fit", watched)
    cache.part.images.clear()
    cache.passing.images.clear()
    return found
