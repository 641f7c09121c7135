import pytest

from cogs import locales
from cogs.locales import GLOSSARY
from rules import catalog
from rules.text import CardName, Text, Wording
from tests.languages import catalogues
from tests.languages.catalogues import faults, new_catalogue, stale, untranslated, updated

COMPLETE = ("de", "es", "fr", "pt-BR")


@pytest.mark.parametrize("code", locales.CODES[1:])
def test_a_catalogue_is_current_and_sound(code):
    catalogue = locales.catalogue(code)
    assert not stale(catalogue), "Run python -m tests.languages"
    assert not [(entry.id, fault) for entry, fault in faults(catalogue)]
    if code in COMPLETE:
        assert not [entry.id for entry in untranslated(catalogue)]
        assert "Model-translated" in catalogue.header_comment
        assert sum(entry.context == GLOSSARY for entry in catalogue) > 20


@pytest.mark.parametrize("code", locales.CODES[1:])
def test_house_cards_of_different_names_stay_different(code):
    say = Wording(language=locales.language(code))
    for game in catalog.games_with_packs().values():
        names = {name for house_set in game.house_sets for name in game.house_pack(house_set).names()}
        assert len({say(CardName(name)).casefold() for name in names}) == len(names)


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("{who} drew {card}.", "{who} zog {card:acc}.", None),
        ("{who} drew {card}.", "{who} zog.", "lacks a placeholder"),
        ("{who} drew {card}.", "{who} zog {card} {karte}.", "never filled"),
        ("{who} drew {card}.", "{who} zog {count} {card}.", "never filled"),
        ("{who} drew {card}.", "{who} zog {card} {who.name}.", "never filled"),
        ("{who} drew {card}.", "{who} zog {card.", "braces"),
        ("{who} drew {card}.", "{who} zog <f:eine|ein {card}.", "choice"),
        ("{who} drew {card}.", "**{who} zog {card}.", "markdown"),
        ("{who} shuffled the deck.", "{who} mischte den Haufen.", "glossary"),
        ("{who} shuffled the deck.", "{who} mischte den Nachziehstapel.", None),
        ("No lessons, and no **Hint** button.", "Kein **Hinweis**.", "**Tipp** elsewhere"),
        ("Open a table of Sherlock Express", "x" * 101, "Discord takes 100"),
    ],
)
def test_the_check_finds_each_kind_of_fault(english, translation, fault):
    catalogue = updated(new_catalogue("de"))
    catalogue.add("deck", "stapel", context=GLOSSARY)
    catalogue["Hint"].string, catalogue[english].string = "Tipp", translation
    found = [text for _, text in faults(catalogue)]
    assert any(fault in text for text in found) if fault else not found


def test_an_update_keeps_translations_and_drops_what_the_source_has_lost(tmp_path, monkeypatch):
    monkeypatch.setattr(locales, "FOLDER", tmp_path)
    old = new_catalogue("pl")
    old.add("Hint", "Rada")
    old.add("Join", "Dołącz", flags=["fuzzy"])
    old.add("No such sentence", "Nic")
    assert {("No such sentence", None), ("Back", None)} <= stale(old)
    catalogues.save("pl", updated(old))
    say = Wording(language=locales.from_catalogue("pl", saved := locales.catalogue("pl")))
    assert not stale(saved) and saved.num_plurals > 2
    assert [say(Text(label)) for label in ("Hint", "Join", "Back")] == ["Rada", "Join", "Back"]


@pytest.mark.parametrize(
    ("discord_locale", "code"), [("de", "de"), ("es-419", "es"), ("pt-BR", "pt-BR"), ("en-GB", "en"), ("ja", "en")]
)
def test_discords_locales_find_their_language(discord_locale, code):
    assert locales.nearest(discord_locale) == code
