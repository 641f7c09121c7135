"""The screens of `/parlour stats` and `/parlour leaderboard`."""

from collections.abc import Mapping

import discord

from bot.store.standings import Ranked, StandingStore
from cogs.common.input.answers import Answer
from cogs.common.screens import legacy, safe_text
from cogs.common.screens.game import AnyScreens
from rules.game import Refusal
from rules.text import Text

BOARD_LENGTH = 10
SHORT_BOARD_LENGTH = 3
FOOTER = "In this server. Only games between people are rated."


async def stats(
    store: StandingStore, games: Mapping[str, AnyScreens], interaction: discord.Interaction, whose: discord.abc.User
) -> Answer:
    sections = []
    for game, screens in games.items():
        if (ranked := await store.of(interaction.guild_id or 0, game, whose.id)) is not None:
            sections.append((screens.title, _details(ranked)))
    name = _bold(whose.display_name)
    body = name if sections else f"{name} has not finished a game here yet. `/parlour help` shows how to start one."
    return Answer(legacy.Screen(title="Statistics", body=body, sections=tuple(sections), footer=FOOTER))


async def leaderboard(
    store: StandingStore, games: Mapping[str, AnyScreens], interaction: discord.Interaction, only: str | None
) -> Answer:
    if only is not None and only not in games:
        raise Refusal("no-game", Text("That game is not played here. See /parlour help."))
    guild, reader = interaction.guild_id or 0, interaction.user.id
    sections = []
    for game in [only] if only else games:
        board = await store.best(guild, game, BOARD_LENGTH if only else SHORT_BOARD_LENGTH)
        if all(ranked.user != reader for ranked in board) and (own := await store.of(guild, game, reader)):
            board.append(own)
        lines = [_line(ranked, reader) for ranked in board]
        sections.append((games[game].title, "\n".join(lines) or f"No games yet. Open a table with `/{game} start`."))
    return Answer(legacy.Screen(title="Leaderboard", sections=tuple(sections), footer=FOOTER))


def _details(ranked: Ranked) -> str:
    standing = ranked.standing
    rating = (
        f"Rating **{standing.rating}** · rank {ranked.rank} · {safe_text.count(standing.rated_games, 'rated game')}"
    )
    share = standing.wins / max(1, standing.games)
    lines = [
        rating if standing.rated_games else "Unrated: play another person",
        f"{safe_text.count(standing.games, 'game')} · {safe_text.count(standing.wins, 'win')} ({share:.0%})",
        f"Winning streak {standing.streak} · best {standing.best_streak}",
    ]
    return "\n".join(lines)


def _line(ranked: Ranked, reader: int) -> str:
    standing = ranked.standing
    facts = [
        _bold(standing.name) + " (you)" * (ranked.user == reader),
        "unrated" if standing.rating is None else f"**{standing.rating}**",
        f"won {standing.wins} of {standing.games}",
    ]
    if standing.streak > 1:
        facts.append(f"{standing.streak} in a row")
    # Escaped, or Discord would make a list of the lines and number them itself, ties and gaps alike.
    return f"{ranked.rank}\\. {' · '.join(facts)}"


def _bold(name: str) -> str:
    return f"**{safe_text.escape(safe_text.clean_name(name))}**"
