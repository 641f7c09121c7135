import itertools
import signal

import pytest

from bot.runtime import process_pool


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")
def test_a_job_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(process_pool, "LONGEST_JOB", 0.05)
    with pytest.raises(TimeoutError):
        process_pool._within_limit(lambda: any(number < 0 for number in itertools.count()))
    assert process_pool._within_limit(max, 1, 2) == 2
