from django.apps.registry import Apps
from django.db import migrations


def erase_again(apps: Apps, schema_editor: object) -> None:
    """Earlier deletions left names and chat in others' notices, and at times an address or a game."""
    erasure = apps.get_model("players", "Erasure")
    deleted = apps.get_model("players", "Player").objects.filter(
        username__startswith="deleted-", is_active=False
    )
    deleted.update(email="", email_verified=False)
    erasure.objects.bulk_create(
        [erasure(player_id=pk) for pk in deleted.values_list("pk", flat=True)], ignore_conflicts=True
    )


class Migration(migrations.Migration):
    dependencies = [("players", "0002_former_addresses_and_erasures")]
    operations = [migrations.RunPython(erase_again, migrations.RunPython.noop)]
