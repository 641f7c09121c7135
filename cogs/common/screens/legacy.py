"""Screens that are still written as embeds, flattened into plain messages."""

from cogs.common.screens import screen
from cogs.common.screens.screen import Picture, Row


def Screen(
    title: str = "",
    body: str = "",
    sections: tuple[tuple[str, str], ...] = (),
    footer: str = "",
    rows: tuple[Row, ...] = (),
    picture: Picture | None = None,
    content: str = "",
    pings: tuple[int, ...] = (),
    reactions: tuple[str, ...] = (),
) -> screen.Screen:
    parts = [f"**{heading}**\n{text}" for heading, text in sections if text]
    lines = (content, title and f"**{title}**", body, *parts)
    return screen.Screen(lines, (footer,), rows, picture, pings, reactions)
