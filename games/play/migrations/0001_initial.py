import datetime

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.service.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.service.ids.new_id, max_length=8, primary_key=True, serialize=False
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        default=0, help_text="Rises with every change; it is the ETag."
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("active", "Active"),
                            ("finished", "Finished"),
                            ("aborted", "Aborted"),
                        ],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("rules_version", models.PositiveSmallIntegerField(default=1)),
                ("variant", models.CharField(max_length=8)),
                ("rated", models.BooleanField(default=False)),
                ("private", models.BooleanField(default=False)),
                (
                    "on_leave",
                    models.CharField(
                        choices=[("remove", "Remove"), ("caretaker", "Caretaker")],
                        default="remove",
                        max_length=9,
                    ),
                ),
                (
                    "clock_kind",
                    models.CharField(
                        choices=[("per_move", "Per Move"), ("fischer", "Fischer")], max_length=8
                    ),
                ),
                ("clock_seconds", models.PositiveIntegerField()),
                ("clock_increment", models.PositiveIntegerField(default=0)),
                ("clock_max", models.PositiveIntegerField(default=0)),
                ("weekend_pause", models.BooleanField(default=False)),
                ("random_seats", models.BooleanField(default=False)),
                (
                    "is_listed",
                    models.BooleanField(
                        default=False, help_text="In the lobby: waiting, public, a seat open."
                    ),
                ),
                (
                    "invitation",
                    models.CharField(
                        blank=True, help_text="The secret of its invitation link.", max_length=22
                    ),
                ),
                ("min_rating", models.SmallIntegerField(blank=True, null=True)),
                ("max_rating", models.SmallIntegerField(blank=True, null=True)),
                ("min_reliability", models.PositiveSmallIntegerField(default=0)),
                (
                    "bot_level",
                    models.PositiveSmallIntegerField(help_text="For a caretaker, and for seats left open."),
                ),
                ("start", models.CharField(max_length=100)),
                ("position", models.CharField(max_length=100)),
                ("move_text", models.TextField(blank=True)),
                ("ply", models.PositiveIntegerField(default=0)),
                (
                    "earlier",
                    models.TextField(blank=True, help_text="Repetition keys since QUIET was 0, one a line."),
                ),
                (
                    "out",
                    models.CharField(
                        blank=True, help_text="Colours in the order they went out.", max_length=3
                    ),
                ),
                (
                    "reason",
                    models.CharField(blank=True, help_text="Why it finished, or was aborted.", max_length=12),
                ),
                ("draw_declined_by", models.CharField(blank=True, max_length=1)),
                ("takeback_for", models.CharField(blank=True, max_length=1)),
                (
                    "turn_started_at",
                    models.DateTimeField(blank=True, help_text="Or its clock was restarted.", null=True),
                ),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                ("paused_until", models.DateTimeField(blank=True, null=True)),
                (
                    "remind_at",
                    models.DateTimeField(
                        blank=True, help_text="When to consider a reminder next.", null=True
                    ),
                ),
                (
                    "bot_due_at",
                    models.DateTimeField(blank=True, help_text="When to wake the bot again.", null=True),
                ),
                (
                    "fill_at",
                    models.DateTimeField(blank=True, help_text="When bots take the open seats.", null=True),
                ),
                ("expires_at", models.DateTimeField(blank=True, null=True)),
                (
                    "creator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="play.game",
                    ),
                ),
                (
                    "to_move",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Hint",
            fields=[
                ("position", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("asked_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "due_at",
                    models.DateTimeField(
                        db_index=True, help_text="When to queue it again, until done.", null=True
                    ),
                ),
                ("move", models.CharField(blank=True, max_length=16)),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="review",
                        serialize=False,
                        to="play.game",
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        db_index=True, help_text="When to queue it again, until done.", null=True
                    ),
                ),
                ("findings", models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="ChatMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("ply", models.PositiveIntegerField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat_messages",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="chat", to="play.game"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ply", models.PositiveIntegerField(help_text="The number of moves before it.")),
                (
                    "letter",
                    models.CharField(help_text="The colour that moved, left or took back.", max_length=1),
                ),
                ("text", models.CharField(max_length=16)),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("player", "Player"),
                            ("bot", "Bot"),
                            ("plan", "Plan"),
                            ("forced", "Forced"),
                            ("clock", "Clock"),
                        ],
                        max_length=6,
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="move_rows",
                        to="play.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="play.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Partnership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("games", models.PositiveIntegerField(default=0)),
                ("rated_games", models.PositiveIntegerField(default=0)),
                (
                    "third_came_last",
                    models.PositiveIntegerField(default=0, help_text="Of the rated games; a third is par."),
                ),
                ("last_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "first",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveSmallIntegerField(help_text="0 is red, 1 yellow, 2 blue.")),
                (
                    "bot_level",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="With a player: caretaker.", null=True
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("invited", "Invited"),
                            ("playing", "Playing"),
                            ("eliminated", "Eliminated"),
                            ("resigned", "Resigned"),
                            ("timed_out", "Timed Out"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "was_named",
                    models.BooleanField(default=False, help_text="Challenged by name, or the creator."),
                ),
                ("has_moved", models.BooleanField(default=False)),
                ("left_at_ply", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "time_left",
                    models.DurationField(
                        default=datetime.timedelta, help_text="While its clock runs, see the deadline."
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        default="UTC", help_text="For weekends; fixed at the start.", max_length=64
                    ),
                ),
                ("agrees_to_draw", models.BooleanField(default=False)),
                ("agrees_to_takeback", models.BooleanField(default=False)),
                ("plan", models.JSONField(blank=True, help_text="Private to the player.", null=True)),
                ("rating", models.SmallIntegerField(blank=True, help_text="Before the game.", null=True)),
                ("rating_change", models.SmallIntegerField(blank=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="play.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["index"],
            },
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("deadline__isnull", False)),
                fields=["deadline", "id"],
                name="game_deadline",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("remind_at__isnull", False)),
                fields=["remind_at", "id"],
                name="game_remind_at",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("bot_due_at__isnull", False)),
                fields=["bot_due_at", "id"],
                name="game_bot_due_at",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("fill_at__isnull", False)), fields=["fill_at", "id"], name="game_fill_at"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("expires_at__isnull", False)),
                fields=["expires_at", "id"],
                name="game_expires_at",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("to_move__isnull", False)), fields=["to_move", "id"], name="game_to_move"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["created_at", "id"], name="game_newest"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["status", "created_at", "id"], name="game_by_status"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("is_listed", True)), fields=["created_at", "id"], name="game_lobby"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("status", "finished")), fields=["ended_at", "id"], name="game_finished"
            ),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("game", "ply"), name="one_move_a_ply"),
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.UniqueConstraint(fields=("game", "player"), name="one_note_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="partnership",
            constraint=models.UniqueConstraint(fields=("first", "second"), name="one_row_a_pair"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "index"), name="one_seat_a_colour"),
        ),
    ]
