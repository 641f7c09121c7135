"""The project as pip installs it, run away from the checkout. These tests download packages."""

import json
import subprocess
import sys
import zipfile

import pytest

from rules import catalog
from tests.process.playing import Game
from tests.process.processes import ROOT, parlour

pytestmark = pytest.mark.slow


def output(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
async def test_an_install_from_git_hosts_a_game_with_pictures(sandbox, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv = tmp_path / "venv"
    output(sys.executable, "-m", "venv", "--without-pip", venv)
    output(sys.executable, "-m", "pip", "--python", venv, "install", "--no-compile", f"git+{ROOT.as_uri()}")
    command = venv / "bin/parlour"

    for name in catalog.NAMES:
        assert json.loads(output(command, "simulate", name, "--games", "1", "--jobs", "1", "--json"))["games"] == 1
    assert '".[demo]"' in subprocess.run([command, "demo", "--no-browser"], capture_output=True, text=True).stderr
    async with parlour("run", "--memory", command=[command], PYTHONPATH=""):
        game = Game(sandbox)
        await sandbox.ready()
        assert (await game.begin()).picture


def test_the_wheel_holds_every_pack_drawing_and_page(tmp_path):
    output(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    needed = {
        path.relative_to(ROOT).as_posix()
        for package in ("bot", "cogs", "rules")
        for path in (ROOT / package).rglob("*.*")
        if "__pycache__" not in path.parts and not path.name.startswith(".")
    }
    assert needed - packed == set()
