"""What a pass of the painter means for a table's clock: start it, try again later, or give up."""

import logging
from collections.abc import Mapping

from bot import clock
from bot.tables import schedule
from bot.tables.sitting import Sitting
from cogs.common import failures
from cogs.common.canvas import TABLE_SLOT

LONGEST_BACKOFF = 5 * clock.MINUTE
# Attempts are counted rather than hours, so that time for which the bot was off does not count.
REFUSALS_OF_A_DAY = clock.DAY // LONGEST_BACKOFF
ATTEMPTS_ONCE_CLOSED = 20
DELETIONS_ALLOWED = 10

Errors = Mapping[str, BaseException]
"""What went wrong, by slot."""

log = logging.getLogger(__name__)


def note(sitting: Sitting, errors: Errors, held_back: bool) -> float | None:
    """Update the table's `Painting`, and return when it is next due."""
    painting, now = sitting.stored.painting, clock.now()
    painting.failures = painting.failures + 1 if errors or held_back else 0
    if errors and painting.failures == 1:
        why = failures.describe(next(iter(errors.values())))
        log.warning("Discord did not take a message (%s)", why, extra={"table": str(sitting.stored.id)})
    if not held_back:
        refused = TABLE_SLOT in errors and failures.status_of(errors[TABLE_SLOT]) == failures.FORBIDDEN_STATUS
        painting.refusals = painting.refusals + 1 if refused else 0
        seen = errors.keys().isdisjoint([TABLE_SLOT, *map(str, sitting.actors)])
        if seen and painting.countdown != sitting.countdown_name:
            painting.countdown, painting.shown_at = sitting.countdown_name, now

    times = [due.at] if (due := schedule.next_due(sitting)) else []
    gone = bool(errors) and all(failures.code_of(error) in failures.PLACE_GONE for error in errors.values())
    hopeless = sitting.table.phase == "closed" and (gone or painting.failures > ATTEMPTS_ONCE_CLOSED)
    if painting.failures and not hopeless:
        times.append(now + min(2 ** min(painting.failures - 1, 10), LONGEST_BACKOFF))
    return min(times, default=None)


def reason_to_close(sitting: Sitting, errors: Errors) -> str:
    stored = sitting.stored
    if stored.table.phase == "closed":
        return ""
    if TABLE_SLOT in errors and failures.code_of(errors[TABLE_SLOT]) in failures.PLACE_GONE:
        return "The table's channel is gone."
    if stored.painting.refusals > REFUSALS_OF_A_DAY and sitting.now - stored.table.changed_at > clock.DAY:
        return "I lacked the permissions to show the table for a whole day."
    if TABLE_SLOT in stored.posted and stored.posted[TABLE_SLOT].deletions >= DELETIONS_ALLOWED:
        return "Something keeps deleting the table's message."
    return ""
