"""What a finished game does to its players' statistics and ratings."""

from collections.abc import Mapping

from openskill.models import PlackettLuce

from bot.store.standings import Standing, StandingStore, StandingsUpdate
from bot.tables.table import Table

_MODEL = PlackettLuce()


async def updated_standings(store: StandingStore, table: Table) -> StandingsUpdate | None:
    record, guild = table.record, table.stored.id.guild
    if not record.places:
        return None
    drawn = len(set(record.places)) == 1
    seated = list(zip(record.players, record.places, strict=True))
    places = {player.user: place for player, place in seated if player.user is not None}
    players = {player.user: player for player in record.players}
    update = await store.update(guild, record.setup.game, list(places))
    standings = update.standings
    for user, standing in (*standings.items(), *update.lifetimes.items()):
        standing.name, standing.username = players[user].name, players[user].username
        _count(standing, won=places[user] == 1 and not drawn)
    if len(standings) > 1:
        _rate(standings, places)
    return update


def _count(standing: Standing, won: bool) -> None:
    standing.games += 1
    standing.wins += won
    standing.streak = standing.streak + 1 if won else 0
    standing.best_streak = max(standing.best_streak, standing.streak)


def _rate(standings: Mapping[int, Standing], places: Mapping[int, int]) -> None:
    """People are rated against each other alone, wherever computers finished among them."""
    teams = [[_MODEL.rating(standing.mu, standing.sigma)] for standing in standings.values()]
    rated = _MODEL.rate(teams, ranks=[places[user] for user in standings])
    for standing, (rating,) in zip(standings.values(), rated, strict=True):
        standing.mu, standing.sigma = rating.mu, rating.sigma
        standing.rated_games += 1
