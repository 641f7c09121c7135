"""Which servers this process hears, and which races it has heard all of."""

from collections.abc import Hashable, Iterable

DM_SHARD = 0


class Shards:
    def __init__(self, count: int, own: Iterable[int]) -> None:
        self._count = count
        self._own = frozenset(own)
        self.connected: set[int] = set()
        self.returning: set[int] = set(self._own)
        """Those that have been away since their last heartbeat."""
        self._races: dict[int, tuple[int, Hashable]] = {}

    def shard_of(self, guild: int) -> int:
        return (guild >> 22) % self._count

    def owns(self, guild: int) -> bool:
        return self.shard_of(guild) in self._own

    def hears(self, guild: int) -> bool:
        return self.shard_of(guild) in self.connected

    @property
    def all_connected(self) -> bool:
        return self.connected == self._own

    def connect(self, shard: int) -> None:
        self._lose(shard)
        self.connected.add(shard)

    def disconnect(self, shard: int) -> None:
        self._lose(shard)
        self.connected.discard(shard)

    def follow_race(self, guild: int, channel: int, race: Hashable) -> None:
        """From now on, this process has heard every reaction in the race."""
        self._races[channel] = guild, race

    def follows_race(self, guild: int, channel: int, race: Hashable) -> bool:
        return self._races.get(channel) == (guild, race)

    def lose_race(self, channel: int) -> None:
        self._races.pop(channel, None)

    def lose_all_races(self) -> None:
        self._races.clear()

    def _lose(self, shard: int) -> None:
        self.returning.add(shard)
        self._races = {channel: race for channel, race in self._races.items() if self.shard_of(race[0]) != shard}
