"""A tournament's row is locked after any player's and before any game's."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.service.problems import Conflict
from games.text.refusals import tournaments as refusals
from games.tournaments.models import Tournament


@contextmanager
def lock_tournament(tournament_id: str) -> Iterator[Tournament]:
    with transaction.atomic():
        rows = Tournament.objects.select_for_update(no_key=True, of=["self"])
        yield rows.select_related("club", "director").get(pk=tournament_id)


def require_status(tournament: Tournament, *statuses: Tournament.Status) -> None:
    """Raises Conflict."""
    if tournament.status not in statuses:
        raise Conflict(refusals.IS[tournament.status])
