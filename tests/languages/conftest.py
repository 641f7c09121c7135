import pytest

from cogs.common.art import cache, lettering


@pytest.fixture
def lettered(monkeypatch):
    """Each text that is drawn in a picture, with the lines that it became."""
    found, fit = {}, lettering.fit

    def noting(text, *box):
        size, lines = fit(text, *box)
        found.setdefault(text, set()).add(tuple(line.text for line in lines))
        return size, lines

    for kept in (cache.part, cache.passing):
        kept.images.clear()
    monkeypatch.setattr(lettering, "fit", noting)
    return found
