import itertools
import signal

import pytest

from bot import thinking


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")
def test_a_job_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(thinking, "LONGEST_JOB", 0.05)
    with pytest.raises(TimeoutError):
        thinking._within_limit(lambda: any(number < 0 for number in itertools.count()))
    assert thinking._within_limit(max, 1, 2) == 2
