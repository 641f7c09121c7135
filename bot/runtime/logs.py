"""Logging as text or JSON. A line names its table when it has one, and never holds a secret or a hand."""

import json
import logging
import re
from datetime import UTC, datetime
from urllib.parse import unquote, unquote_plus

import aiohttp

from bot.settings import Settings

HIDDEN = "[hidden]"
SHORTEST_SECRET = 4  # Hiding every "a" would ruin the log, and give the password away.

_PASSWORD_IN_URL = re.compile(r"(://[^:/@\s]*:)(\S+)(@)")
_PASSWORD_IN_QUERY = re.compile(r"(password=)([^&\s]+)()")
_REVEALING = (  # Each hides its second group.
    _PASSWORD_IN_URL,
    _PASSWORD_IN_QUERY,
    re.compile(r"(/(?:webhooks|interactions)/\d+/)([\w.-]+)()"),  # An interaction's token.
    re.compile(r"(input_value=)(.*)(, input_type=)"),  # pydantic quotes the record that it refuses.
    re.compile(r"(Command # \d+ \(\w+ )(.*)(\) of pipeline)"),  # redis-py quotes the data of a failed command.
)


class Redactor:
    """Takes the secrets out of any text."""

    def __init__(self, settings: Settings) -> None:
        secrets = {settings.discord_token.get_secret_value()} if settings.discord_token else set()
        url = settings.redis_url.get_secret_value() if settings.redis_url else ""
        for pattern in (_PASSWORD_IN_URL, _PASSWORD_IN_QUERY):
            for _, password, _ in pattern.findall(url):
                secrets |= {password, unquote(password), unquote_plus(password)}
        self._secrets = sorted((secret for secret in secrets if len(secret) >= SHORTEST_SECRET), key=len, reverse=True)

    def __call__(self, text: str) -> str:
        for pattern in _REVEALING:
            text = pattern.sub(rf"\1{HIDDEN}\3", text)
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        return text


class Formatter(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._redact = Redactor(settings)
        self._as_json = settings.log_format == "json"

    def format(self, record: logging.LogRecord) -> str:
        fields = self._fields(record)
        if self._as_json:
            return json.dumps(fields)
        table = f" [table {fields['table']}]" if "table" in fields else ""
        line = f"{fields['time']} {record.levelname:<7} {record.name}{table}: {fields['message']}"
        return f"{line}\n{fields['exception']}" if "exception" in fields else line

    def _fields(self, record: logging.LogRecord) -> dict[str, str]:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")[:-6] + "Z",
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": self._redact(record.getMessage()),
        }
        if (table := getattr(record, "table", None)) is not None:
            fields["table"] = str(table)
        if record.exc_info and (error := record.exc_info[1]):
            if record.name.startswith("discord.") and isinstance(error, aiohttp.ClientError | OSError):
                # The library retries a lost connection by itself: the cause is news, the traceback is not.
                fields["message"] += self._redact(f" ({type(error).__name__}: {error})")
            else:
                fields["exception"] = self._redact(self.formatException(record.exc_info))
        return fields


def configure(settings: Settings) -> None:
    """Send every log record to standard error."""
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(settings))
    # Only our own loggers go down to debug: discord.py's would print whole payloads, hands included.
    logging.basicConfig(handlers=[handler], level=max(level, logging.INFO), force=True)
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level)
    logging.captureWarnings(True)
