"""The card packs that a server has added. Tables keep their own copies, so changes here never reach them."""

from bot.store import keys
from bot.store.database import Database, Transaction
from bot.store.errors import Unreadable
from bot.store.records import Record
from bot.store.servers import add_server
from rules.game import AnyGame, Refusal
from rules.packs import Pack
from rules.text import Text

PACKS_PER_SERVER = 20


class ServerPack(Record):
    kind = "server pack"

    name: str
    replaces: str
    content: str
    """The validated pack, as JSON."""
    source: str
    """As TOML: the file as its owner wrote it, comments and all, unless that was a workbook."""

    def open(self, game_type: type[AnyGame]) -> Pack:
        try:
            return (game_type.pack_type or Pack).model_validate_json(self.content)
        except ValueError:
            raise Unreadable("a server's pack is corrupt or from a newer version") from None


class PackStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def names(self, guild: int) -> list[tuple[str, str]]:
        """Each pack's game and name."""
        return sorted(_game_and_name(field) for field in await self._fields(guild))

    async def get(self, guild: int, game: str, name: str) -> ServerPack | None:
        field = _matching(await self._fields(guild), game, name)
        stored = field and await self._database.call("HGET", _packs(guild), field)
        return ServerPack.decode(stored) if stored else None

    async def put(self, guild: int, game: str, pack: ServerPack) -> bool:
        """Add a pack. True if it replaced one of the same name, in whatever letter case."""
        while True:
            revision = await self._database.call("HGET", _revision(guild), "revision")
            fields = await self._fields(guild)
            earlier = _matching(fields, game, pack.name)
            if earlier is None and len(fields) >= PACKS_PER_SERVER:
                raise Refusal(
                    "too-many", Text("A server can keep {count} packs. Remove one first.", count=PACKS_PER_SERVER)
                )
            transaction = Transaction()
            transaction.expect(_revision(guild), "revision", revision)
            transaction.write("HINCRBY", _revision(guild), "revision", 1)
            if earlier is not None:
                transaction.write("HDEL", _packs(guild), earlier)
            transaction.write("HSET", _packs(guild), f"{game}:{pack.name}", pack.encode())
            add_server(transaction, guild)
            if await self._database.commit(transaction):
                return earlier is not None

    async def remove(self, guild: int, game: str, name: str) -> bool:
        field = _matching(await self._fields(guild), game, name)
        if field is not None:
            await self._database.call("HDEL", _packs(guild), field)
        return field is not None

    async def remove_all(self, guild: int) -> None:
        await self._database.call("DEL", _packs(guild), _revision(guild))

    async def _fields(self, guild: int) -> list[str]:
        return [field.decode() for field in await self._database.call("HKEYS", _packs(guild))]


def same_name(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def _packs(guild: int) -> str:
    return keys.beside(guild, "server-packs", guild)


def _revision(guild: int) -> str:
    return keys.beside(guild, "server-packs-revision", guild)


def _game_and_name(field: str) -> tuple[str, str]:
    game, _, name = field.partition(":")
    return game, name


def _matching(fields: list[str], game: str, name: str) -> str | None:
    return next((field for field in fields if same_name(field, f"{game}:{name.strip()}")), None)
