"""What failed calls mean for a table: try again later, or give up."""

import logging
from collections.abc import Mapping

from bot import clock
from bot.store.messages import TABLE_SLOT
from bot.store.synced import Synced
from bot.tables.table import Table
from cogs.common.sync import failures
from rules.game import Event
from rules.text import Text

LONGEST_BACKOFF = 5 * clock.MINUTE
# Attempts are counted rather than hours, so that time for which the bot was off does not count.
REFUSALS_OF_A_DAY = clock.DAY // LONGEST_BACKOFF
ATTEMPTS_ONCE_CLOSED = 20
DELETIONS_ALLOWED = 10
CHANNEL_GONE = Event("channel-gone", Text("The table's channel is gone."))

Errors = Mapping[str, BaseException]
"""What went wrong, by slot."""

log = logging.getLogger(__name__)


def count_failures(stored: Synced, errors: Errors, held_back: bool) -> None:
    sync = stored.sync
    sync.failures = sync.failures + 1 if errors or held_back else 0
    if errors and sync.failures == 1:
        why = failures.describe(next(iter(errors.values())))
        log.warning("Discord did not take a message (%s)", why, extra={"table": str(stored.id)})
    if not held_back:
        refused = TABLE_SLOT in errors and failures.status_of(errors[TABLE_SLOT]) == failures.FORBIDDEN_STATUS
        sync.refusals = sync.refusals + 1 if refused else 0


def retry_at(stored: Synced, errors: Errors, closed: bool) -> float | None:
    failed = stored.sync.failures
    gone = bool(errors) and all(failures.code_of(error) in failures.PLACE_GONE for error in errors.values())
    hopeless = closed and (gone or failed > ATTEMPTS_ONCE_CLOSED)
    return clock.now() + min(2 ** min(failed - 1, 10), LONGEST_BACKOFF) if failed and not hopeless else None


def reason_to_close(table: Table, errors: Errors) -> Event | None:
    stored = table.stored
    if stored.record.phase == "closed":
        return None
    if TABLE_SLOT in errors and failures.code_of(errors[TABLE_SLOT]) in failures.PLACE_GONE:
        return CHANNEL_GONE
    if stored.sync.refusals > REFUSALS_OF_A_DAY and table.now - stored.record.changed_at > clock.DAY:
        return Event("not-allowed", Text("I lacked the permissions to show the table for a whole day."))
    if TABLE_SLOT in stored.posted and stored.posted[TABLE_SLOT].deletions >= DELETIONS_ALLOWED:
        return Event("deleted", Text("Something keeps deleting the table's message."))
    return None
