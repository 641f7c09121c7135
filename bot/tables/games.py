"""The games that this process hosts, made ready for a table's options and packs."""

from collections.abc import Mapping, Sequence
from hashlib import sha256

from cachetools import LRUCache
from pydantic_core import to_json

from bot.store.errors import Unreadable
from bot.store.records import TableRecord
from bot.store.tables import TableStore
from bot.store.tournaments import TournamentRecord
from rules.game import AnyGame, Refusal
from rules.packs import Pack
from rules.text import Text

GAMES_CACHED = 64


class Games:
    def __init__(self, store: TableStore) -> None:
        self._store = store
        self.types: dict[str, type[AnyGame]] = {}
        self._ready: LRUCache[tuple[str, ...], AnyGame] = LRUCache(GAMES_CACHED)

    def register(self, game_type: type[AnyGame]) -> None:
        self.types[game_type.name] = game_type

    async def of(self, guild: int, record: TableRecord | TournamentRecord) -> AnyGame:
        """The game with the very cards that the table opened with."""
        key = (record.setup.game, repr(record.setup.options), *record.packs.values())
        if (game := self._ready.get(key)) is None:
            contents = {name: await self._store.pack(guild, content) for name, content in record.packs.items()}
            game = self._ready[key] = self._build(record, contents)
        return game

    async def playable(self, guild: int, record: TableRecord | TournamentRecord) -> AnyGame:
        """For options that have yet to be stored."""
        try:
            return await self.of(guild, record)
        except Unreadable:
            raise Refusal("options", Text("These cards cannot be played that way.")) from None

    def _build(self, record: TableRecord | TournamentRecord, contents: Mapping[str, bytes]) -> AnyGame:
        game_type = self.types.get(record.setup.game)
        if game_type is None:
            raise Unreadable(f"this version does not know the game {record.setup.game}")
        try:
            pack_type = game_type.pack_type or Pack
            packs = {name: pack_type.model_validate_json(content) for name, content in contents.items()}
            return game_type(game_type.options_type.model_validate(record.setup.options), packs)
        except ValueError:
            raise Unreadable("a table's options or cards are corrupt or from a newer version") from None


def frozen(pack: Pack) -> tuple[str, str]:
    """A pack's content hash and content.

    Fields at their defaults are left out, so that a new one locks no older version out. So no default may change.
    """
    fields = pack.model_dump(mode="json", by_alias=True, round_trip=True, exclude_defaults=True)
    content = to_json({"format": pack.format, **fields}).decode()
    return sha256(content.encode()).hexdigest()[:20], content


def all_sets(game_type: type[AnyGame], own_packs: Sequence[Pack]) -> dict[str, Pack]:
    """Every set is kept, since the deck may yet be changed."""
    house = {name: game_type.house_pack(name) for name in game_type.house_sets}
    return house | {pack.replaces: pack for pack in own_packs}


def frozen_sets(packs: Mapping[str, Pack]) -> tuple[dict[str, str], dict[str, str]]:
    """The hash of each set, and the content of each hash."""
    kept = {name: frozen(cards) for name, cards in packs.items()}
    return {name: content_hash for name, (content_hash, _) in kept.items()}, dict(kept.values())
