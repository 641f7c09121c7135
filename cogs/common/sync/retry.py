"""What a pass of the reconciler means for a table's clock: start it, try again later, or give up."""

import logging
from collections.abc import Mapping

from bot import clock
from bot.tables import schedule
from bot.tables.table import Table
from cogs.common.sync import failures
from cogs.common.sync.executor import TABLE_SLOT

LONGEST_BACKOFF = 5 * clock.MINUTE
# Attempts are counted rather than hours, so that time for which the bot was off does not count.
REFUSALS_OF_A_DAY = clock.DAY // LONGEST_BACKOFF
ATTEMPTS_ONCE_CLOSED = 20
DELETIONS_ALLOWED = 10

Errors = Mapping[str, BaseException]
"""What went wrong, by slot."""

log = logging.getLogger(__name__)


def note(table: Table, errors: Errors, held_back: bool) -> float | None:
    """Update the table's `SyncStatus`, and return when it is next due."""
    painting, now = table.stored.painting, clock.now()
    painting.failures = painting.failures + 1 if errors or held_back else 0
    if errors and painting.failures == 1:
        why = failures.describe(next(iter(errors.values())))
        log.warning("Discord did not take a message (%s)", why, extra={"table": str(table.stored.id)})
    if not held_back:
        refused = TABLE_SLOT in errors and failures.status_of(errors[TABLE_SLOT]) == failures.FORBIDDEN_STATUS
        painting.refusals = painting.refusals + 1 if refused else 0
        seen = errors.keys().isdisjoint([TABLE_SLOT, *map(str, table.actors)])
        if seen and painting.countdown != table.countdown_name:
            painting.countdown, painting.shown_at = table.countdown_name, now

    times = [due.at] if (due := schedule.next_due(table)) else []
    gone = bool(errors) and all(failures.code_of(error) in failures.PLACE_GONE for error in errors.values())
    hopeless = table.record.phase == "closed" and (gone or painting.failures > ATTEMPTS_ONCE_CLOSED)
    if painting.failures and not hopeless:
        times.append(now + min(2 ** min(painting.failures - 1, 10), LONGEST_BACKOFF))
    return min(times, default=None)


def reason_to_close(table: Table, errors: Errors) -> str:
    stored = table.stored
    if stored.record.phase == "closed":
        return ""
    if TABLE_SLOT in errors and failures.code_of(errors[TABLE_SLOT]) in failures.PLACE_GONE:
        return "The table's channel is gone."
    if stored.painting.refusals > REFUSALS_OF_A_DAY and table.now - stored.record.changed_at > clock.DAY:
        return "I lacked the permissions to show the table for a whole day."
    if TABLE_SLOT in stored.posted and stored.posted[TABLE_SLOT].deletions >= DELETIONS_ALLOWED:
        return "Something keeps deleting the table's message."
    return ""
