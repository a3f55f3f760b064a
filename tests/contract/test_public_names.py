"""What programs outside the project may name. Add to these lists; never take from them."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from celery import current_app
from django.apps import apps
from django.core.management import get_commands

DATA = Path(__file__).parents[1] / "data"

_IMPORT_ALL = """
import importlib, sys, django
django.setup()
for line in sys.stdin:
    path, _, names = line.partition(":")
    module = importlib.import_module(path)
    sys.stdout.writelines(f"{path}.{name}\\n" for name in names.split() if not hasattr(module, name))
"""


def test_the_public_imports_stay():
    """In a process of its own, because importing `wsgi` starts the heartbeat."""
    done = subprocess.run(
        [sys.executable, "-c", _IMPORT_ALL],
        input=(DATA / "public_imports.txt").read_text(),
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"},
        cwd=DATA.parents[1],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (0, ""), done.stderr


@pytest.mark.parametrize(
    "name",
    [
        *("sweep", "answer_probe", "play_bot", "review_game", "find_hint", "prove_wanted", "work_on_puzzles"),
        *("notifications.dispatch", "notifications.deliver"),
    ],
)
def test_a_task_that_a_release_has_queued_still_runs(name):
    assert name in current_app.tasks


def test_the_commands_and_tables_stay():
    assert {"adduser", "backup", "doctor", "inbound", "puzzles", "restore"} <= set(get_commands())
    with zipfile.ZipFile(DATA / "sites" / "0.1.0.backup") as backup:
        released = {Path(name).stem for name in backup.namelist() if name.endswith(".jsonl")}
    assert released <= {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
