import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.cli.checkup import examine
from bot.sandbox import Fault
from tests.servers import RedisServer, TlsRedisServer

pytestmark = pytest.mark.usefixtures("bare_host")


async def complaints():
    return "\n".join(f"{verdict}: {text}" for verdict, text in await examine() if verdict != "ok")


async def test_a_token_is_all_that_a_host_needs(sandbox, tmp_path):
    findings = await examine()
    assert [finding.verdict for finding in findings] == ["ok"] * 3
    assert "permissions=309237763136" in findings[-1].text
    assert not (tmp_path / "data").exists()


async def test_a_durable_redis_passes_and_is_left_unchanged(sandbox, real_redis, monkeypatch):
    monkeypatch.setenv("REDIS_URL", real_redis.url)
    assert await complaints() == ""
    with real_redis.client() as client:
        assert client.dbsize() == 0


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"appendonly": "no"}, "problem: Redis has `appendonly no`"),
        ({"appendfsync": "everysec"}, "warning: Redis has `appendfsync everysec`"),
        ({"maxmemory_policy": "volatile-lru"}, "problem: Redis has `maxmemory-policy volatile-lru`"),
        ({"maxmemory": 1}, "problem: Redis answers, but refuses a write"),
        ({"requirepass": "sesame"}, "problem: Redis refused the user or password"),
    ],
)
async def test_each_fault_of_redis_is_named(sandbox, tmp_path, monkeypatch, options, says):
    with RedisServer(tmp_path / "server", **options) as server:
        monkeypatch.setenv("REDIS_URL", server.url.replace("sesame", "barley"))
        report = await complaints()
    assert report.startswith(says)
    assert "barley" not in report


@pytest.mark.slow
async def test_an_unknown_certificate_authority_is_refused(sandbox, tmp_path, monkeypatch):
    with TlsRedisServer(tmp_path / "server") as server:
        monkeypatch.setenv("REDIS_URL", server.url.partition("?")[0])
        assert "ssl_ca_certs=<file>" in await complaints()


async def test_a_refused_token_says_where_to_get_another(sandbox, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "not.the.token")
    assert "Reset Token" in await complaints()


async def test_an_outage_at_discord_is_not_blamed_on_the_token(sandbox):
    sandbox.faults.add(Fault("GET /oauth2/*", status=503))
    assert (await complaints()).startswith("problem: Cannot reach Discord: 503")


def test_every_problem_is_reported_at_once_and_the_status_is_one(monkeypatch, dead_port):
    monkeypatch.setenv("REDIS_URL", f"redis://:sesame@127.0.0.1:{dead_port}")
    result = CliRunner().invoke(app, ["doctor"])
    assert result.exit_code == 1
    assert "problem  Cannot use the Redis at REDIS_URL" in result.output
    assert "problem  DISCORD_TOKEN is not set" in result.output
    assert "sesame" not in result.output
