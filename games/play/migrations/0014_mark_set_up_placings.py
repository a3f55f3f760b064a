from typing import Any

from django.db import migrations

from games.play.archive.counting import USUAL_STARTS


def mark(apps: Any, schema_editor: object) -> None:
    placings = apps.get_model("play", "Placing").objects
    placings.exclude(game__opening="quick").exclude(game__start__in=USUAL_STARTS).update(is_set_up=True)


class Migration(migrations.Migration):
    dependencies = [("play", "0013_set_up_placings")]
    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
