"""How things stand for any number of streams, in a fixed number of queries that load no model."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Count, Max, Q
from django.utils import timezone

from games.notifications.models import Notice
from games.play.models import Game, Seat
from games.play.selectors import version_of
from games.players.models import Player
from games.players.tokens import valid_tokens
from triapon_site.streams.stream import GameMark, InboxMark, Stream

# For the chat after a game, and its rematch.
COVERED_AFTER_END = timedelta(days=1)


def _game_marks(condition: Q) -> dict[str, GameMark]:
    rows = Game.objects.filter(condition).values_list("pk", "version", "ply", "to_move")
    return {pk: GameMark(version, ply, to_move) for pk, version, ply, to_move in rows}


def _marks_by_player(players: set[int]) -> dict[int, dict[str, GameMark]]:
    covered = Q(game__status__in=Game.UNFINISHED) | Q(game__ended_at__gt=timezone.now() - COVERED_AFTER_END)
    seats = Seat.objects.filter(covered, player__in=players).order_by()
    found: dict[int, dict[str, GameMark]] = defaultdict(dict)
    for player, pk, version, ply, to_move in seats.values_list(
        "player", "game", "game__version", "game__ply", "game__to_move"
    ):
        found[player][pk] = GameMark(version, ply, to_move)
    return found


def _inbox_marks(players: set[int]) -> dict[int, InboxMark]:
    unread = Notice.objects.filter(player__in=players, in_inbox=True, is_read=False)
    rows = unread.values_list("player").annotate(Count("pk"), Max("pk"))
    return {player: InboxMark(count, newest) for player, count, newest in rows}


class Survey:
    def __init__(self, streams: Collection[Stream]) -> None:
        watched = {stream.game_id for stream in streams if stream.game_id}
        players = {stream.player.pk for stream in streams if stream.player and stream.follows_player}
        self._watched = _game_marks(Q(pk__in=watched)) if watched else {}
        self._lobby = _game_marks(Q(is_listed=True)) if any(stream.is_lobby for stream in streams) else {}
        self._own = _marks_by_player(players) if players else {}
        self._inboxes = _inbox_marks(players) if players else {}

    def games_of(self, player: Player) -> dict[str, GameMark]:
        return self._own.get(player.pk, {})

    def inbox_of(self, player: Player) -> InboxMark:
        return self._inboxes.get(player.pk) or InboxMark()

    def covered_by(self, stream: Stream) -> dict[str, GameMark]:
        if stream.game_id:
            mark = self._watched.get(stream.game_id)
            return {stream.game_id: mark} if mark else {}
        return self.games_of(stream.player) if stream.player and stream.is_own else self._lobby


def shut_out(streams: Collection[Stream]) -> list[Stream]:
    """Those whose token or session would no longer be accepted, and onlookers who may no longer look."""
    by_token = [stream for stream in streams if stream.token_id]
    by_session = [(stream, stream.player) for stream in streams if stream.session_key and stream.player]
    ended = [
        stream
        for stream in streams
        if stream.is_onlooker and stream.game_id and version_of(stream.game_id, stream.player) is None
    ]
    if by_token:
        held = valid_tokens().filter(pk__in={stream.token_id for stream in by_token})
        tokens = set(held.order_by().values_list("pk", flat=True))
        ended += [stream for stream in by_token if stream.token_id not in tokens]
    if by_session:
        sessions = Session.objects.filter(pk__in={stream.session_key for stream, _ in by_session})
        keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
        players = Player.objects.filter(pk__in={player.pk for _, player in by_session}, is_active=True)
        # What `get_session_auth_hash` is made of.
        secrets = set(players.values_list("pk", "password", "session_version"))
        ended += [
            stream
            for stream, player in by_session
            if stream.session_key not in keys
            or (player.pk, player.password, player.session_version) not in secrets
        ]
    return ended
