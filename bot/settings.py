"""Everything a host can configure, read from the environment or from `.env`."""

import os
import re
from io import StringIO
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import AnyUrl, Field, SecretStr, field_validator, model_validator
from pydantic_settings import (
    BaseSettings,
    DotEnvSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from rules.encoding import encoding_of

ENV_FILE = Path(".env")
MOST_SHARDS = 65_536


class UnreadableLine(Exception):
    """python-dotenv would skip it, and the bot would run without that setting. Its text may hold a secret."""

    def __init__(self, number: int) -> None:
        super().__init__(f"line {number} of {ENV_FILE}")
        self.number = number


def _spare_cores() -> int:
    return max(1, min(4, (os.cpu_count() or 1) - 1))


class Settings(BaseSettings):
    """Arguments win over the environment, which wins over `.env` in the current folder."""

    model_config = SettingsConfigDict(
        env_prefix="PARLOUR_",
        env_ignore_empty=True,
        extra="ignore",
        validate_by_name=True,
        hide_input_in_errors=True,
        frozen=True,
    )

    discord_token: SecretStr | None = Field(default=None, validation_alias="discord_token")
    redis_url: SecretStr | None = Field(default=None, validation_alias="redis_url")
    memory: bool = False
    data_dir: Path = Field(default_factory=lambda: user_data_path("midnight-parlour", appauthor=False))
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None
    shard_count: int | None = Field(default=None, ge=1, le=MOST_SHARDS)
    shard_ids: Annotated[tuple[int, ...] | None, NoDecode] = None
    pictures: bool = True
    rate_limit: int = Field(default=50, ge=0)
    """Discord calls a second for the whole bot; 0 lifts the limit."""
    computer_pause: float = Field(default=1.5, ge=0, le=60)
    workers: int = Field(default_factory=_spare_cores, ge=1, le=61)  # 61 is the most that Windows can wait on.
    port: int | None = Field(default=None, ge=1, le=65_535)
    bind: str = "127.0.0.1"
    log_format: Literal["text", "json"] = "text"
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @staticmethod
    def isolated(**values: Any) -> "Settings":
        """Settings made of `values` and the defaults, whatever the environment and `.env` say."""
        return _IsolatedSettings(**values)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, _env_file()

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare_token(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        token = re.sub(r"(?i)^bot\s+", "", _unwrapped(value))
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("has a space or another character that no token has; copy it again")
        return token or None

    @field_validator("redis_url", mode="before")
    @classmethod
    def _redis_address(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        if not (url := _unwrapped(value)):
            return None
        if not url.startswith(("redis://", "rediss://", "unix://")):
            raise ValueError("must start with redis://, rediss:// or unix://")
        if not _is_well_formed(url):
            # No detail from the parser: it would quote the part of a password that it took for a port.
            raise ValueError(
                "must look like redis://user:password@host:port/0, with any / # ? or % in the password percent-encoded"
            )
        return url

    @field_validator("data_dir")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        return folder.expanduser().absolute()

    @field_validator("discord_api_url")
    @classmethod
    def _http_address(cls, url: str | None) -> str | None:
        return url and _address(url, "http").rstrip("/")

    @field_validator("discord_gateway_url")
    @classmethod
    def _websocket_address(cls, url: str | None) -> str | None:
        return url and _address(url, "ws")

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed_shards(cls, value: object) -> object:
        return _shards_in(value) if isinstance(value, str) else value

    @field_validator("log_format", "log_level", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if (self.discord_api_url is None) != (self.discord_gateway_url is None):
            raise ValueError("set both PARLOUR_DISCORD_API_URL and PARLOUR_DISCORD_GATEWAY_URL, or neither")
        if self.shard_ids is not None:
            if self.shard_count is None:
                raise ValueError("--shard-ids (PARLOUR_SHARD_IDS) needs --shard-count (PARLOUR_SHARD_COUNT)")
            if not self.shard_ids or not all(0 <= shard < self.shard_count for shard in self.shard_ids):
                raise ValueError(f"with a shard count of {self.shard_count}, shard ids run 0-{self.shard_count - 1}")
        return self


class _IsolatedSettings(Settings):
    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return (init_settings,)


def env_file_names() -> list[str]:
    return list(_env_file().env_vars)


def _env_file() -> DotEnvSettingsSource:
    content = ENV_FILE.read_bytes() if ENV_FILE.is_file() else b""
    encoding = encoding_of(content)
    for line in parse_stream(StringIO(content.decode(encoding), newline=None)):
        text = line.original.string
        # A quote left open runs on to the next quote, and swallows the settings in between.
        swallows = re.search(r"(?im)\n\s*(export\s+)?(PARLOUR_\w+|REDIS_URL|DISCORD_TOKEN)\s*=", line.value or "")
        if line.error or swallows or (line.key and line.value is None):
            raise UnreadableLine(line.original.line + text.removesuffix(text.lstrip()).count("\n"))
    return DotEnvSettingsSource(Settings, env_file=ENV_FILE, env_file_encoding=encoding)


def _parsed(url: str) -> AnyUrl | None:
    # Our clients take two things that the URL standard does not: an IPv6 zone, and a password before a socket's path.
    standard = re.sub(r"^unix://[^/?#]*", "unix://", re.sub(r"%[\w.-]+]", "]", url))
    try:
        urlsplit(url)  # The clients split it with this, which refuses a bracket in a password.
        return AnyUrl(standard)
    except ValueError:
        return None


def _is_well_formed(redis_url: str) -> bool:
    if (url := _parsed(redis_url)) is None:
        return False
    if url.scheme == "unix":
        return bool(url.path)
    cut_short = url.fragment or (url.query and "@" in url.query and "=" not in url.query)
    return bool(url.host and url.port != 0 and re.fullmatch(r"/?[0-9]*", url.path or "") and not cut_short)


def _unwrapped(text: str) -> str:
    """`docker run --env-file` and cmd.exe's `set` keep the quotes around a value."""
    return text.strip().strip("\"'“”‘’<>").strip()


def _address(url: str, scheme: str) -> str:
    url = url.strip()
    if not url.lower().startswith((f"{scheme}://", f"{scheme}s://")) or _parsed(url) is None:
        raise ValueError(f"must be an address that starts with {scheme}:// or {scheme}s://")
    return url


def _shards_in(text: str) -> tuple[int, ...]:
    shards: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,5})(?:\s*-\s*([0-9]{1,5}))?\s*", part)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else None
        if not span:
            raise ValueError("must list shards as in 0,1 or 0-3")
        shards.update(span)
    return tuple(sorted(shards))
