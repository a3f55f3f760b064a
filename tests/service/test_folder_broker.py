import subprocess
import sys

import pytest
from kombu import Connection

from games.service.folder_broker import Transport


@pytest.fixture
def connect(tmp_path):
    return lambda: Connection(transport=Transport, transport_options={"folder": str(tmp_path)})


def length(connect):
    with connect() as broker:
        return broker.default_channel.queue_declare("jobs").message_count


def test_what_a_worker_has_read_ahead_counts_until_it_starts(connect):
    with connect() as broker:
        queue = broker.SimpleQueue("jobs")
        for number in range(3):
            queue.put(number)
        queue.put("later", headers={"eta": "2030-01-01T00:00:00+00:00"})
        taken = [queue.get(timeout=30) for _ in range(4)]
        assert length(connect) == 3
        taken[0].ack()
        taken[1].reject()
        assert length(connect) == 1
        taken[3].ack()
    # A worker that stops puts back what it has not started.
    assert length(connect) == 1


def test_what_a_killed_worker_held_does_not_count_for_ever(connect, tmp_path):
    with connect() as broker:
        broker.SimpleQueue("jobs").put("lost")
    code = f"""
import kombu, time
options = {{"folder": {str(tmp_path)!r}}}
broker = kombu.Connection(transport="games.service.folder_broker:Transport", transport_options=options)
print(broker.SimpleQueue("jobs").get().payload, flush=True)
time.sleep(600)"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as worker:
        try:
            assert worker.stdout.readline() == b"lost\n"
            assert length(connect) == 1
        finally:
            worker.kill()
    assert length(connect) == 0
    assert not list((tmp_path / "jobs").iterdir())
