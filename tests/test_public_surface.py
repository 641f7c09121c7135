"""What a release offered stays. Add to these lists and to docs/reference.md; never take away."""

import json
from pathlib import Path

import discord
import simcord
from typer.testing import CliRunner

import bot
from bot.cli import app
from bot.settings import Settings
from rules.catalog import game_type
from rules.packs.workbook.layout import sheets_of

REFERENCE = (Path(__file__).parents[1] / "docs" / "reference.md").read_text("utf-8")

SLASH_COMMANDS = {
    "lam2 start": "invite deck games rift first timer thread pack expansion",
    "sherlock start": "invite variant pace first thread",
    "terrors start": "invite havens first timer thread pack expansion",
    **{
        f"{game} {name}": ""
        for game in ("lam2", "sherlock", "terrors")
        for name in ("table", "rules", "pause", "leave", "end")
    },
    **{f"{game} hand": "" for game in ("lam2", "terrors")},
    **{f"{game} cards": "card pack" for game in ("lam2", "terrors")},
    "parlour help": "",
    "parlour games": "",
    "parlour check": "",
    "parlour me": "turns pictures hints invitations language",
    "parlour settings": "timer game threads pictures role language",
    "parlour stats": "member",
    "parlour leaderboard": "game season",
    "parlour season end": "",
    "parlour season strike": "member season",
    "parlour tournament start": "game format rounds timer at name",
    "parlour tournament show": "",
    "parlour forget": "",
    "parlour pack add": "file",
    "parlour pack export": "game pack",
    "parlour pack list": "",
    "parlour pack default": "game pack expansion",
    "parlour pack remove": "pack game",
}
COMMAND_LINE = {
    "run": "--memory --shard-count --shard-ids",
    "demo": "--port --no-browser",
    "doctor": "",
    "simulate": "--players --games --seed --pack --expansion --jobs --json"
    " --deck --match --rift --variant --pace --havens",
    "pack export": "--set --output",
    "pack check": "--sheet",
    "pack schema": "",
}
SETTINGS = [
    *("discord_token", "redis_url", "memory", "data_dir", "pictures", "computer_pause", "workers", "rate_limit"),
    *("shard_count", "shard_ids", "port", "bind", "log_format", "log_level", "discord_api_url", "discord_gateway_url"),
]
WORKBOOKS = {
    "lam2": {
        "Pack": "format game name replaces guests",
        "Factions": "side bonus",
        "Cards": "name side icons copies emblem tags alter_ego skill wording",
    },
    "terrors": {
        "Pack": "format game name replaces guests acolyte_cost",
        "Starters": "name emblem copies play wording",
        "Acolytes": "name emblem copies play wording",
        "Havens": "name emblem faction reward wording",
        "Overlords": "name emblem faction opposed health trigger ongoing wording style",
        "Overlord abilities": "overlord name use",
        "Overlord influence": "overlord name emblem play wording",
        "Overlord starters": "overlord name emblem copies play wording",
        "Monsters": "name emblem copies faction cost left right play horde ongoing wording",
        "Relics": "name emblem copies faction cost defence use ongoing wording",
    },
}
JSON_FIELDS = {"games", "moves", "seconds", "wins", "players", "seats", "sides", "pairings", "cards", "length", "notes"}


async def test_slash_commands_and_their_options(room):
    commands = [command for command in room.bot.tree.walk_commands() if hasattr(command, "parameters")]
    offered = {command.qualified_name: " ".join(option.name for option in command.parameters) for command in commands}
    assert offered == SLASH_COMMANDS
    assert all(f"`{word}`" in REFERENCE for options in offered.values() for word in options.split())
    assert all(f"`/{name}`" in REFERENCE or f"`{name.split()[-1]}`" in REFERENCE for name in offered)


async def test_the_commands_in_a_members_menu(room):
    assert [command.name for command in room.bot.tree.get_commands(type=discord.AppCommandType.user)] == ["Challenge"]
    assert "**Challenge**" in REFERENCE


def test_the_command_line():
    for name, flags in COMMAND_LINE.items():
        assert f"`parlour {name}" in REFERENCE
        shown = CliRunner().invoke(app, [*name.split(), "--help"], env={"COLUMNS": "200", "NO_COLOR": "1"}).output
        assert f"{name} [OPTIONS]" in shown
        assert all(flag in shown and f"`{flag}`" in REFERENCE for flag in flags.split()), name


def test_the_sheets_and_columns_of_a_workbook():
    for game, sheets in WORKBOOKS.items():
        offered = {
            sheet.title: {column.field for column in sheet.columns} for sheet in sheets_of(game_type(game).pack_type)
        }
        assert all(offered[title] >= set(fields.split()) for title, fields in sheets.items())


def test_settings():
    assert sorted(Settings.model_fields) == sorted(SETTINGS)
    assert all(f"{name.upper()}`" in REFERENCE for name in SETTINGS)


def test_json_fields():
    output = CliRunner().invoke(app, ["simulate", "lam2", "--games", "2", "--jobs", "1", "--json"]).stdout
    assert set(json.loads(output)) == JSON_FIELDS
    assert all(f"`{name}`" in REFERENCE for name in JSON_FIELDS)


async def test_create_bot_needs_no_token_and_is_the_only_python_name(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("PARLOUR_MEMORY", "true")
    assert bot.__all__ == ["create_bot"]
    async with simcord.run(bot.create_bot(), settle_timeout=60) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("games")
        await guild.add_member(env.create_user("Ada")).slash(channel, "lam2 start")
        assert "London After Midnight 2" in channel.last_message.content
