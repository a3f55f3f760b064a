from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("web_at", models.DateTimeField(help_text="The last beat of any web process.", null=True)),
                (
                    "was_interrupted",
                    models.BooleanField(default=False, help_text="The web missed beats since `alive_at`."),
                ),
                (
                    "alive_at",
                    models.DateTimeField(
                        help_text="Up to here, all lost time has been given back.", null=True
                    ),
                ),
                ("swept_at", models.DateTimeField(help_text="When a sweep last ran to its end.", null=True)),
                ("pruned_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Probe",
            fields=[
                ("queue", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("at", models.DateTimeField()),
            ],
        ),
    ]
