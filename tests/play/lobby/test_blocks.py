import pytest

from games.notifications.models import Delivery
from games.players.models import Block
from tests.support.games import Match


def block(client, other):
    client.post(f"/players/{other.name}/block", expect=204)


def inbox(client):
    return sorted(entry["kind"] for entry in client.every("/me/inbox"))


def test_a_block_ends_challenges_either_way_and_leaves_other_games_alone(ada, ben, cleo):
    games = [
        Match(*seats, join=False)
        for seats in ((ben, ada, "bot:1"), (ada, ben, "open"), (cleo, ada, ben), (ben, cleo, "open"))
    ]
    running = Match(ada, ben, cleo)
    block(ada, ben)
    assert [game.state["abort_reason"] for game in games] == ["declined", "cancelled", "declined", None]
    assert running.state["status"] == "active"
    ben.post(f"{games[1].url}/join", expect=409)


@pytest.mark.parametrize("creator_blocks", [True, False])
def test_whoever_took_an_open_seat_gives_it_back(ada, ben, cleo, creator_blocks):
    match = Match(ada, "open", "open")
    ben.post(f"{match.url}/join")
    block(*((ada, ben) if creator_blocks else (ben, ada)))
    assert match.statuses == ["playing", "open", "open"]
    assert ben.get("/lobby?joinable=true")["results"] == []
    ben.post(f"{match.url}/join", expect=403)
    cleo.post(f"{match.url}/join")


def test_a_block_that_has_not_cleared_its_games_lets_none_start(ada, ben, cleo, worker, time):
    challenge, table = Match(ada, ben, "bot:1", join=False), Match(ada, "open", "open", bot_after=60)
    ben.post(f"{table.url}/join")
    Block.objects.create(player=ada.player, blocked=ben.player)
    ben.post(f"{challenge.url}/join", expect=403)
    cleo.post(f"{table.url}/join", expect=403)
    time.shift(61)
    worker.sweep("none")
    assert [seat["player"] for seat in table.state["seats"]] == ["ada", "bot:3", "bot:3"]


def test_a_block_hides_their_chat_and_challenges_but_not_a_running_games_news(ada, ben, cleo, worker):
    match = Match(ada, ben, cleo)
    ben.post(f"{match.url}/chat", {"text": "rude"}, expect=201)
    ben.post(f"{match.url}/draw")
    Match(cleo, ada, "open", join=False)
    cancelled, _ = (Match(ben, ada, "open", join=False) for _ in range(2))
    worker.run()
    ben.post(f"{cancelled.url}/decline")
    worker.run()
    before, others = inbox(ada), inbox(cleo)
    block(ada, ben)
    for kind in ("chat", "challenge", "aborted"):
        before.remove(kind)
    assert inbox(ada) == before
    assert {"challenge", "draw_offered", "turn"} <= set(before)
    assert (inbox(cleo), "chat" in others) == (others, True)


@pytest.mark.parametrize("is_blocked", [True, False])
def test_a_block_stops_mail_that_waits(ada, ben, cleo, worker, time, mailoutbox, is_blocked):
    ada.patch("/me/notifications", {"quiet_from": "11:00", "quiet_until": "13:00"})
    ben.post(f"{Match(cleo, ben, ada).url}/chat", {"text": "rude"}, expect=201)
    cancelled, _ = (Match(ben, ada, "open", join=False) for _ in range(2))
    ben.post(f"{cancelled.url}/decline")
    worker.run()
    assert Delivery.objects.filter(notice__player=ada.player, state="pending").count() == 3
    if is_blocked:
        block(ada, ben)
    time.shift(2 * 3600)
    worker.sweep()
    assert sum(mail.to == ["ada@example.org"] for mail in mailoutbox) == (0 if is_blocked else 3)
