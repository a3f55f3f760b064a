"""A process that lives but does no work is restarted."""

import multiprocessing
import time

import pytest

from tests.support.servers import wait_for
from triapon_site.operations.monitoring import marks
from triapon_site.processes import deafness, supervisor

CHILDREN = ["web 1", "default worker", "search", "scheduler"]


def failing(check):
    return f"said.{marks.COMMAND}.{check}"


@pytest.fixture(autouse=True)
def own_marks(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def test_only_a_lasting_trouble_with_no_excuse_restarts_and_ever_more_rarely(monkeypatch):
    judge = deafness.Deafness()

    def at(seconds):
        monkeypatch.setattr(time, "monotonic", lambda: seconds)
        return set(judge.find(CHILDREN))

    for check in ("scheduler", "broker", "backup"):
        marks.put(failing(check))
    assert at(0) == at(1000) == set()
    marks.remove(failing("broker"))
    assert at(1001) == at(1090) == set()
    assert at(1091) == {"default worker", "scheduler"}
    assert at(1270) == set()
    assert at(1271) == {"default worker", "scheduler"}
    marks.remove(failing("scheduler"))
    marks.put(failing("web"))
    assert (at(5000), at(5090)) == (set(), {"web 1"})


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_supervisor_restarts_the_deaf_child_alone(settings, monkeypatch, tmp_path):
    settings.SWEEP_SECONDS = 0.1
    monkeypatch.setattr(deafness, "LEAST_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(supervisor.connections, "close_all", lambda: None)
    starts = tmp_path / "starts"
    starts.touch()

    def role():
        with starts.open("a") as file:
            print(multiprocessing.current_process().name, file=file)
        time.sleep(600)

    roles = {"web 1": role, "scheduler": role}
    running = multiprocessing.get_context("fork").Process(target=supervisor.supervise, args=(roles,))
    running.start()
    try:
        marks.put(failing("scheduler"))
        wait_for(
            lambda: starts.read_text().count("scheduler") > 1 and "web" in starts.read_text(), "a restart"
        )
    finally:
        running.terminate()
        running.join()
    assert starts.read_text().count("web") == 1
    assert not marks.deaths(60)
