"""Posts what entrants are told. `letters` puts it into words."""

from collections.abc import Iterable

from games.notifications import kinds, outbox, preferences
from games.notifications.models import Channel, Notice, Preferences
from games.tournaments.models import Act, Entry, Tournament

ROUND, FINISH, ACT, ANSWER = "tournament_round", "tournament_over", "tournament_act", "tournament_reply"

# A game's id is a topic too.
_TOPIC = "tournament-"


def topic_of(tournament_id: str) -> str:
    return f"{_TOPIC}{tournament_id}"


def tournament_id_of(notice: Notice) -> str:
    return notice.topic.removeprefix(_TOPIC)


def everybody(tournament: Tournament) -> list[int | None]:
    """The ids of the players who still take part, and of the director."""
    entries = tournament.entries.filter(status__in=(Entry.Status.PLAYING, Entry.Status.RESERVE))
    return [tournament.director_id, *entries.values_list("player", flat=True)]


def without_round_mail(tournament: Tournament) -> set[int]:
    """The ids of those who have switched it off, and must still hear of their first turns."""
    kind = kinds.find(ROUND)
    assert kind is not None
    found = Preferences.objects.filter(player__in=tournament.entries.values("player"))
    return {each.player_id for each in found if not preferences.is_chosen(each, kind, Channel.MAIL)}


def post_round(tournament: Tournament, entries: Iterable[Entry]) -> None:
    _post(ROUND, tournament.pk, (entry.player_id for entry in entries), round=tournament.round)


def post_finish(tournament: Tournament, entries: Iterable[Entry]) -> None:
    _post(FINISH, tournament.pk, (tournament.director_id, *(entry.player_id for entry in entries)))


def post_act(act: Act, player_ids: Iterable[int | None]) -> None:
    _post(ACT, act.tournament_id, (pk for pk in player_ids if pk != act.actor_id), act=act.pk)


def _post(kind: str, tournament_id: str, player_ids: Iterable[int | None], **data: int) -> None:
    topic, told = topic_of(tournament_id), sorted(set(filter(None, player_ids)))
    outbox.post([Notice(player_id=pk, kind=kind, topic=topic, data=data) for pk in told])
