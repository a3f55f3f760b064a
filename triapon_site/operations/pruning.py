"""Removes guests who never came back, expired sessions, and answers kept for repeats."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.play.models import Game, Seat
from games.players.models import Player
from games.service import heartbeat, repeats, sweep
from games.service.models import Heartbeat
from triapon_site.accounts.user_data import erase_all

GUEST_LIFE = timedelta(days=30)
EVERY = timedelta(hours=1)


def prune_if_due() -> None:
    now, last = timezone.now(), heartbeat.current().pruned_at
    if last and now - last < EVERY:
        return
    Heartbeat.objects.update(pruned_at=now)
    Session.objects.filter(expire_date__lt=now).delete()
    repeats.prune()
    long_ago = now - GUEST_LIFE
    lately = Q(game__ended_at__isnull=True) | Q(game__ended_at__gt=long_ago)
    guests = Player.objects.filter(is_guest=True, joined_at__lt=long_ago).exclude(last_login__gt=long_ago)
    sweep.for_each(
        guests.exclude(Exists(Seat.objects.filter(lately, player=OuterRef("pk")))), "joined_at", _remove
    )


@transaction.atomic
def _remove(player_id: int) -> None:
    guest = Player.objects.select_for_update().filter(pk=player_id, is_guest=True).first()
    if guest is None:
        return
    somebody_else = Seat.objects.filter(game=OuterRef("pk"), player__isnull=False).exclude(player=guest)
    Game.objects.filter(seats__player=guest).exclude(Exists(somebody_else)).delete()
    erase_all(guest)
    # A game with other people keeps its seat, and so the nameless row.
    if not guest.seats.exists():
        guest.delete()
