"""From a screen to the arguments of a discord.py call, within Discord's limits."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

import discord

from cogs.common.screens.safe_text import clip
from cogs.common.screens.screen import Button, Menu, Screen

COLOUR = 0x8C2F39
CONTENT_LIMIT, TITLE_LIMIT, BODY_LIMIT, FIELD_LIMIT, FOOTER_LIMIT = 2000, 256, 4096, 1024, 2048
EMBED_LIMIT, FIELDS_LIMIT = 6000, 25
LABEL_LIMIT, CHOICE_LIMIT, PLACEHOLDER_LIMIT, ALT_LIMIT = 80, 100, 150, 1024
BLANK = "\u200b"
SHORTEST_SECTION = 20

log = logging.getLogger(__name__)
_drawing_thread = ThreadPoolExecutor(1, "pictures")
"""One thread: more would only fight over the interpreter's lock, which Pillow drops at every step."""


async def for_sending(screen: Screen) -> dict[str, Any]:
    arguments, files = await _render(screen, "")
    return arguments | ({"files": files} if files else {})


async def for_editing(screen: Screen, shown_picture: str | None) -> dict[str, Any]:
    """`shown_picture` names the picture that the message has: empty for none, and None if that is unknown."""
    arguments, files = await _render(screen, shown_picture)
    return arguments | ({"attachments": files} if screen.picture_name != shown_picture else {})


async def _render(screen: Screen, shown_picture: str | None) -> tuple[dict[str, Any], list[discord.File]]:
    name, files = screen.picture_name, []
    if screen.picture is not None and name != shown_picture:
        try:
            drawing = await asyncio.get_running_loop().run_in_executor(
                _drawing_thread, screen.picture.draw, screen.picture.subject
            )
            files.append(discord.File(BytesIO(drawing), name, description=clip(screen.picture.alt, ALT_LIMIT)))
        except Exception:
            log.exception("A picture could not be drawn, so its screen goes without it")
            name = ""
    embed = _embed(screen, name)
    arguments: dict[str, Any] = {
        "content": clip(screen.content, CONTENT_LIMIT) or None,
        "embeds": [embed] if len(embed) or name else [],
        "view": _view(screen),
    }
    if screen.pings:
        pinged = [discord.Object(user) for user in screen.pings]
        arguments["allowed_mentions"] = discord.AllowedMentions(users=pinged, everyone=False, roles=False)
    return arguments, files


def picture_shown(message: discord.Message, screen: Screen) -> str | None:
    """What to tell `for_editing` about a message that came with a click."""
    name = screen.picture_name
    addresses = [embed.image.url for embed in message.embeds if embed.image.url]
    if name and any(name in address for address in addresses):
        return name
    return None if addresses or message.attachments else ""


def shows(message: discord.Message, arguments: dict[str, Any]) -> bool:
    """Whether a message has the text that was sent. A repeated nonce returns the earlier message instead."""

    def wording(content: str | None, embeds: list[discord.Embed]) -> str:
        parts = [content, *(part for embed in embeds for part in (embed.title, embed.description))]
        parts += [field.value for embed in embeds for field in embed.fields]
        return "".join("".join(filter(None, parts)).split())

    return wording(message.content, message.embeds) == wording(arguments["content"], arguments["embeds"])


def _embed(screen: Screen, picture: str) -> discord.Embed:
    embed = discord.Embed(
        title=clip(screen.title, TITLE_LIMIT) or None, description=clip(screen.body, BODY_LIMIT) or None, colour=COLOUR
    )
    if screen.footer:
        embed.set_footer(text=clip(screen.footer, min(FOOTER_LIMIT, EMBED_LIMIT - len(embed))))
    if picture:
        embed.set_image(url=f"attachment://{picture}")
    sections = [(clip(heading, TITLE_LIMIT), body) for heading, body in screen.sections if body]
    # Each extra field of a long section costs a character for its blank heading.
    room = EMBED_LIMIT - len(embed) - sum(len(heading) for heading, _ in sections) - FIELDS_LIMIT
    longest = _fair_share([len(body) for _, body in sections], room)
    fields = [
        (heading if position == 0 else BLANK, part)
        for heading, body in (sections if longest >= SHORTEST_SECTION else ())
        for position, part in enumerate(_split(clip(body, longest)))
    ]
    for heading, part in fields[:FIELDS_LIMIT]:
        embed.add_field(name=heading, value=part, inline=False)
    return embed


def _fair_share(lengths: list[int], room: int) -> int:
    """The length to which the longest sections must be cut for all to fit."""
    for position, length in enumerate(sorted(lengths)):
        share = room // (len(lengths) - position)
        if length > share:
            return share
        room -= length
    return EMBED_LIMIT


def _split(body: str) -> list[str]:
    parts: list[str] = []
    for line in [body] if len(body) <= FIELD_LIMIT else body.split("\n"):
        if parts and len(parts[-1]) + 1 + len(line) <= FIELD_LIMIT:
            parts[-1] += "\n" + line
        elif line:
            parts.append(clip(line, FIELD_LIMIT))
    return parts


def _view(screen: Screen) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(screen.rows):
        for item in [_select(row, number)] if isinstance(row, Menu) else [_button(button, number) for button in row]:
            view.add_item(item)
    # A stopped view is sent but not kept: every click is routed by its id, in whichever process receives it.
    view.stop()
    return view


def _button(button: Button, row: int) -> discord.ui.Item[Any]:
    link = button.style == "link"
    return discord.ui.Button(
        label=clip(button.label, LABEL_LIMIT),
        style=discord.ButtonStyle[button.style],
        url=button.control if link else None,
        custom_id=None if link else button.control,
        disabled=button.disabled,
        row=row,
    )


def _select(menu: Menu, row: int) -> discord.ui.Item[Any]:
    options = [
        discord.SelectOption(
            label=clip(choice.label, CHOICE_LIMIT),
            value=choice.value,
            description=clip(choice.description, CHOICE_LIMIT) or None,
        )
        for choice in menu.choices
    ]
    placeholder = clip(menu.placeholder, PLACEHOLDER_LIMIT)
    return discord.ui.Select(custom_id=menu.control, placeholder=placeholder, options=options, row=row)
