"""Files as people really save them give the same pack, or a message that names the cause."""

import codecs
import unicodedata

import pytest

from tests.rules.packs.sample import TEXT, edited, problems, read

SAME = {
    "byte order mark": TEXT.encode("utf-8-sig"),
    "Windows line ends": TEXT.replace("\n", "\r\n"),
    "doubled carriage returns": TEXT.replace("\n", "\r\r\n"),
    "old Mac line ends": TEXT.replace("\n", "\r"),
    "UTF-16": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "UTF-16, unmarked": TEXT.encode("utf-16-le"),
    "UTF-16, big-endian and unmarked": TEXT.encode("utf-16-be"),
    "UTF-32": TEXT.encode("utf-32"),
    "Windows-1252": TEXT.encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", TEXT),
    "end-of-file mark": TEXT + "\x1a",
    "zero padding": TEXT + "\0" * 8,
    "code fence": f"```toml\n{TEXT}```\n",
    "no-break spaces": TEXT.replace(" ", "\u00a0"),
    "zero-width space": edited("side", "si\u200bde"),
    "capital keys": edited("game", "GAME", "side", "Side", "{ do", "{ Do", "from", "From"),
    "capital words": edited('"sample"', '"Sample"', '"hero"', '"HERO"', '"steal"', '"Steal"'),
    "one capital heading": edited("[[cards]]", "[[ Cards ]]"),
    "capital True": edited("= true", "= True"),
    "other separators": edited("max_cost", "max-cost", "other-hand", "Other Hand"),
    "stray spaces": edited('"hero"', '" hero "', '"Mummy"', '"  Mummy "', "max_cost", '" max cost "'),
    "full-width letters": edited('"hero"', '"ｈｅｒｏ"'),
    "quoted values": edited("max_cost = 2", 'max_cost = " 2"', "= true", '= " true"'),
    "decimal point": edited("count = 2", "count = 2.0"),
}


@pytest.mark.parametrize("how", SAME)
def test_the_pack_is_the_same(how):
    assert read(SAME[how]) == read(TEXT)


@pytest.mark.parametrize("name", ["É", "Ça", "It’s", "“Hi”", "€5", "×2", "🦇", "Łódź", "吸血鬼"])
def test_one_rare_character_in_a_short_file_is_read_in_every_encoding(name):
    text = f'game = "sample"\nname = "{name}"\nreplaces = "base"\n[[cards]]\nname = "A"\nside = "hero"\n'
    encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
    encodings += ["cp1252"] * (name.encode("cp1252", "ignore").decode("cp1252") == name)
    assert {each: read(text.encode(each)).name for each in encodings} == dict.fromkeys(encodings, name)


def test_text_is_kept_as_written():
    pack = read(edited("Mummy", "Mummy 👨‍👩‍👧"))
    assert (pack.name, pack.cards[1].name) == ("Café cards", "Mummy 👨‍👩‍👧")
    assert pack.cards[0].wording == "It’s TRUE – [Take] one # card…"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        ("# nothing yet\n", "is empty"),
        (b"PK\x03\x04\x14\x00", "damaged"),
        (b"{\\rtf1\\ansi game", "rich text"),
        (b"abc\x00\x00\x01def", "not text"),
        ('{"game": "sample"}', "looks like JSON"),
        (TEXT.encode().replace(b"Mummy", b"Mumm\x81"), "in UTF-8"),
        (TEXT.encode("utf-16")[:-1], "in UTF-8"),
        (edited('"Mummy"', "“Mummy”"), "line 15: curly quotes"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_the_cause_is_named(content, cause):
    (problem,) = problems(content)
    assert cause in problem
