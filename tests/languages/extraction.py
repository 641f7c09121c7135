"""All the English that a catalogue translates."""

import ast
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path

from discord import app_commands

from cogs.common.input.command_group import CommandGroup
from cogs.locales import NAME
from rules import catalog
from rules.terrors.cards.faces import ABBEY

ROOT = Path(__file__).parents[2]
TEMPLATES_OF = {"Text": 1, "template": 1, "Plural": 2}
NUMBERS = frozenset({"count", "number"})
FOR_TRANSLATORS = "# Translators:"
DESCRIPTION = "A description of a command or an option: at most 100 characters."


@dataclass
class Original:
    english: tuple[str, ...]
    """One template, or a singular and a plural."""
    is_name: bool = False
    files: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    numbers: frozenset[str] = NUMBERS
    """Those that it is always given, whether or not English shows them."""
    context: str | None = None

    @property
    def id(self):
        return self.english if len(self.english) > 1 else self.english[0]


@cache
def originals():
    found = {}
    for english, is_name, file, note, given in (*_in_house_packs(), *_in_source(), *_in_commands()):
        original = found.setdefault((english, is_name), Original(english, is_name))
        original.files += [file] * (file not in original.files)
        original.notes += [note] * bool(note and note not in original.notes)
        original.numbers &= given
    # gettext knows an entry by its singular alone.
    singulars = [english[0] for english, is_name in found if not is_name]
    for original in found.values():
        if original.is_name:
            original.context = NAME
        elif len(original.english) > 1 and singulars.count(original.english[0]) > 1:
            original.context = f"plural: {original.english[1]}"
    return list(found.values())


def _in_source():
    for path in (path for package in ("rules", "bot", "cogs") for path in sorted((ROOT / package).rglob("*.py"))):
        source = path.read_text("utf-8")
        if "from rich.text import" in source:
            continue
        lines = source.splitlines()
        calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            templates = call.args[: TEMPLATES_OF.get(getattr(call.func, "id", None), 0)]
            if templates and all(isinstance(node, ast.Constant) for node in templates):
                given = {keyword.arg for keyword in call.keywords} | ({"count"} if len(templates) > 1 else set())
                note = lines[call.lineno - 2].partition(FOR_TRANSLATORS)[2].strip()
                yield tuple(node.value for node in templates), False, path.relative_to(ROOT).as_posix(), note, given


def _in_house_packs():
    for name, game in catalog.games_with_packs().items():
        for house_set in game.house_sets:
            for english in game.house_pack(house_set).names():
                yield (english,), True, f"rules/{name}/cards/{house_set}.toml", "", set()
    yield (ABBEY.name,), True, "rules/terrors/cards/faces.py", "", set()


def _in_commands():
    for name in (*catalog.NAMES, "parlour"):
        module = import_module(f"cogs.{name}.commands")
        for cog in vars(module).values():
            if isinstance(cog, type) and issubclass(cog, CommandGroup) and cog.__module__ == module.__name__:
                for english in (cog.__cog_group_description__, *_descriptions(cog.__cog_app_commands__)):
                    yield (str(english),), False, f"cogs/{name}/commands.py", DESCRIPTION, set()


def _descriptions(commands):
    for command in commands:
        yield command.description
        if isinstance(command, app_commands.Group):
            yield from _descriptions(command.commands)
        else:
            yield from (parameter.description for parameter in command.parameters)
