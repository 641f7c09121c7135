"""From a screen to the arguments of a discord.py call, within Discord's limits."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

import discord

from cogs.common.screens.paging import CHOICE_LIMIT, CONTENT_LIMIT
from cogs.common.screens.safe_text import clip
from cogs.common.screens.screen import Button, MemberMenu, Menu, Screen

LABEL_LIMIT, PLACEHOLDER_LIMIT, ALT_LIMIT = 80, 150, 1024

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
    arguments: dict[str, Any] = {
        "content": _within(screen.content, CONTENT_LIMIT) or None,
        # Messages of version 1.0 had embeds.
        "embeds": [],
        "view": _view(screen),
    }
    if screen.pings or screen.pinged_roles:
        users, roles = ([discord.Object(one) for one in ids] for ids in (screen.pings, screen.pinged_roles))
        arguments["allowed_mentions"] = discord.AllowedMentions(users=users, everyone=False, roles=roles or False)
    return arguments, files


def picture_shown(message: discord.Message) -> str | None:
    """What to tell `for_editing` about a message that came with a click."""
    names = [attachment.filename for attachment in message.attachments]
    return None if message.embeds else next(iter(names), "")


def shows(message: discord.Message, arguments: dict[str, Any]) -> bool:
    """Whether a message has the text that was sent. A repeated nonce returns the earlier message instead."""
    return message.content.split() == (arguments["content"] or "").split()


def _within(text: str, limit: int) -> str:
    """Screens are made to fit, so this is a fault of ours. But a message that Discord refuses would stop the game."""
    if len(text) > limit:
        log.error("A screen passed Discord's limit of %d characters, and was cut short", limit)
    return clip(text, limit)


def _view(screen: Screen) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(screen.rows):
        for item in [_button(button, number) for button in row] if isinstance(row, tuple) else [_select(row, number)]:
            view.add_item(item)
    # A stopped view is sent but not kept: every click is routed by its id, in whichever process receives it.
    view.stop()
    return view


def _button(button: Button, row: int) -> discord.ui.Item[Any]:
    link = button.style == "link"
    return discord.ui.Button(
        label=_within(button.label, LABEL_LIMIT),
        style=discord.ButtonStyle[button.style],
        url=button.control if link else None,
        custom_id=None if link else button.control,
        disabled=button.disabled,
        row=row,
    )


def _select(menu: Menu | MemberMenu, row: int) -> discord.ui.Item[Any]:
    if isinstance(menu, MemberMenu):
        return discord.ui.UserSelect(
            custom_id=menu.control, placeholder=menu.placeholder, max_values=menu.most, row=row
        )
    options = [
        discord.SelectOption(
            label=_within(choice.label, CHOICE_LIMIT),
            value=choice.value,
            emoji=choice.emoji or None,
            description=_within(choice.description, CHOICE_LIMIT) or None,
        )
        for choice in menu.choices
    ]
    placeholder = _within(menu.placeholder, PLACEHOLDER_LIMIT)
    return discord.ui.Select(custom_id=menu.control, placeholder=placeholder, options=options, row=row)
