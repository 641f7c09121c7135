"""`/parlour stats`: a member's results and titles."""

from collections.abc import Mapping

from bot.store.records import Player
from bot.store.season_book import FIRST
from bot.store.standings import Ranked, Standing
from bot.store.store import Store
from bot.store.titles import Title
from cogs.common.input.answers import Answer
from cogs.common.input.clicks import Action, Click
from cogs.common.screens import long_lists, safe_text, words
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.names import Names
from cogs.common.screens.screen import Screen
from cogs.common.screens.words import say, small
from rules.text import WHO, Command, Plural, Text

ROOM = 460


async def stats(
    store: Store, games: Mapping[str, AnyScreens], guild: int, user: int, whose: Player | None, page: str = ""
) -> Answer:
    """A later page has no member to go by, so it takes their name from their results."""
    season, blocks = await store.seasons.current(guild), []
    for game, screens in games.items():
        if (lifetime := await store.standings.lifetime(guild, game, user)) is not None:
            ranked = await store.standings.of(guild, game, user, season)
            blocks.append("\n".join([f"**{screens.title}**", *_details(ranked, lifetime, season)]))
            whose = whose or Player(user=user, name=lifetime.name, username=lifetime.username)
    if titles := [_title(title, games) for title in await store.titles.of(guild, user)]:
        count = say(Plural("**One title**", "**{count} titles**", len(titles)))
        blocks += [f"{count}\n{titles[0]}", *titles[1:]]
    nothing = Text("No game has counted here yet. {help} opens a table.", help=Command("parlour help"))
    heading = Text("Statistics of {who}", who=Names([whose]).say(WHO[0]) if whose else words.mention(user))
    foot = Text("This server is in season {number}. Only games between people are rated.", number=season)
    pages = long_lists.split(blocks or [say(nothing)], ROOM)
    at = long_lists.page_number(page, pages)
    buttons = long_lists.page_buttons(at, pages, lambda to: control("stats", argument=f"{user}.{to}"))
    return Answer(Screen((say(heading), *pages[at]), (small(say(foot)),), buttons), in_place=bool(page))


def _details(ranked: Ranked | None, lifetime: Standing, season: int) -> list[str]:
    streaks = {"streak": lifetime.streak, "best": lifetime.best_streak}
    if season == FIRST:
        records = [Text("Won {record} · streak {streak} · best {best}", record=_record(lifetime), **streaks)]
    else:
        records = [Text("This season: won {record}", record=_record(ranked.standing))] if ranked else []
        records.append(
            Text("Lifetime: won {record} · streak {streak} · best {best}", record=_record(lifetime), **streaks)
        )
    return [say(_rating(ranked)), *(small(say(record)) for record in records)]


def _rating(ranked: Ranked | None) -> Text:
    if ranked is None:
        return Text("No games this season")
    if ranked.rank is None:
        return Text("Struck from this season")
    if ranked.standing.rating is None:
        return Text("Unrated: play another person")
    return Plural(
        "Rating **{rating}** · rank {rank} · one rated game",
        "Rating **{rating}** · rank {rank} · {count} rated games",
        ranked.standing.rated_games,
        rating=ranked.standing.rating,
        rank=ranked.rank,
    )


def _record(standing: Standing) -> Text:
    share = standing.wins / max(1, standing.games)
    return Text("{wins} of {games} ({share:.0%})", wins=standing.wins, games=standing.games, share=share)


def _title(title: Title, games: Mapping[str, AnyScreens]) -> str:
    if title.kind == "season":
        won = Text("🏆 Champion of season {number}", number=title.season or FIRST)
    elif name := " ".join(title.name.split()):
        won = Text("🏆 Tournament: {name}", name=safe_text.isolate(name))
    else:
        won = Text("🏆 Tournament")
    game = games[title.game].title if title.game in games else title.game
    return f"{say(won)}\n{small(say(Text('{game} · {date}', game=game, date=words.date(title.won_at))))}"


async def _turn_page(click: Click) -> Answer:
    user, _, page = click.control.argument.partition(".")
    return await stats(click.bot.store, click.games, click.interaction.guild_id or 0, int(user), None, page)


ACTIONS: dict[str, Action] = {"stats": _turn_page}
