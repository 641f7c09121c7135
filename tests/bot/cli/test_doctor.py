import shutil

import pytest
from typer.testing import CliRunner

from bot.cli import advice, app, checkup
from bot.cli.checkup import examine
from bot.sandbox import Fault
from bot.settings import Settings
from bot.store import disk
from bot.store.connection import connect
from bot.store.private_redis import private_redis
from tests.servers import RedisServer, TlsRedisServer

pytestmark = pytest.mark.usefixtures("bare_host")


async def complaints():
    return "\n".join(f"{verdict}: {text}" for verdict, text in await examine() if verdict != "ok")


async def test_a_token_is_all_that_a_host_needs(sandbox, tmp_path):
    findings = await examine()
    assert [finding.verdict for finding in findings] == ["ok"] * 3
    assert "permissions=309237746752" in findings[-1].text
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


async def saved_journal(tmp_path):
    async with private_redis(tmp_path / "data") as url, await connect(url) as connection:
        await connection.set("move", "kept")
    (journal,) = (tmp_path / "data").rglob("*.aof")
    return journal


@pytest.mark.parametrize(
    ("ending", "refused"),
    [(b"", False), (b"*3\r\n$3\r\nSE", False), (b"nonsense\r\n", True), (b"*1\r\n$2\r\nNO\r\n", True)],
)
async def test_a_file_that_redis_refuses_is_a_problem_and_is_left_alone(sandbox, tmp_path, ending, refused):
    journal = await saved_journal(tmp_path)
    journal.write_bytes(content := journal.read_bytes() + ending)
    assert (await complaints()).partition(" in /")[0] == ("problem: Redis refuses to load the games" if refused else "")
    assert journal.read_bytes() == content


async def test_a_private_redis_at_its_memory_limit_is_a_problem(sandbox, tmp_path):
    async with private_redis(tmp_path / "data") as url, await connect(url) as connection:
        assert await complaints() == ""
        await connection.config_set("maxmemory", 1)
        report = await complaints()
    assert report.startswith("problem") and "memory is full" in report


async def test_a_full_disk_is_a_problem(sandbox, tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "LEAST_FREE_BYTES", shutil.disk_usage(tmp_path).total + 1)
    assert (await complaints()).startswith(f"problem: The disk that holds {tmp_path} is full")


@pytest.mark.parametrize(
    "lines",
    [
        'REDIS_URL="redis://:sesame@host',
        "REDIS_URL: redis://:sesame@host",
        "redis://:sesame@host",
        'OTHER="sesame\nREDIS_URL=redis://host"',
    ],
)
async def test_a_line_of_env_that_cannot_be_read_is_named_by_its_number(tmp_path, lines):
    (tmp_path / ".env").write_text(f"# Mine\r\n\r\n{lines}\r\n")
    report = await complaints()
    assert report.startswith("problem: Cannot read line 3 of .env") and "sesame" not in report


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("REDIS_URI", "REDIS_URL"), ("REDISCLOUD_URL", "REDIS_URL"), ("SHARD_COUNT", "PARLOUR_SHARD_COUNT")],
)
async def test_a_near_miss_is_named(sandbox, tmp_path, typed, meant):
    (tmp_path / ".env").write_text(f"{typed}=1\nEDITOR=vi\n")
    assert await complaints() == f"warning: {typed} is not a setting. Did you mean {meant}?"


def install(scopes, permissions):
    return {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}


@pytest.mark.parametrize(
    ("contexts", "says"),
    [
        ({"0": install(["bot", "applications.commands"], 309237763136)}, ""),
        ({"0": {}}, ""),
        ({"0": install(["bot"], 8)}, ""),
        ({"1": {}}, "problem: The application cannot be added to a server."),
        ({"0": {}, "1": {}}, "warning: People can add the application to their accounts, where it does nothing."),
        (
            {"0": install(["applications.commands"], 0)},
            "warning: The Add App button adds the commands without the bot, so no table can be posted.",
        ),
        ({"0": install(["bot"], 309237763136 - 1024)}, "warning: The Add App button does not ask for View Channel."),
    ],
)
async def test_the_install_settings_are_checked(sandbox, monkeypatch, contexts, says):
    ask = checkup._ask_discord

    async def with_install_settings(*arguments):
        return await ask(*arguments) | {"integration_types_config": contexts}

    monkeypatch.setattr(checkup, "_ask_discord", with_install_settings)
    assert (await complaints()).partition("\n")[0] == says


def test_missing_root_certificates_get_the_remedy_for_macos():
    error = advice.discord_unreachable(Settings(), "[SSL: CERTIFICATE_VERIFY_FAILED] unable to get local issuer")
    assert "Install Certificates.command" in str(error)
