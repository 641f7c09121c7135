"""What a person brings to a table: their own preferences, and whether the game is new to them."""

from contextlib import suppress

from bot.store.errors import Unreadable
from bot.store.records import Player
from bot.store.store import Store


async def seated(store: Store, guild: int, game: str, person: Player) -> Player:
    assert person.user is not None
    player, chosen = person.model_copy(deep=True), await store.preferences.get(person.user)
    player.by_dm, player.pictures, player.hints = chosen.by_dm, chosen.pictures, chosen.hints
    player.language = chosen.language or person.language
    with suppress(Unreadable):
        lifetime = await store.standings.lifetime(guild, game, person.user)
        player.novice = lifetime is None or not lifetime.games
    return player
