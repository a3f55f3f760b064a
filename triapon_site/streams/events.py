"""Compares what streams have been told with the database, and tells them the difference."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress

from django.db.models import Max
from django.utils import translation

from games.notifications import inbox
from games.notifications.api.serializers import NoticeSerializer
from games.play import selectors
from games.play.api.game_json import game_json
from games.play.chat.chat_messages import chat_of
from games.play.models import ChatMessage, Game, Seat
from games.players.models import Player
from games.service.problems import Forbidden, NotFound
from triapon_site.streams.serializers import ChatEventSerializer, badges_json
from triapon_site.streams.stream import GameMark, Stream
from triapon_site.streams.survey import Survey

MOST_NOTICES_AT_ONCE = 100


def begin(stream: Stream, *, with_games: bool) -> None:
    """What is already in the chat and the inbox is not news."""
    if stream.player and "chat" in stream.names:
        stream.chat_before = ChatMessage.objects.aggregate(last=Max("pk"))["last"] or 0
    survey = Survey([stream])
    stream.games = dict(survey.covered_by(stream))
    if with_games and "game" in stream.names:
        games = Game.objects.filter(pk__in=stream.games, status__in=Game.UNFINISHED)
        for game in selectors.with_seats(games).order_by("created_at", "pk"):
            _tell_game(stream, game, list(game.seats.all()), since_ply=game.ply)
    if stream.player and stream.follows_player:
        stream.inbox = survey.inbox_of(stream.player)
        stream.notices_before = stream.inbox.newest
        _tell_badges(stream, stream.player, survey)


def catch_up(streams: Collection[Stream]) -> None:
    """A stream's state changes only with what it is told, so after a database error nothing is missing."""
    survey = Survey(streams)
    behind = {}
    for stream in streams:
        if stream.names & {"game", "chat"} and (covered := survey.covered_by(stream)) != stream.games:
            behind[stream] = covered
    if behind:
        _tell_games(behind)
    for stream in streams:
        if stream.player and stream.follows_player:
            _tell_notices(stream, stream.player, survey)
            _tell_badges(stream, stream.player, survey)


def _tell_games(behind: Mapping[Stream, Mapping[str, GameMark]]) -> None:
    # With those that are no longer covered, which get a last event.
    changed = {
        stream: sorted({pk for pk, _ in covered.items() ^ stream.games.items()})
        for stream, covered in behind.items()
    }
    games = Game.objects.in_bulk({pk for ids in changed.values() for pk in ids})
    seats = defaultdict(list)
    for seat in Seat.objects.filter(game__in=games).select_related("player"):
        seats[seat.game_id].append(seat)
    listening = [
        (stream, pk)
        for stream, ids in changed.items()
        for pk in ids
        if "chat" in stream.names and _is_seated(stream, seats[pk])
    ]
    _tell_chat(listening)
    for stream, ids in changed.items():
        for pk in ids:
            game, known = games.get(pk), stream.games.get(pk)
            is_visible = game is not None and (
                not game.private or stream.is_onlooker or _is_seated(stream, seats[pk])
            )
            if game and is_visible and (known is None or known.version != game.version):
                _tell_game(stream, game, seats[pk], since_ply=known.ply if known else 0)
            if not is_visible or pk not in behind[stream]:
                stream.games.pop(pk, None)
                stream.last_chat.pop(pk, None)
                stream.has_ended |= pk == stream.game_id


def _is_seated(stream: Stream, seats: list[Seat]) -> bool:
    return stream.player is not None and any(seat.player_id == stream.player.pk for seat in seats)


def _tell_game(stream: Stream, game: Game, seats: list[Seat], since_ply: int) -> None:
    if "game" in stream.names:
        data = game_json(game, stream.player, seats)
        data["new_moves"] = data.pop("moves")[since_ply:]
        stream.tell("game", data | {"version": game.version, "in_lobby": game.is_listed})
    stream.games[game.pk] = GameMark(game.version, game.ply, game.to_move_id)


def _tell_chat(listening: list[tuple[Stream, str]]) -> None:
    if not listening:
        return
    after = min(stream.last_chat.get(pk, stream.chat_before) for stream, pk in listening)
    said = ChatMessage.objects.filter(game__in={pk for _, pk in listening}, pk__gt=after)
    newest = dict(said.values_list("game").annotate(Max("pk")))
    for stream, pk in listening:
        last = stream.last_chat.get(pk, stream.chat_before)
        if stream.player and newest.get(pk, 0) > last:
            # The seat may have been given back just now.
            with suppress(NotFound, Forbidden):
                heard = chat_of(game_id=pk, player=stream.player).filter(pk__gt=last, pk__lte=newest[pk])
                for message in heard.order_by("pk"):
                    stream.tell("chat", ChatEventSerializer(message).data)
            stream.last_chat[pk] = newest[pk]


def _tell_notices(stream: Stream, player: Player, survey: Survey) -> None:
    mark = survey.inbox_of(player)
    if "notice" not in stream.names or mark == stream.inbox:
        return
    unread = inbox.unread(player).filter(pk__gt=stream.notices_before).order_by("-pk")
    newest = list(unread[:MOST_NOTICES_AT_ONCE])
    with translation.override(stream.language):
        for entry in inbox.render(notice for notice in newest[::-1] if notice.pk not in stream.told_notices):
            stream.tell("notice", NoticeSerializer(entry).data)
    stream.inbox, stream.told_notices = mark, {notice.pk for notice in newest}
    if len(newest) == MOST_NOTICES_AT_ONCE:
        stream.notices_before = newest[-1].pk - 1


def _tell_badges(stream: Stream, player: Player, survey: Survey) -> None:
    if "badges" not in stream.names:
        return
    # A change to any game can make a notice lapse.
    marks = (survey.games_of(player), survey.inbox_of(player))
    if marks != stream.badges_for:
        waiting = sorted(pk for pk, mark in marks[0].items() if mark.to_move_id == player.pk)
        stream.tell("badges", badges_json(waiting, inbox.unread(player).count() if marks[1].unread else 0))
        stream.badges_for = marks
