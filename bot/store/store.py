"""The way in to everything that is stored."""

from typing import Self

from bot.store.connection import connect, reporting_unusable
from bot.store.database import Database, Writes
from bot.store.deadlines import DeadlineStore
from bot.store.dm_channels import DmChannelStore
from bot.store.drafts import DraftStore
from bot.store.packs import PackStore
from bot.store.pings import PingStore
from bot.store.preferences import PreferenceStore, ServerSettingsStore
from bot.store.processes import ProcessStore
from bot.store.seasons import SeasonStore
from bot.store.servers import ServerStore
from bot.store.standings import StandingStore
from bot.store.tables import TableStore
from bot.store.titles import TitleStore
from bot.store.tournaments import TournamentStore

__all__ = ["Store", "Writes"]


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.tables = TableStore(database)
        self.tournaments = TournamentStore(database)
        self.deadlines = DeadlineStore(database)
        self.dm_channels = DmChannelStore(database)
        self.drafts = DraftStore(database)
        self.packs = PackStore(database)
        self.standings = StandingStore(database)
        self.seasons = SeasonStore(database, self.standings)
        self.titles = TitleStore(database)
        self.servers = ServerStore(database)
        self.pings = PingStore(database)
        self.preferences = PreferenceStore(database)
        self.server_settings = ServerSettingsStore(database)
        self.processes = ProcessStore(database)

    @classmethod
    async def open(cls, url: str | None) -> Self:
        """With no `url`, a store in memory. Raises `Unusable`."""
        with reporting_unusable():
            return cls(Database(await connect(url)))

    async def close(self) -> None:
        await self.database.redis.aclose()
