"""The demo's server, without a browser."""

import socket

import aiohttp
import pytest
from aiohttp.test_utils import TestClient, TestServer
from typer.testing import CliRunner

from bot.cli import app
from bot.demo import launch
from bot.demo.club import Club
from bot.demo.site import create_site
from bot.sandbox.world import Upload


@pytest.fixture
def club(sandbox):
    return Club(sandbox)


@pytest.fixture
async def client(club):
    async with TestClient(TestServer(create_site(club))) as running:
        yield running


async def test_the_demo_takes_no_token_redis_or_address_from_the_host(sandbox, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text("DISCORD_TOKEN=real\nPARLOUR_SHARD_COUNT=4\nPARLOUR_PORT=9000\n")
    monkeypatch.setenv("REDIS_URL", "redis://127.0.0.1:1")
    monkeypatch.setenv("PARLOUR_DISCORD_API_URL", "http://127.0.0.1:1")
    monkeypatch.setenv("PARLOUR_COMPUTER_PAUSE", "0.25")
    settings = launch.demo_settings(sandbox)
    assert settings.discord_token.get_secret_value() == sandbox.token
    assert (settings.discord_api_url, settings.discord_gateway_url) == (sandbox.api_url, sandbox.gateway.url)
    assert (settings.redis_url, settings.memory, settings.shard_count, settings.port) == (None, True, None, None)
    assert settings.computer_pause == 0.25


def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("PARLOUR_COMPUTER_PAUSE", "soon")
    result = CliRunner().invoke(app, ["demo", "--no-browser"])
    assert (result.exit_code, result.output.partition(":")[0]) == (1, "PARLOUR_COMPUTER_PAUSE")


def test_without_the_extra_the_command_that_installs_it_is_named(monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    result = CliRunner().invoke(app, ["demo"])
    assert result.exit_code == 1
    assert "pip install" in result.output and "[demo]" in result.output


def test_a_busy_port_is_an_error_only_when_it_was_asked_for(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = CliRunner().invoke(app, ["demo", "--no-browser", "--port", str(port)])
        assert result.exit_code == 1
        assert f"port {port}: address already in use" in result.output
        monkeypatch.setattr(launch, "USUAL_PORT", port)
        with launch.listen(None) as other:
            assert other.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "localhost.example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
async def test_other_hosts_and_origins_are_refused(client, headers):
    assert (await client.get("/app.js")).status == 200
    assert (await client.get("/app.js", headers=headers)).status == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await client.ws_connect("/live", headers=headers)


async def test_only_the_pages_own_files_are_served(client):
    assert "stand-in for Discord" in await (await client.get("/")).text()
    for path in ("/fonts/display.ttf", "/fonts/text.ttf"):
        assert (await client.get(path)).status == 200
    for path in ("/..%2Fsite.py", "/fonts/..%2FLICENSE", "/attachments/x/y", "/attachments/1/y"):
        assert (await client.get(path)).status == 404


async def test_an_uploaded_page_is_a_download(client, bot, club, sandbox):
    [file] = bot.send(club.latest, uploads=[Upload("page.html", b"<b>Hi</b>")]).files
    response = await client.get(file.url.removeprefix(sandbox.world.files.origin))
    assert (response.content_type, await response.read()) == ("application/octet-stream", b"<b>Hi</b>")


async def test_each_tab_is_another_player_and_gets_only_its_own_dms(client, bot, club):
    bot.send(club.member("Ada").dm, "For Ada")
    first, second = [await (await client.ws_connect("/live?player=Ada")).receive_json() for _ in range(2)]
    assert [state["users"][state["me"]] for state in (first, second)] == ["Ada", "Bram"]
    assert [message["content"] for message in first["messages"]] == ["For Ada"]
    assert "messages" not in second


async def test_a_malformed_request_gets_an_error_and_the_tab_lives_on(client, club):
    tab = await client.ws_connect("/live")
    await tab.receive_json()
    await tab.send_str("{")
    for verb, arguments in [("dance", {}), ("use", {"message": "x"}), ("play", {"game": "chess", "computers": True})]:
        await tab.send_json({"id": verb, "verb": verb, "arguments": arguments})
        answer = await tab.receive_json()
        assert answer["answers"] == verb and answer["error"]
    assert len(club.server.channels) == 1
