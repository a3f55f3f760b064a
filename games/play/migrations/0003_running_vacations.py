from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations


def add_running_vacations(apps: Apps, schema_editor: object) -> None:
    """Nothing recorded whether one began by itself, so a move ends none of these."""
    vacation = apps.get_model("play", "Vacation")
    away = apps.get_model("players", "Player").objects.filter(away_until__isnull=False)
    vacation.objects.bulk_create(
        (
            vacation(player_id=pk, began_at=since, ends_at=until, warn_at=until - timedelta(days=1))
            for pk, since, until in away.values_list("pk", "allowance_at", "away_until")
        ),
        batch_size=500,
    )


def remove_vacations(apps: Apps, schema_editor: object) -> None:
    apps.get_model("play", "Vacation").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("play", "0002_vacations_and_increments")]

    operations = [migrations.RunPython(add_running_vacations, remove_vacations)]
