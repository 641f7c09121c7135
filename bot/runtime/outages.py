"""When players could not be heard, so that nobody pays for it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

from bot.runtime.shards import DM_SHARD, Shards

SILENCE = 4.0
"""Seconds without a heartbeat that count as an outage."""


class Heartbeats(Protocol):
    async def heartbeat(self, now: float, shards: Collection[int]) -> bool: ...

    async def heartbeat_after_gap(self, now: float, silence: float, returned: Mapping[int, bool]) -> float: ...

    async def gaps(
        self, shards: Sequence[int], since: float, now: float, silence: float
    ) -> list[tuple[float, float]]: ...


class Beat(NamedTuple):
    eventful: bool
    """Something happened that may have left deadlines which this process does not know of."""
    set_back_from: float | None = None


class Outages:
    """Each process sends a heartbeat for the shards that it hears. A gap in a shard's heartbeats is an outage."""

    def __init__(self, heartbeats: Heartbeats, shards: Shards) -> None:
        self._heartbeats = heartbeats
        self._shards = shards
        self._last_tick: float | None = None
        self._last_heartbeat: float | None = None
        self.refusal = ""
        """Why Redis last failed, until it next takes a heartbeat."""

    def tick(self, now: float) -> None:
        """Notice when the whole process stood still, as on a laptop that slept, or its clock was set."""
        if self._last_tick is not None and abs(now - self._last_tick) > SILENCE:
            self._shards.lose_all_races()
        self._last_tick = now

    async def heartbeat(self, now: float) -> Beat:
        heard, last = set(self._shards.connected), self._last_heartbeat
        if last is not None and 0 <= now - last <= SILENCE and not heard & self._shards.returning:
            beat = Beat(await self._heartbeats.heartbeat(now, heard))
        else:
            returned = {shard: shard in self._shards.returning for shard in heard}
            latest = await self._heartbeats.heartbeat_after_gap(now, SILENCE, returned)
            self._shards.returning -= heard
            beat = Beat(True, latest if latest > now + SILENCE else None)
        self._last_heartbeat = now
        return beat

    def trouble(self, now: float) -> str:
        if self.refusal or self._last_heartbeat is None or now - self._last_heartbeat >= SILENCE:
            return f"Redis does not take writes ({self.refusal or 'no answer yet'})."
        return "" if self._shards.all_connected else "Discord is not connected."

    async def time_lost(self, guild: int, since: float, now: float) -> float:
        """Seconds since then in which clicks in the server, or in DMs, could not have been served."""
        shards = sorted({self._shards.shard_of(guild), DM_SHARD})
        lost, counted_to = 0.0, since
        for start, end in sorted(await self._heartbeats.gaps(shards, since, now, SILENCE)):
            lost += max(0, end - max(start, counted_to))
            counted_to = max(counted_to, end)
        return lost
