"""This app's share of a player's data."""

from django.db.models import F, Q

from games.players.models import Player
from games.tournaments import entries, rounds
from games.tournaments.locks import lock_tournament
from games.tournaments.models import Act, Tournament


def export(player: Player) -> dict[str, object]:
    entered = player.entries.order_by("pk")
    directed = Tournament.objects.filter(director=player).order_by("created_at")
    acts = Act.objects.filter(Q(actor=player) | Q(player=player) | Q(substitute=player)).order_by("pk")
    return {
        "tournament_entries": list(
            entered.values("tournament", "status", "byes", "place", "created_at", name=F("tournament__name"))
        ),
        "tournaments_directed": list(directed.values("id", "name", "format", "status", "created_at")),
        "tournament_log": list(acts.values("tournament", "kind", "game_id", "data", "reason", "at")),
    }


def erase(player: Player) -> None:
    """Results stay, under the account's new name."""
    leave_all(player)
    # A reason is the director's own words, and may name whom it is about.
    Act.objects.filter(Q(actor=player) | Q(player=player) | Q(substitute=player)).update(reason="")


def leave_all(player: Player) -> None:
    """The player is not paired again. `games.play` hands their seats over."""
    own = Q(director=player) | Q(pk__in=player.entries.values("tournament"))
    unfinished = Tournament.objects.filter(own, status__in=Tournament.UNFINISHED).order_by("pk")
    for tournament_id in list(unfinished.values_list("pk", flat=True)):
        with lock_tournament(tournament_id) as tournament:
            if not tournament.is_over:
                _leave(tournament, player)


def _leave(tournament: Tournament, player: Player) -> None:
    if entry := tournament.entries.filter(player=player).first():
        entries.strike(tournament, entry)
    # A club's organisers can direct in their place. Otherwise it runs only if it starts by itself.
    if tournament.director_id == player.pk and tournament.status == Tournament.Status.OPEN:
        if tournament.club_id:
            return
        if tournament.starts_at:
            Tournament.objects.filter(pk=tournament.pk).update(month_day=None)
        else:
            rounds.call_off(tournament, player)
