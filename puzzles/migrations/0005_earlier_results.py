import re
from datetime import datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations
from django.db.models import F
from django.utils import timezone

_UNPRINTABLE = re.compile(r"[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def fill(apps: Any, schema_editor: Any) -> None:
    attempts = apps.get_model("puzzles", "Attempt").objects
    attempts.filter(revealed_at__lt=F("solved_at")).update(is_copied=True)
    # Whoever gave up first had looked before solving, though a second look may have moved the time.
    attempts.filter(result="gave_up", solved_at__isnull=False).update(is_copied=True)

    solvers = apps.get_model("puzzles", "Solver").objects
    running = solvers.filter(last_day__gte=timezone.now().date() - timedelta(days=3))
    for pk, last_day, zone in list(running.values_list("pk", "last_day", "player__time_zone")):
        until = datetime.combine(last_day + timedelta(days=2), time.min, ZoneInfo(zone))
        solvers.filter(pk=pk).update(days_until=until)

    puzzles = apps.get_model("puzzles", "Puzzle").objects
    for pk, title in list(puzzles.exclude(title="").values_list("pk", "title")):
        if (clean := " ".join(_UNPRINTABLE.sub("", title).split())) != title:
            puzzles.filter(pk=pk).update(title=clean)


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0004_course_and_curation")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
