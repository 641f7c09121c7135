import re
from pathlib import Path

import pytest

from bot.cli.advice import SetupError, load_settings, misspelt_settings, require_shared_redis, variable_of
from bot.settings import Settings

pytestmark = pytest.mark.usefixtures("bare_host")

ROOT = Path(__file__).parents[2]
VARIABLES = {variable_of(field) for field in Settings.model_fields}


def test_flags_win_over_the_environment_which_wins_over_the_file(monkeypatch):
    Path(".env").write_text("PARLOUR_SHARD_COUNT=2\nPARLOUR_RATE_LIMIT=10\nPARLOUR_PICTURES=false\nOTHER=1\n")
    monkeypatch.setenv("PARLOUR_SHARD_COUNT", "3")
    monkeypatch.setenv("PARLOUR_RATE_LIMIT", "20")
    settings = load_settings(shard_count=4, shard_ids=None)
    assert (settings.shard_count, settings.rate_limit, settings.pictures) == (4, 20, False)


def test_isolated_settings_ignore_the_environment_and_the_file(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=from.the.file\n")
    monkeypatch.setenv("PARLOUR_RATE_LIMIT", "20")
    settings = Settings.isolated(memory=True)
    assert (settings.discord_token, settings.rate_limit, settings.memory) == (None, 50, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_the_file_may_be_saved_as_windows_saves_it(encoding, ending):
    Path(".env").write_bytes(f"DISCORD_TOKEN=a.b.c{ending}# café{ending}PARLOUR_PORT=81{ending}".encode(encoding))
    settings = load_settings()
    assert (settings.discord_token.get_secret_value(), settings.port) == ("a.b.c", 81)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["José", "Ça", "Größe", "O’Neil"])
def test_one_accent_in_a_short_file_is_kept(monkeypatch, encoding, name):
    monkeypatch.delenv("PARLOUR_DATA_DIR")
    Path(".env").write_text(f"PARLOUR_DATA_DIR=/home/{name}\n", encoding)
    assert load_settings().data_dir.name == name


@pytest.mark.parametrize("first", ["PARLOUR_PORT=81\n", "PARLOUR_PORT=801\n"])
def test_utf_16_appended_to_utf_8_is_refused(first):
    Path(".env").write_bytes((ROOT / ".env.example").read_bytes() + first.encode() + "A=b\r\n".encode("utf-16-le"))
    with pytest.raises(SetupError, match="UTF-8"):
        load_settings()


@pytest.mark.parametrize(
    "url",
    [
        "redis://my_host",
        "rediss://user:p@ss wörd@host:6380/2?ssl_ca_certs=/a b.pem",
        "redis://[::1]:6379",
        "redis://[fe80::1%eth0]:6379",
        "unix:///run/my redis.sock?db=1",
        "unix://:password@/run/redis.sock",
    ],
)
def test_a_redis_address_is_kept_as_typed(url):
    assert Settings.isolated(redis_url=url).redis_url.get_secret_value() == url


@pytest.mark.parametrize("typed", ["a.b.c", " a.b.c\r\n", '"a.b.c"', "'Bot a.b.c'", "bot  a.b.c", "“a.b.c”", "<a.b.c>"])
def test_a_token_may_be_pasted_untidily(monkeypatch, typed):
    monkeypatch.setenv("DISCORD_TOKEN", typed)
    assert load_settings().discord_token.get_secret_value() == "a.b.c"


def test_the_example_file_is_valid_and_sets_no_token():
    example = (ROOT / ".env.example").read_text("utf-8")
    Path(".env").write_text(re.sub(r"(?m)^# (?=[A-Z_]+=)", "", example))
    assert load_settings().discord_token is None
    assert misspelt_settings() == []


def test_the_manual_lists_every_setting():
    assert set(re.findall(r"(?m)^\| `([A-Z_]+)`", (ROOT / "docs/hosts/hosting.md").read_text("utf-8"))) == VARIABLES


@pytest.mark.parametrize(("typed", "ids"), [("0", (0,)), ("1,0", (0, 1)), ("0-3", (0, 1, 2, 3)), ("0, 2-3", (0, 2, 3))])
def test_shard_ids_are_a_list_or_a_range(monkeypatch, typed, ids):
    monkeypatch.setenv("PARLOUR_SHARD_IDS", typed)
    assert load_settings(shard_count=4).shard_ids == ids


@pytest.mark.parametrize(
    ("variables", "says"),
    [
        ({"PARLOUR_SHARD_IDS": "0"}, "needs --shard-count"),
        ({"PARLOUR_SHARD_IDS": "2", "PARLOUR_SHARD_COUNT": "2"}, "shard ids run 0-1"),
        ({"PARLOUR_SHARD_IDS": "3-1", "PARLOUR_SHARD_COUNT": "4"}, "PARLOUR_SHARD_IDS: must list shards"),
        ({"PARLOUR_SHARD_COUNT": "0"}, "PARLOUR_SHARD_COUNT: "),
        ({"PARLOUR_DISCORD_GATEWAY_URL": ""}, "set both"),
        ({"PARLOUR_DISCORD_API_URL": "127.0.0.1:80"}, "PARLOUR_DISCORD_API_URL: must be an address"),
        ({"PARLOUR_DISCORD_API_URL": "http://me:hunter2/x@localhost"}, "PARLOUR_DISCORD_API_URL: must be an address"),
        ({"PARLOUR_COMPUTER_PAUSE": "nan"}, "PARLOUR_COMPUTER_PAUSE: "),
        ({"PARLOUR_PICTURES": "maybe"}, "PARLOUR_PICTURES: "),
        ({"DISCORD_TOKEN": "hunter2 hunter2"}, "DISCORD_TOKEN: has a space"),
        ({"REDIS_URL": "hunter2@localhost"}, "REDIS_URL: must start with"),
        ({"REDIS_URL": "redis://:hunter2/x@localhost"}, "percent-encoded"),
        ({"REDIS_URL": "redis://:hunter2[x@localhost"}, "percent-encoded"),
        ({"REDIS_URL": "redis://:hunter2#x@localhost"}, "percent-encoded"),
        ({"REDIS_URL": "redis://user:12?hunter2@localhost"}, "percent-encoded"),
    ],
)
def test_a_bad_setting_is_named_and_never_quoted(monkeypatch, variables, says):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(SetupError, match=re.escape(says)) as caught:
        load_settings()
    assert "hunter2" not in str(caught.value)


def test_a_bad_flag_is_named_as_a_flag():
    with pytest.raises(SetupError, match="--shard-ids: must list"):
        load_settings(shard_count=2, shard_ids="")


def test_a_misspelt_setting_gets_a_guess():
    Path(".env").write_text("PARLOUR_PICTURE=false\nPARLOR_PORT=80\n")
    assert misspelt_settings() == [
        "PARLOR_PORT is not a setting. Did you mean PARLOUR_PORT?",
        "PARLOUR_PICTURE is not a setting. Did you mean PARLOUR_PICTURES?",
    ]


def test_a_part_of_the_shards_needs_a_shared_redis():
    require_shared_redis(Settings.isolated(shard_count=2, shard_ids="0-1"))
    require_shared_redis(Settings.isolated(shard_count=2, shard_ids="1", redis_url="redis://localhost"))
    with pytest.raises(SetupError, match="same REDIS_URL"):
        require_shared_redis(Settings.isolated(shard_count=2, shard_ids="1"))
