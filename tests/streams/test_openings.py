"""What a stream opens with, which is all of it under another WSGI server."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.games import Match
from tests.support.streams import events_in
from triapon_site.streams.events import catch_up
from triapon_site.streams.serializers import GameEventSerializer
from triapon_site.streams.stream import Stream


def opening(client, path):
    response = client.send("GET", path, HTTP_ACCEPT="text/event-stream")
    assert response.status_code == 200
    assert response.content.startswith(b"retry: ")
    return events_in(response.content.decode())


def test_it_opens_with_each_covered_game_that_is_not_over(worker, anyone, ada, ben, cleo):
    running, listed, over = Match(ada, ben, cleo), Match(ada, "open", "open"), Match(ada, ben, cleo)
    others = Match(ben, cleo, "bot:1")
    running.play("a1")
    ada.post(f"{over.url}/resign")

    def ids(client, path):
        return [data["id"] for _, data in opening(client, path)]

    assert ids(ada, "/events") == [running.id, listed.id]
    assert ids(anyone, "/lobby/events") == [listed.id]
    assert ids(anyone, f"{others.url}/events") == [others.id]
    assert ids(ada, f"{over.url}/events") == ids(ada, "/events?opening=false") == []
    ((name, data),) = opening(ada, f"{running.url}/events")
    game = running.state
    assert (name, set(data)) == ("game", set(GameEventSerializer().fields))
    assert {field for field in game if data.get(field, "absent") != game[field]} == {"moves", "legal_moves"}
    assert opening(ben, "/events?names=badges")[0][1]["waiting"] == sorted([running.id, others.id])
    assert "names" in ada.get("/events?names=moves", expect=400)["errors"]


def test_idle_streams_cost_as_many_queries_however_many_they_are(worker, ada, ben, cleo):
    games = [Match(ada, ben, cleo).id for _ in range(3)]

    def queries(players, game_ids):
        names = frozenset(("game", "chat", "notice", "badges"))
        streams = [
            Stream(names, "here", "en", player=client.player, game_id=game_id)
            for client in players
            for game_id in (None, *game_ids)
        ]
        catch_up(streams)
        assert all(stream.take_unsent() for stream in streams)
        with CaptureQueriesContext(connection) as made:
            catch_up(streams)
        assert not any(stream.unsent for stream in streams)
        return len(made)

    assert queries([ada], games[:1]) == queries([ada, ben, cleo], games) == 3
