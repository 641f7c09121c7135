"""What each person and each server has chosen, beyond any one table."""

from bot.store import keys
from bot.store.database import Database, Transaction
from bot.store.records import Data, Record
from bot.store.servers import add_server


class Preferences(Record):
    """One person's, in every server."""

    kind = "preferences"

    by_dm: bool = True
    """Turns come by DM, rather than by a mention in the channel."""
    pictures: bool = True
    hints: bool = True
    invitations: bool = True
    language: str = ""
    """Empty for that of their Discord app."""


class PackChoice(Data):
    """What the options `pack` and `expansion` name."""

    own: list[str] = []  # noqa: RUF012 (pydantic copies it)
    """The server's packs."""
    house: list[str] = []  # noqa: RUF012
    expansion: bool | None = None
    """There is a second set, or there is none. None leaves it to the game."""


class ServerSettings(Record):
    kind = "server settings"

    timers: dict[str, int] = {}  # noqa: RUF012 (pydantic copies it)
    """Seconds for a turn by game, or 0 for no clock. A game that is left out has its own default."""
    threads: bool = False
    """Every table opens in a thread."""
    pictures: bool = True
    language: str = ""
    """That of shared messages. Empty for the Discord language of whoever opens a table."""
    role: int | None = None
    """The role that a lobby may ping."""
    packs: dict[str, PackChoice] = {}  # noqa: RUF012
    """By game: the cards of a table that names none."""


class PreferenceStore:
    """Someone who has chosen nothing has no key."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, user: int) -> Preferences:
        stored = await self._database.call("GET", _preferences(user))
        return Preferences.decode(stored) if stored else Preferences()

    async def put(self, user: int, preferences: Preferences) -> None:
        if preferences == Preferences():
            await self.erase(user)
        else:
            await self._database.call("SET", _preferences(user), preferences.encode())

    async def erase(self, user: int) -> None:
        await self._database.call("DEL", _preferences(user))


class ServerSettingsStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, guild: int) -> ServerSettings:
        stored = await self._database.call("GET", _settings(guild))
        return ServerSettings.decode(stored) if stored else ServerSettings()

    async def put(self, guild: int, settings: ServerSettings) -> None:
        transaction = Transaction()
        transaction.write("SET", _settings(guild), settings.encode())
        add_server(transaction, guild)
        await self._database.commit(transaction)

    async def erase(self, guild: int) -> None:
        await self._database.call("DEL", _settings(guild))


def _preferences(user: int) -> str:
    return keys.beside(user, "preferences", user)


def _settings(guild: int) -> str:
    return keys.beside(guild, "settings", guild)
