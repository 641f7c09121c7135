"""The Redis settings under which an accepted move is never lost, and how a server falls short of them."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from redis.asyncio.cluster import RedisCluster
from redis.exceptions import RedisError, ResponseError

from bot.store.connection import Connection

DURABLE_SETTINGS = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}

_RISKS = {
    "appendonly": "a restart of Redis loses recent moves, or every game",
    "appendfsync": "a power cut can lose the last moves",
    "maxmemory-policy": "Redis deletes live games when its memory is full",
}


@dataclass(frozen=True, slots=True)
class Shortfall:
    setting: str
    actual: str | None
    """None when the server will not say, as some hosted ones do not."""

    @property
    def loses_games(self) -> bool:
        return self.actual is not None and self.setting != "appendfsync"

    def __str__(self) -> str:
        wanted = f"`{self.setting} {DURABLE_SETTINGS[self.setting]}`"
        if self.actual is None:
            return f"Redis does not show its {self.setting} setting.\nAsk your provider for {wanted}."
        return (
            f"Redis has `{self.setting} {self.actual}`, so {_RISKS[self.setting]}.\n"
            f"Run CONFIG SET with {wanted} on each server, then put the same line in its redis.conf.\n"
            "On a hosted Redis, look for persistence and eviction in the provider's console; some plans offer neither."
        )


async def shortfalls(connection: Connection) -> list[Shortfall]:
    """What is amiss on the server, or on any node of a Cluster."""
    servers = [await _settings_of(connection, route) for route in _routes(connection)]
    found = (
        Shortfall(setting, server.get(setting))
        for setting, wanted in DURABLE_SETTINGS.items()
        for server in servers
        if server.get(setting) != wanted
    )
    return list(dict.fromkeys(found))


async def rewrite_loaded_files(connection: Connection) -> None:
    """Have each server write its append-only file afresh, once after it starts, if it allows that.

    Redis cuts a torn write off that file but leaves its transaction open, so half of it would count at the next start.
    """
    for route in _routes(connection):
        with suppress(RedisError, KeyError):
            info = await connection.info("persistence", **route)
            if info["aof_enabled"] and not info["aof_rewrites"]:
                cuts = await connection.config_get("aof-load-truncated", **route)
                if cuts["aof-load-truncated"] == "yes":
                    await connection.bgrewriteaof(**route)


def _routes(connection: Connection) -> list[dict[str, Any]]:
    if isinstance(connection, RedisCluster):
        return [{"target_nodes": node} for node in connection.get_nodes()]
    return [{}]


async def _settings_of(connection: Connection, route: dict[str, Any]) -> dict[str, str]:
    settings: dict[Any, Any] = {}
    with suppress(ResponseError, KeyError):  # Hosted servers often refuse CONFIG, and INFO tells part of it.
        info = await connection.info(**route)
        settings["appendonly"] = "yes" if info["aof_enabled"] else "no"
        settings["maxmemory-policy"] = info["maxmemory_policy"]
    with suppress(ResponseError):
        for setting in DURABLE_SETTINGS:
            settings |= await connection.config_get(setting, **route)
    return settings
