"""Deleting an account: it is closed at once, and an `Erasure` stands for the work that is left."""

import logging
from datetime import timedelta

from celery import shared_task
from django.contrib.admin.models import LogEntry
from django.db import OperationalError, transaction
from django.db.models import CharField, Model, Q, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

import games.clubs.user_data
import games.notifications.user_data
import games.play.user_data
import games.players.user_data
import games.tournaments.user_data
import puzzles.user_data
from games.play.models import Partnership
from games.players.models import Erasure, Player
from games.service import sweep
from games.service.queueing import enqueue

logger = logging.getLogger(__name__)

# How many games one round leaves. With no more than these, the request does the first round itself.
GAMES_A_ROUND = 50
LEASE = timedelta(minutes=1)
# Requests and tasks that began before the deletion may still write. Rounds go on until none can be left.
WATCHED_FOR = timedelta(minutes=10)


def delete(player: Player) -> None:
    with transaction.atomic():
        games.players.user_data.close(player)
        Erasure.objects.get_or_create(player=player)
    if games.play.user_data.seats_to_leave(player)[GAMES_A_ROUND:].exists():
        enqueue(erase_account, player.pk)
        return
    try:
        erase_account(player.pk)
    except OperationalError as error:
        # The account is closed, so its owner could not ask again.
        logger.warning("The sweep will finish erasing player %s: %s", player.pk, error)


@shared_task(name="accounts.erase")
def erase_account(player_id: int) -> None:
    """One round, if it is due and nobody else is at it."""
    now, row = timezone.now(), Erasure.objects.filter(player=player_id)
    if not row.filter(due_at__lte=now).update(due_at=now + LEASE):
        return
    erasure = row.select_related("player").get()
    player = erasure.player
    if not erasure.has_begun:
        games.play.user_data.note_new_name(player)
    # Each game by itself: one transaction over them all could deadlock with games that are ending.
    has_left_some = games.play.user_data.leave_games(player, most=GAMES_A_ROUND) > 0
    has_more = games.play.user_data.seats_to_leave(player).exists()
    is_midway = has_left_some and has_more
    if not (is_midway and erasure.has_begun):
        _erase_data(player)
    age = now - erasure.deleted_at
    if is_midway:
        row.update(has_begun=True, due_at=now)
        enqueue(erase_account, player_id)
    elif has_more or age < WATCHED_FOR:
        row.update(has_begun=True, due_at=now + min(age, WATCHED_FOR))
    else:
        row.delete()


def queue_due() -> None:
    due = Erasure.objects.filter(due_at__lte=timezone.now())
    sweep.for_each(due, "due_at", lambda player_id: enqueue(erase_account, player_id))


def _erase_data(player: Player) -> None:
    with transaction.atomic():
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        for app in (
            puzzles.user_data,
            games.clubs.user_data,
            games.tournaments.user_data,
            games.play.user_data,
            games.notifications.user_data,
            games.players.user_data,
        ):
            app.erase(player)
    games.play.user_data.erase_from_notices(player)
    _rename_in_admin_log(Player.objects.filter(pk=player.pk))
    _rename_in_admin_log(player.reports_against.all())
    _rename_in_admin_log(Partnership.objects.filter(Q(first=player) | Q(second=player)))


def _rename_in_admin_log(rows: QuerySet[Model]) -> None:
    """The admin's history keeps what each row was called when it was edited."""
    entries = LogEntry.objects.filter(
        content_type__app_label=rows.model._meta.app_label,
        content_type__model=rows.model._meta.model_name,
        object_id__in=rows.values(pk_as_text=Cast("pk", CharField())),
    )
    for entry in entries:
        entries.filter(pk=entry.pk).update(object_repr=str(entry.get_edited_object()))
