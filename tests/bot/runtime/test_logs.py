import json
import logging

import pydantic
import pytest

from bot.runtime import logs
from bot.settings import Settings

pytestmark = pytest.mark.usefixtures("bare_host")

SECRETS = {"discord_token": "the.bot.token", "redis_url": "redis://ada:open%2Fsesame@localhost"}
log = logging.getLogger("bot.tables")


@pytest.fixture
def written(capsys):
    """Configures logging, runs an action, and gives what it logged."""
    root = logging.getLogger()
    handlers, root.handlers = root.handlers, []
    levels = {logger: logger.level for logger in (root, logging.getLogger("bot"), logging.getLogger("cogs"))}

    def written(action, **settings):
        logs.configure(Settings.isolated(**SECRETS, **settings))
        action()
        return capsys.readouterr().err

    yield written
    logging.captureWarnings(False)
    root.handlers = handlers
    for logger, level in levels.items():
        logger.setLevel(level)


def test_both_formats_name_the_table(written):
    def action():
        log.info("Opened by %d", 2, extra={"table": "t1"})

    assert written(action).endswith("Z INFO    bot.tables [table t1]: Opened by 2\n")
    line = json.loads(written(action, log_format="json"))
    assert line.pop("time").endswith("Z")
    assert line == {"level": "info", "logger": "bot.tables", "message": "Opened by 2", "table": "t1"}


@pytest.mark.parametrize("log_format", ["text", "json"])
@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Authorization: Bot the.bot.token", "the.bot.token"),
        ("AUTH ada open/sesame", "sesame"),
        (SECRETS["redis_url"], "sesame"),
        ("unix:///redis.sock?password=another", "another"),
        ("POST /interactions/12/aW50ZXJhY3Rpb24/callback", "aW50"),
        ("PATCH /webhooks/12/aW50ZXJhY3Rpb24/messages/@original", "aW50"),
        ("Command # 1 (HSET table hand=Satan) of pipeline caused error: OOM", "Satan"),
    ],
)
def test_a_secret_is_hidden_in_messages_and_tracebacks(written, log_format, text, secret):
    output = written(lambda: log.error("%s", text, exc_info=ValueError(text)), log_format=log_format)
    assert secret not in output
    assert output.count(logs.HIDDEN) == 2


def test_a_refused_record_is_not_quoted(written):
    record = {"hand": ["Satan"]}
    with pytest.raises(pydantic.ValidationError) as caught:
        pydantic.TypeAdapter(int).validate_python(record)
    output = written(lambda: log.error("Unreadable", exc_info=caught.value))
    assert "valid integer" in output
    assert "Satan" not in output


def test_debug_level_leaves_the_libraries_payloads_out(written):
    def action():
        logging.getLogger("discord.gateway").debug("a hand")
        log.debug("ours")

    output = written(action, log_level="DEBUG")
    assert "ours" in output
    assert "a hand" not in output


def test_a_lost_connection_to_discord_takes_one_line(written):
    output = written(lambda: logging.getLogger("discord.shard").error("Retrying", exc_info=ConnectionResetError("cut")))
    assert output.endswith("discord.shard: Retrying (ConnectionResetError: cut)\n")
