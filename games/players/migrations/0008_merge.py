from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("players", "0007_follows_and_level_ratings"), ("players", "0007_staff_invitations")]
