"""Comparing our slash commands with those that Discord has."""

from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

_OURS_TO_SET = frozenset(
    {"name", "type", "description", "options", "required", "choices", "value", "autocomplete", "channel_types"}
    | {"min_value", "max_value", "min_length", "max_length", "name_localizations", "description_localizations"}
    | {"contexts", "integration_types", "default_member_permissions", "nsfw"}
)


async def fetch(client: discord.Client) -> list[dict[str, Any]]:
    """As JSON: discord.py's own call leaves out translations, and its models lose some fields."""
    route = discord.http.Route("GET", "/applications/{application_id}/commands", application_id=client.application_id)
    return list(await client.http.request(route, params={"with_localizations": "true"}))


async def are_current(tree: app_commands.CommandTree[Any], registered: Iterable[Mapping[str, Any]]) -> bool:
    ours = [
        await command.get_translated_payload(tree, tree.translator) if tree.translator else command.to_dict(tree)
        for command in tree.get_commands()
    ]
    return _by_name(ours) == _by_name(registered)


def _by_name(commands: Iterable[Mapping[str, Any]]) -> dict[object, object]:
    return {(command["name"], command.get("type", 1)): _comparable(command) for command in commands}


def _comparable(part: Mapping[str, Any]) -> dict[str, object]:
    """Discord adds fields of its own, leaves out those that are empty, and gives permissions as text."""
    kept: dict[str, Any] = {
        name: value for name, value in part.items() if name in _OURS_TO_SET and (value or type(value) is int)
    }
    for name in kept.keys() & {"options", "choices"}:
        kept[name] = [_comparable(child) for child in part[name]]
    for name in kept.keys() & {"default_member_permissions"}:
        kept[name] = int(kept[name])
    return kept
