"""Where results are kept. The first season has the keys that statistics had before there were seasons."""

from bot.store import keys
from bot.store.season_book import FIRST


def standings(guild: int, season: int) -> str:
    return keys.beside(guild, "standings", guild, *_suffix(season))


def ranking(guild: int, game: str, season: int) -> str:
    return keys.beside(guild, "ranking", guild, game, *_suffix(season))


def lifetimes(guild: int) -> str:
    """Only of those who have played since the first season. For the others, that season is their lifetime."""
    return keys.beside(guild, "lifetimes", guild)


def user_index(partition: int, user: int) -> str:
    return keys.in_partition(partition, "user-standings", user)


def field(game: str, snowflake: int) -> str:
    return f"{game}:{snowflake}"


def game_and_id(stored: bytes) -> tuple[str, int]:
    game, _, snowflake = stored.decode().partition(":")
    return game, int(snowflake)


def _suffix(season: int) -> tuple[int, ...]:
    return () if season == FIRST else (season,)
