"""The names of Redis keys. All of a server's keys share a hash tag, so a script stays within one Cluster slot."""

from zlib import crc32

from bot.store.records import TableId

PARTITIONS = range(16)


def partition_of(guild: int) -> int:
    return crc32(b"%d" % guild) % len(PARTITIONS)


def in_partition(partition: int, *parts: object) -> str:
    return f"parlour:{{p{partition}}}:" + ":".join(map(str, parts))


def beside(guild: int, *parts: object) -> str:
    return in_partition(partition_of(guild), *parts)


def whole_bot(*parts: object) -> str:
    return "parlour:{bot}:" + ":".join(map(str, parts))


def deadlines(partition: int) -> str:
    return in_partition(partition, "deadlines")


def user_tables(partition: int, user: int) -> str:
    return in_partition(partition, "user-tables", user)


def user_drafts(partition: int, user: int) -> str:
    return in_partition(partition, "user-drafts", user)


def guild_tables(guild: int) -> str:
    return beside(guild, "guild-tables", guild)


def channel(guild: int, channel: int) -> str:
    return beside(guild, "channel", channel)


def last_table(guild: int, channel: int) -> str:
    return beside(guild, "last-table", channel)


def table(table_id: TableId) -> str:
    return beside(table_id.guild, "table", table_id)


def log(table_id: TableId) -> str:
    return beside(table_id.guild, "log", table_id)


def pack(guild: int, content_hash: str) -> str:
    return beside(guild, "pack", content_hash)


def pack_tables(guild: int, content_hash: str) -> str:
    return beside(guild, "pack-tables", content_hash)


def draft(guild: int, name: str) -> str:
    return beside(guild, "draft", name)
