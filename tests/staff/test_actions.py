import json
from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.play.mail_commands import replies
from games.play.models import Game
from games.players.models import Ban, StaffAction
from tests.support import mail_programs
from tests.support.clients import PASSWORD, Client
from tests.support.games import APART, OPENING, Match
from tests.support.tournaments import Event
from triapon_site.staff import bans


def after(**length):
    return (timezone.now() + timedelta(**length)).isoformat()


def logged(mod):
    return [(each["kind"], each["player"]) for each in mod.every("/staff/log")][::-1]


def text_of(mails):
    return " ".join(" ".join(mail.get_body("plain").get_content() for mail in mails).split())


def test_a_reported_message_is_hidden_from_chat_inbox_and_unsent_mail(post, mod, ada, ben, cleo):
    game, other = Match(ada, ben, cleo), Match(ben, cleo, "bot:1")
    ben.post(f"{other.url}/chat", {"text": "Elsewhere"}, expect=201)
    insult = ben.post(f"{game.url}/chat", {"text": "You turnip"}, expect=201)["id"]
    for _ in range(2):
        report = ada.post("/reports", {"player": "ben", "message": insult}, expect=201)["id"]
    assert text_of(post.take(mod)).count("A new report waits") == 1
    assert "turnip" in str(ada.get("/me/inbox"))
    assert [each["text"] for each in mod.get(f"/staff/reports/{report}")["chat"]] == ["You turnip"]

    for _ in range(2):
        mod.post(f"/staff/messages/{insult}/hide", {"report": report, "reason": "Be kind"}, expect=204)
    post.wait(minutes=20)
    mails = text_of(post.take())
    assert "turnip" not in mails + str(ada.get("/me/inbox")) + str(ada.get(f"{game.url}/chat"))
    assert "hidden one of your chat messages. The reason given: Be kind" in mails
    assert mod.get(f"/staff/reports/{report}")["status"] == "upheld"
    mod.delete(f"/staff/messages/{insult}/hide", expect=204)
    assert "turnip" in str(ada.get(f"{game.url}/chat"))
    assert logged(mod) == [("hide_message", "ben"), ("show_message", "ben")]


def test_a_muted_player_plays_on_and_chats_neither_by_api_nor_by_mail(post, mod, ada, ben, cleo):
    game = Match(ada, ben, cleo)
    post.wait(minutes=20)
    turn = next(mail for mail in post.take(ada) if "Your turn" in mail["Subject"])
    mod.post("/staff/players/ada/mute", {"until": after(hours=2)})
    assert "muted you until" in ada.post(f"{game.url}/chat", {"text": "Hi"}, expect=403)["detail"]
    replies.receive(mail_programs.reply(turn, "say Hi").as_bytes())
    assert "muted you until" in text_of(post.take(ada))
    assert ben.every(f"{game.url}/chat") == []
    game.play("a1")
    post.wait(hours=3)
    ada.post(f"{game.url}/chat", {"text": "Hi"}, expect=201)
    assert ada.get("/me")["muted_until"] is None


@pytest.mark.parametrize("played", [(), OPENING])
def test_a_ban_hands_the_seat_over_and_tells_the_table(post, mod, anyone, ada, ben, cleo, played):
    game, waiting = Match(ada, ben, cleo, rated=True), Match(ada, ben, "open", join=False)
    game.play(*played)
    post.take()
    assert mod.post("/staff/players/ben/ban", {"reason": "Insults"})["banned"]
    assert (game.state["status"], game.statuses) == ("active", ["playing", "resigned", "playing"])
    stored = Game.objects.get(pk=game.id)
    assert [leave.colour.letter for _, leave in stored.handovers()] == ["y"]
    assert waiting.state["status"] == "aborted"
    assert "banned ben (Yellow). A bot takes the seat over." in text_of(post.take(cleo))
    game.play("h5")
    post.worker.run("bots")
    assert game.state["turn"] == "b"

    ben.get("/me", expect=401)
    sign_in = {"username": "ben", "password": PASSWORD}
    assert anyone.post("/tokens", sign_in, expect=401)["detail"].endswith("banned this account: Insults")
    assert "Insults" not in anyone.post("/tokens", sign_in | {"password": "wrong"}, expect=401)["detail"]
    mod.delete("/staff/players/ben/ban")
    anyone.post("/tokens", sign_in, expect=201)
    assert logged(mod) == [("ban", "ben"), ("unban", "ben")]


def test_a_banned_player_downloads_and_deletes_their_data(post, mod, anyone, ada, ben, cleo):
    game = Match(ada, ben, cleo)
    ben.post(f"{game.url}/chat", {"text": "Boo"}, expect=201)
    his = {"username": "ben", "password": PASSWORD}
    for route in ("/banned/export", "/banned/delete"):
        assert "not banned" in anyone.post(route, his, expect=409)["detail"]
    mod.post("/staff/players/ben/ban", {"reason": "Insults"})
    for route in ("/banned/export", "/banned/delete"):
        anyone.post(route, his | {"password": "wrong"}, expect=401)

    data = json.loads(anyone.send("POST", "/banned/export", his).getvalue())
    assert (data["account"]["username"], data["staff_actions"][0]["reason"]) == ("ben", "Insults")
    assert "Boo" in str(data)
    anyone.post("/banned/delete", his, expect=204)
    post.wait(minutes=1)
    assert game.state["seats"][1]["player"] == f"deleted-{ben.player.pk}"
    assert (ada.every(f"{game.url}/chat"), Ban.objects.exists()) == ([], False)
    anyone.post("/banned/export", his, expect=401)


def test_the_sweep_finishes_a_ban_that_was_cut_off(post, monkeypatch, mod, ada, ben, cleo):
    game = Match(ada, ben, cleo, position=APART)
    game.play("a1-b1", "g2-g1", "g6-g7")
    cleo.post(f"{game.url}/resign")
    monkeypatch.setattr(bans, "begin", lambda player: None)
    mod.post("/staff/players/ben/ban")
    assert game.state["status"] == "active"
    post.wait(minutes=1)
    assert game.state["result"]["ranks"] == {"r": 1, "y": 2, "b": 3}
    assert Ban.objects.get().due_at is None


def test_a_tournament_ends_though_one_is_banned_and_a_game_is_aborted(post, mod, ada, ben, cleo):
    event, coming = Event(ada, [ada, ben, cleo]), Event(ada, [ben], start=False)
    mod.post("/staff/players/ben/ban")
    assert ada.every(f"{coming.url}/entrants") == []
    mod.post(f"/staff/games/{event.games()[0]['id']}/abort", expect=204)
    event.decide_all()
    post.wait(minutes=5)
    assert event.state["status"] == "finished"
    assert {name: row["points"] for name, row in event.standings.items()} == {"ada": 6, "cleo": 2, "ben": 0}


def test_a_pause_stops_the_clock_and_costs_no_vacation(post, mod, ada, ben, cleo):
    game, allowance = Match(ada, ben, cleo), ada.get("/me/vacation")
    deadline = datetime.fromisoformat(game.state["deadline"])
    assert mod.post("/staff/players/ada/pause", {"until": after(days=40), "reason": "Get well"})["paused"]
    assert "Get well" in text_of(post.take(ada))
    post.wait(days=39)
    assert (game.state["status"], game.state["deadline"]) == ("active", None)
    post.wait(days=1)
    assert datetime.fromisoformat(game.state["deadline"]) == deadline + timedelta(days=40)
    assert ada.get("/me/vacation") == allowance
    assert not mod.get("/staff/players/ada")["paused"]


def test_a_pause_never_shortens_a_vacation_and_ending_one_leaves_a_vacation_alone(post, mod, ada):
    ada.post("/me/vacation", {"until": after(days=10)})
    mod.post("/staff/players/ada/pause", {"until": after(days=2)}, expect=409)
    assert mod.delete("/staff/players/ada/pause")["on_vacation_until"]
    mod.post("/staff/players/ada/pause", {"until": after(days=20)})
    assert mod.delete("/staff/players/ada/pause")["on_vacation_until"] is None
    assert logged(mod) == [("pause", "ada"), ("resume", "ada")]


def test_time_is_added_and_a_game_is_aborted(post, mod, ada, ben, cleo):
    game = Match(ada, ben, cleo, rated=True, private=True)
    deadline = datetime.fromisoformat(game.play(*OPENING)["deadline"])
    post.take()
    mod.post(f"/staff{game.url}/time", {"seconds": 86400, "reason": "In hospital"}, expect=204)
    assert datetime.fromisoformat(game.state["deadline"]) == deadline + timedelta(days=1)
    told = {mail["To"]: text_of([mail]) for mail in post.take() if "staff" in mail["Subject"]}
    assert len(told) == 3
    assert [to for to, text in told.items() if "In hospital" in text] == ["ada@example.org"]
    mod.post(f"/staff{game.url}/abort", expect=204)
    assert (game.state["abort_reason"], ada.get("/me")["rating"]["games"]) == ("staff", 0)
    assert text_of(post.take()).count("staff aborted the game") == 3
    mod.post(f"/staff{game.url}/time", {"seconds": 1}, expect=409)
    assert logged(mod) == [("add_time", "ada"), ("abort", None)]


def test_settings_are_set_logged_exported_and_erased(post, mod, ada):
    changes = {"time_zone": "europe/zurich", "language": "Deutsch", "reason": "Ada phoned"}
    assert mod.patch("/staff/players/ADA", changes).items() >= {
        ("time_zone", "Europe/Zurich"),
        ("language", "de"),
    }
    (action,) = ada.get("/me/export")["staff_actions"]
    assert action["details"] == {"time_zone": "Europe/Zurich", "language": "de"}
    ada.delete("/me", {"password": PASSWORD}, expect=204)
    assert list(StaffAction.objects.values_list("reason", "details")) == [("", {})]


def test_what_is_refused_changes_nothing(post, mod, ada, ben):
    Client.for_new_player("boss", is_staff=True).get("/staff/log", expect=403)
    about_mod, about_ada = (
        ben.post("/reports", {"player": name}, expect=201)["id"] for name in ("mod", "ada")
    )
    for path, body, status in (
        ("players/mod/ban", {}, 403),
        ("players/boss/ban", {}, 403),
        (f"reports/{about_mod}/dismiss", {}, 403),
        ("players/ben/ban", {"report": about_ada}, 400),
        ("players/ben/mute", {"until": after(days=-1)}, 400),
        ("players/ben/pause", {"until": after(days=91)}, 400),
        ("players/nobody/ban", {}, 404),
        (f"messages/{10**30}/hide", {}, 404),
        ("games/none/abort", {}, 404),
    ):
        mod.post(f"/staff/{path}", body, expect=status)
    assert (
        "write en, de, fr or it" in mod.patch("/staff/players/ben", {"language": "x"}, expect=400)["detail"]
    )
    assert ben.get("/me")["muted_until"] is None
    assert logged(mod) == []
