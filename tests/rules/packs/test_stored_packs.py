"""A stored pack opens as the same pack, in older and newer versions alike."""

import json
from random import Random

import pytest

from bot.tables.games import frozen
from rules.catalog import game_type, house_sets
from tests.rules.lam2.test_properties import random_game
from tests.rules.packs.sample import TEXT, Card, SamplePack, read
from tests.rules.terrors.generated import generated_game
from tests.stored.snapshots import FOLDER


def reopened(pack):
    return type(pack).model_validate_json(frozen(pack)[1])


@pytest.mark.parametrize(("game", "name"), [(game, name) for game, names in house_sets().items() for name in names])
def test_a_house_pack_reopens_the_same(game, name):
    pack = game_type(game).house_pack(name)
    assert reopened(pack) == pack


@pytest.mark.parametrize("generate", [random_game, generated_game])
def test_generated_packs_reopen_the_same(generate):
    for seed in range(20):
        for pack in generate(Random(seed)).packs.values():
            assert reopened(pack) == pack
            assert frozen(reopened(pack)) == frozen(pack)


def test_a_later_field_locks_an_older_version_out_only_of_packs_that_use_it():
    class LaterCard(Card):
        lasts: int = 0

    class LaterPack(SamplePack):
        cards: tuple[LaterCard, ...]

    older = read(TEXT)
    data = json.loads(frozen(older)[1])
    assert data["format"] == 1
    assert frozen(LaterPack.model_validate(data)) == frozen(older)

    data["cards"][0]["lasts"] = 2
    later = LaterPack.model_validate(data)
    assert reopened(later).cards[0].lasts == 2
    with pytest.raises(ValueError, match="lasts"):
        SamplePack.model_validate_json(frozen(later)[1])


def test_packs_stored_with_every_field_open_whole_and_no_default_has_changed():
    """A changed default would change the cards of every stored pack that leaves the field out."""
    records = json.loads((FOLDER / "format-1.json").read_text("utf-8"))
    hashes = []
    for content in (value for key, (_, value) in records.items() if ":pack:" in key):
        pack = game_type(json.loads(content)["game"]).pack_type.model_validate_json(content)
        assert pack.model_dump(mode="json", by_alias=True, exclude_unset=True) == json.loads(content)
        assert reopened(pack) == pack
        hashes.append(frozen(pack)[0][:8])
    assert hashes == ["e2f34555", "abb9bff5", "eb70d6a8", "4b03e186", "34670b41"]
