"""Steps within a turn that follow each other closely are shown to the rest of the table together."""

from bot.store.records import TableRecord

QUIET_SECONDS = 4
LONGEST_RUN = 20


def shown_at(record: TableRecord) -> float:
    """When the latest change should be on the table's own message. Anything but such a step is shown at once."""
    if record.quick_steps_from is None:
        return 0
    longest = min(LONGEST_RUN, record.setup.timer / 2) if record.has_clock else LONGEST_RUN
    return min(record.changed_at + QUIET_SECONDS, record.quick_steps_from + longest)


def note_change(record: TableRecord, is_step: bool, now: float) -> None:
    run_goes_on = now < shown_at(record)
    record.quick_steps_from = None if not is_step else record.quick_steps_from if run_goes_on else now
    record.changed_at = now
