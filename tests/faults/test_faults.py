import os

import pytest

from tests.faults.run import fault_run

pytestmark = [pytest.mark.live, pytest.mark.slow]

EMBEDDED = "TEST_DATABASE_URL" not in os.environ


def test_nothing_is_lost_in_a_short_fault_run():
    found = fault_run(seed=1, rounds=1, embedded=EMBEDDED)
    assert found["moves"] >= 25
    assert found["mails_due"]
    assert found["tournaments"]


@pytest.mark.once
def test_the_run_fails_when_the_sweep_is_switched_off():
    with pytest.raises(AssertionError, match="a stuck bot"):
        fault_run(seed=1, rounds=0, embedded=True, sweep=False, patience=10)
