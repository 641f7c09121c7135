"""The set-up scripts, with stand-ins for the programs that would change the machine."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bot.store.durability import DURABLE_SETTINGS
from tests.process.processes import ROOT


def program(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


@pytest.fixture
def checkout(tmp_path):
    """A checkout with its packages installed, on a Debian that has no Redis."""
    root, programs = tmp_path / "my checkout", tmp_path / "programs"
    shutil.copytree(ROOT / "scripts", root / "scripts")
    shutil.copytree(ROOT / "requirements", root / "requirements")
    shutil.copy(ROOT / "pyproject.toml", root)
    program(root / ".venv/bin/python", f'PYTHONPATH="{ROOT}" exec "{sys.executable}" "$@"')
    program(root / ".venv/bin/parlour", 'printf "[%s]" parlour "$@"; echo " in ${PWD##*/}"')
    for file in (root / "pyproject.toml", *(root / "requirements").iterdir()):
        shutil.copy(file, root / f".venv/installed-{file.name}")
    program(programs / "id", "echo 0")
    program(programs / "apt-get", 'echo "apt-get $*" >&2')
    for name in ("dirname", "basename", "cat", "cmp", "env"):
        (programs / name).symlink_to(shutil.which(name))
    return root


def run(checkout, *arguments, **variables):
    environment = os.environ | variables | {"PATH": str(checkout.parent / "programs")}
    return subprocess.run([checkout / "scripts/run", *arguments], env=environment, capture_output=True, text=True)


@pytest.mark.slow
def test_with_no_token_it_says_so_and_starts_the_demo(checkout):
    result = run(checkout)
    assert result.stdout.startswith("[parlour][demo] ")
    assert "No DISCORD_TOKEN" in result.stderr
    assert "apt-get" not in result.stderr


@pytest.mark.slow
def test_with_a_token_in_the_checkout_it_installs_redis_and_hosts(checkout):
    (checkout / ".env").write_text("DISCORD_TOKEN=a.b.c\n")
    result = run(checkout)
    assert result.stdout == "[parlour][run] in my checkout\n"
    assert re.search(r"apt-get install .* redis-server", result.stderr)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "variables"), [(["run", "--memory"], {}), (["run"], {"REDIS_URL": "redis://localhost"})]
)
def test_redis_is_installed_only_when_it_is_needed(checkout, arguments, variables):
    result = run(checkout, *arguments, DISCORD_TOKEN="a.b.c", **variables)
    assert (result.returncode, result.stderr) == (0, "")


def test_arguments_and_the_current_folder_are_passed_on(checkout, tmp_path):
    (checkout / ".env").touch()
    result = run(checkout, "pack", "check", "my pack.toml")
    assert result.stdout == f"[parlour][pack][check][my pack.toml] in {tmp_path.name}\n"


def test_with_no_python_it_names_the_version(checkout):
    shutil.rmtree(checkout / ".venv")
    result = run(checkout)
    assert (result.returncode, result.stderr.count("Python 3.11 or later")) == (1, 1)


def test_the_locks_satisfy_pyproject_and_name_no_registry():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    locks = {path.stem: path.read_text() for path in (ROOT / "requirements").glob("*.txt")}
    for lock, wanted in {
        "run": project["project"]["dependencies"],
        "demo": project["project"]["optional-dependencies"]["demo"],
        "dev": project["dependency-groups"]["dev"],
    }.items():
        pins = dict(re.findall(r"(?m)^([\w-]+)==(\S+)", locks["run"] + locks[lock]))
        for requirement in map(Requirement, wanted):
            pin = pins.get(canonicalize_name(requirement.name))
            assert pin and pin in requirement.specifier, f"{requirement} is not locked: run scripts/lock"
        assert "://" not in locks[lock]


def test_compose_runs_a_durable_redis():
    compose = (ROOT / "compose.yaml").read_text().replace('"', "")
    assert [name for name, value in DURABLE_SETTINGS.items() if f"--{name}, {value}" not in compose] == []
