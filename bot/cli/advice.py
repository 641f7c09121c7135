"""Turns what commonly goes wrong for a host into a few lines that say what to do."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from bot.runtime.logs import Redactor
from bot.settings import Settings, UnreadableLine, env_file_names
from bot.store.errors import LoginRefused, Unusable

PORTAL = "https://discord.com/developers/applications"
ROOT_CERTIFICATES = (
    "Python may lack root certificates. On macOS, run Install Certificates.command in /Applications/Python 3.x; "
    "on Linux, install ca-certificates."
)
FAILED = 1
MISCONFIGURED = 2
"""The exit status for what no restart will mend, so that a supervisor can stop trying."""


class SetupError(Exception):
    """The first line says what is wrong, and the rest what to do."""

    def __init__(self, message: str, status: int = MISCONFIGURED) -> None:
        super().__init__(message)
        self.status = status


def load_settings(**flags: Any) -> Settings:
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        faults = []
        for fault in error.errors():
            field = str(fault["loc"][0]) if fault["loc"] else None
            name = f"--{field.replace('_', '-')}" if field and flags.get(field) is not None else variable_of(field)
            faults.append(f"{name}: {fault['msg'].removeprefix('Value error, ')}.")
        raise SetupError("\n".join([*faults, "docs/hosts/hosting.md lists every setting."])) from None
    except UnreadableLine as error:
        raise SetupError(
            f"Cannot read line {error.number} of .env.\n"
            "Write it as NAME=value, with any quote closed, or start it with # to leave it out."
        ) from None
    except UnicodeError:
        raise SetupError("Cannot read .env as text.\nSave it again, as plain text in UTF-8.") from None
    except OSError as error:
        raise SetupError(f"Cannot read .env: {error.strerror}.\nLet the user who runs the bot read it.") from None


def variable_of(field: str | None) -> str:
    if field is None:
        return "Settings"
    return field.upper() if Settings.model_fields[field].validation_alias else f"PARLOUR_{field.upper()}"


def misspelt_settings() -> list[str]:
    """A warning for each PARLOUR_* variable that means nothing, and each near miss of a setting that is not set."""
    known = [variable_of(field) for field in Settings.model_fields]
    in_file = {name.upper() for name in env_file_names()}
    names = in_file | {name.upper() for name in os.environ}
    unset, warnings = [name for name in known if name not in names], []
    for name in sorted(names.difference(known)):
        ours = name.startswith(("PARLOUR_", "PARLOR_"))
        # The environment is full of other programs' names, so a miss there must be nearer.
        cutoff = 0.7 if ours or name in in_file else 0.8
        guesses = get_close_matches(name, known if ours else unset, n=1, cutoff=cutoff)
        if name in in_file and f"PARLOUR_{name}" in unset:
            guesses = [f"PARLOUR_{name}"]
        if ours or guesses:
            warnings.append(f"{name} is not a setting." + (f" Did you mean {guesses[0]}?" if guesses else ""))
    return warnings


def require_token(settings: Settings) -> str:
    if settings.discord_token is None:
        if Path(".env.txt").is_file():
            raise SetupError("DISCORD_TOKEN is not set.\nYour editor saved .env as .env.txt: rename it.")
        raise SetupError(
            "DISCORD_TOKEN is not set.\n"
            f"Create an application at {PORTAL}, and copy the token from its Bot page.\n"
            "Put DISCORD_TOKEN=<the token> in the environment, or in a file named .env in the current folder.\n"
            "docs/hosts/hosting.md has the steps. To play without Discord, run `parlour demo`."
        )
    return settings.discord_token.get_secret_value()


def require_shared_redis(settings: Settings) -> None:
    """Clicks in DMs all reach shard 0, so a process with a Redis to itself would miss moves."""
    runs_a_part = settings.shard_ids is not None and len(settings.shard_ids) != settings.shard_count
    if runs_a_part and (settings.memory or settings.redis_url is None):
        raise SetupError(
            "This process runs only some of the shards, so it must share a Redis with the others.\n"
            "Give them all the same REDIS_URL, and leave out --memory."
        )


def token_refused() -> SetupError:
    return SetupError(
        "Discord refused DISCORD_TOKEN.\n"
        f"Open your application at {PORTAL}, go to Bot, press Reset Token and use the new one.\n"
        "The application id, public key and client secret are not the token."
    )


def discord_unreachable(settings: Settings, cause: object) -> SetupError:
    remedy = "Check PARLOUR_DISCORD_API_URL." if settings.discord_api_url else "Check the network, and try again."
    if "CERTIFICATE_VERIFY_FAILED" in str(cause):
        remedy = ROOT_CERTIFICATES
    reason = Redactor(settings)(str(cause)).partition("\n")[0][:200] or "no answer in time"
    return SetupError(f"Cannot reach Discord: {reason}\n{remedy}", FAILED)


def redis_unusable(settings: Settings, error: Unusable) -> SetupError:
    reason = Redactor(settings)(str(error))
    if isinstance(error, LoginRefused):
        return SetupError(
            f"Redis refused the user or password in REDIS_URL: {reason}\n"
            "Write it as redis://user:password@host:port, with any / # ? or % in the password percent-encoded."
        )
    if "certificate" in reason.lower():
        return SetupError(
            f"Redis's TLS certificate was not accepted: {reason}\n"
            "Use the host name on the certificate. For a private authority, end REDIS_URL with ?ssl_ca_certs=<file>.\n"
            "If your provider signs its own and offers no file, as Heroku does, end it with ?ssl_cert_reqs=none, "
            "which encrypts but does not check who answers.\n"
            f"{ROOT_CERTIFICATES}"
        )
    if "max number of clients" in reason:
        return SetupError(
            "Redis allows no more clients.\nStop whatever else uses it, or choose a plan with more connections.", FAILED
        )
    return SetupError(
        f"Cannot use the Redis at REDIS_URL: {reason}\n"
        "Check that it is running, and the host and port; TLS, which most hosted ones use, needs rediss://.\n"
        "Or unset REDIS_URL, and the bot starts a private Redis of its own.",
        FAILED,
    )
