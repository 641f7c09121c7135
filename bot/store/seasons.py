"""Ending a season, striking a member from one, and erasing results from them all."""

import secrets
from collections.abc import Collection, Mapping
from typing import NamedTuple

from bot.store import keys, season_book, standing_keys
from bot.store.database import Database, Transaction
from bot.store.season_book import FIRST, Season, SeasonBook
from bot.store.standings import LOWEST_RATING, Ranked, StandingStore, scores_by_user
from bot.store.titles import Title, add_title, remove_title

ERASED_AT_ONCE = 200


class Champions(NamedTuple):
    """All who share the best rating."""

    number: int
    first: list[Ranked]


class SeasonStore:
    """A change is worked out from what was read, and begun again if a result or another change came between."""

    def __init__(self, database: Database, standings: StandingStore) -> None:
        self._database = database
        self._standings = standings
        self._book = SeasonBook(database)

    async def current(self, guild: int) -> int:
        return (await self._book.read(guild)).current

    async def get(self, guild: int, number: int) -> Season:
        return await self._book.season(guild, number)

    async def has_results(self, guild: int, season: int) -> bool:
        return bool(await self._database.call("EXISTS", standing_keys.standings(guild, season)))

    async def champions(self, guild: int, game: str, season: int, most: int) -> Champions:
        """Or those who would be, if the season ended now."""
        ranking = standing_keys.ranking(guild, game, season)
        top = scores_by_user(await self._database.call("ZREVRANGE", ranking, 0, 0, "WITHSCORES"))
        if (best := max(top.values(), default=LOWEST_RATING)) <= LOWEST_RATING:
            return Champions(0, [])
        number = await self._database.call("ZCOUNT", ranking, best, best)
        return Champions(number, await self._standings.best(guild, game, min(most, number), season))

    async def end(self, guild: int, season: int, games: Collection[str], now: float) -> bool:
        """False if it has ended already. Its standings stay where they are, and later results go elsewhere."""
        while (reading := await self._book.read(guild)).current == season:
            transaction = reading.transaction()
            season_book.mark_ended(transaction, guild, season, int(now))
            for game in games:
                for user in _winners(await self._ratings(guild, game, season)):
                    add_title(transaction, guild, user, _title(game, season, int(now)))
            if await self._database.commit(transaction):
                return True
        return False

    async def strike(self, guild: int, season: int, user: int, games: Collection[str], struck: bool) -> Ranked | None:
        """Or put them back. Gives a standing that has their name, or None if they have no result in the season."""
        while True:
            reading = await self._book.read(guild)
            ended = (await self.get(guild, season)).ended
            own = {game: found for game in games if (found := await self._standings.of(guild, game, user, season))}
            if not own:
                return None
            transaction = reading.transaction()
            season_book.mark_struck(transaction, guild, season, user, struck)
            for game, ranked in own.items():
                ranking, score = standing_keys.ranking(guild, game, season), ranked.standing.score
                if struck:
                    transaction.write("ZREM", ranking, user)
                else:
                    transaction.write("ZADD", ranking, score, user)
                if ended is not None and ranked.standing.rating is not None:
                    before = await self._ratings(guild, game, season)
                    after = {
                        other: one for other, one in (before | {user: score}).items() if other != user or not struck
                    }
                    _pass_title(transaction, guild, _title(game, season, ended), _winners(before), _winners(after))
            if await self._database.commit(transaction):
                return next(iter(own.values()))

    async def erase_user(self, user: int) -> None:
        for partition in keys.PARTITIONS:
            for place in await self._database.call("SMEMBERS", standing_keys.user_index(partition, user)):
                game, guild = standing_keys.game_and_id(place)
                while not await self._database.commit(await self._without(guild, game, user)):
                    pass

    async def erase_server(self, guild: int) -> None:
        """What leads to the rest goes last, so that this can be cut short."""
        everyone = [standing_keys.standings(guild, FIRST), standing_keys.lifetimes(guild)]
        players = [
            standing_keys.game_and_id(one) for key in everyone for one in await self._database.call("HKEYS", key)
        ]
        games = {game for game, _ in players} | await self._book.games_with_gaps(guild)
        transaction = Transaction()
        for season in range(FIRST, await self.current(guild) + 1):
            for game in games:
                transaction.write("DEL", standing_keys.ranking(guild, game, season))
            if season != FIRST:
                transaction.write("DEL", standing_keys.standings(guild, season))
        season_book.erase(transaction, guild)
        await self._database.commit(transaction)
        for start in range(0, len(players), ERASED_AT_ONCE):
            transaction = Transaction()
            for game, user in players[start : start + ERASED_AT_ONCE]:
                transaction.write("HDEL", standing_keys.standings(guild, FIRST), standing_keys.field(game, user))
                _unlist(transaction, guild, game, user)
            await self._database.commit(transaction)

    async def _without(self, guild: int, game: str, user: int) -> Transaction:
        reading = await self._book.read(guild)
        transaction = reading.transaction()
        for season in range(FIRST, reading.current + 1):
            ranking = standing_keys.ranking(guild, game, season)
            if season != reading.current and (score := await self._database.call("ZSCORE", ranking, user)) is not None:
                # Final standings stay final: nobody moves up, or becomes a champion, because another is forgotten.
                transaction.write("ZADD", ranking, score, -1 - secrets.randbits(48))
                season_book.note_gap(transaction, guild, game)
            transaction.write("ZREM", ranking, user)
            transaction.write("HDEL", standing_keys.standings(guild, season), standing_keys.field(game, user))
            season_book.mark_struck(transaction, guild, season, user, False)
        _unlist(transaction, guild, game, user)
        return transaction

    async def _ratings(self, guild: int, game: str, season: int) -> dict[int, int]:
        ranking = standing_keys.ranking(guild, game, season)
        return scores_by_user(await self._database.call("ZRANGEBYSCORE", ranking, LOWEST_RATING, "+inf", "WITHSCORES"))


def _winners(ratings: Mapping[int, int]) -> set[int]:
    """A forgotten player's place can be the first, but holds no title."""
    best = max(ratings.values(), default=None)
    return {user for user, rating in ratings.items() if rating == best and user > 0}


def _title(game: str, season: int, ended: int) -> Title:
    return Title(id=f"season:{season}:{game}", kind="season", game=game, won_at=ended, season=season)


def _pass_title(transaction: Transaction, guild: int, title: Title, before: set[int], after: set[int]) -> None:
    for user in before - after:
        remove_title(transaction, guild, user, title.id)
    for user in after - before:
        add_title(transaction, guild, user, title)


def _unlist(transaction: Transaction, guild: int, game: str, user: int) -> None:
    transaction.write("HDEL", standing_keys.lifetimes(guild), standing_keys.field(game, user))
    transaction.write(
        "SREM", standing_keys.user_index(keys.partition_of(guild), user), standing_keys.field(game, guild)
    )
