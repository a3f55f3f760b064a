from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import connection

from games.play.models import Game
from tests.support.clients import PASSWORD
from tests.support.clubs import answer, found, result
from tests.support.games import APART, BACK, CAPTURE, ROUND, Match
from tests.support.mail_reading import text_of
from tests.support.vectors import vectors

BEGUN = f'[Position "{APART}"]\n{CAPTURE} g2-g1'


def points(client, club):
    return {row["player"]: row["points"] for row in client.every(f"{club}/ranking") if row["games"]}


def test_a_result_counts_once_another_player_confirms_it_by_reply(club, post, ada, ben, cleo, dan):
    dan.post(f"{club}/join", {"invitation": ada.get(club)["invitation_url"]})
    body = result(ada, ben, cleo, ranks=(2, 1, 3))
    dan.post(f"{club}/board-games", body, expect=403)
    path = f"{club}/board-games/{ada.post(f'{club}/board-games', body, expect=201)['id']}"
    assert "waits to be confirmed" in ben.post(f"{club}/board-games", body, expect=409)["detail"]
    for outsider in (ada, dan):
        outsider.post(f"{path}/confirm", expect=403)
    assert points(ada, club) == {}
    mails = {mail["To"][:3]: mail for mail in post.take()}
    assert "1st: ben" in text_of(mails["cle"])
    answer(mails["cle"], "accept")
    assert (ben.get(path)["confirmed_by"], points(ada, club)) == ("cleo", {"ben": 3, "ada": 1, "cleo": 0})
    answer(mails["ben"], "decline")
    ben.delete(path, expect=403)
    assert ben.get("/me/export")["board_games"][0]["yellow_player"] == "ben"
    cleo.delete("/me", {"password": PASSWORD}, expect=204)
    assert ben.get(path)["players"]["b"].startswith("deleted-")
    ada.delete(path, expect=204)
    assert points(ada, club) == {}


def test_a_player_who_disagrees_removes_it_and_the_reporter_is_told(club, post, ada, ben, cleo):
    ben.post(f"{club}/board-games", result(ada, ben, cleo), expect=201)
    answer(post.one(cleo), "decline")
    assert ada.every(f"{club}/board-games") == []
    assert "cleo has removed the game" in text_of(post.one(ben))


def test_a_records_file_becomes_a_game_that_members_can_review(club, post, pages, ada, ben, cleo, dan):
    whole = min(
        (each for each in vectors("games") if each["reason"] == "win"), key=lambda each: len(each["moves"])
    )
    cleo.patch("/me", {"display_name": "Cléo Dubois"})
    headers = (
        f'[Date "2027.01.02"] [Red "Ben"] [Yellow "cléo dubois"] [Blue "ada"] [Variant "{whole["variant"]}"]'
    )
    file = f"{headers}\n{' '.join(whole['moves'])}".encode("cp1252")
    stored = ben.http.post(f"/api/v1{club}/board-games", file, content_type="text/plain").json()
    assert (stored["date"], stored["players"]) == ("2027-01-02", {"r": "ben", "y": "cleo", "b": "ada"})
    assert (stored["ranks"], Game.objects.count()) == (whole["ranks"], 0)
    assert cleo.http.post(f"/api/v1{club}/board-games", file, content_type="text/plain").status_code == 409
    path = f"{club}/board-games/{stored['id']}"
    (game_id,) = {each.post(f"{path}/confirm")["game"] for each in (ada, cleo)}
    dan.get(f"/games/{game_id}", expect=404)
    dan.post(f"{club}/join", {"invitation": ada.get(club)["invitation_url"]})
    game = dan.get(f"/games/{game_id}")
    assert (game["position"], game["result"]["ranks"], game["rated"]) == (
        whole["position"],
        whole["ranks"],
        False,
    )
    assert [each["id"] for each in ben.every("/games?player=ben&status=finished")] == [game_id]
    assert sum(points(dan, club).values()) == 4
    assert "Played on the wooden board" in pages(dan).get(f"/games/{game_id}").text
    ada.delete(path, expect=204)
    assert not Game.objects.exists()


def test_a_stored_game_gets_its_review(club, post, ada, ben, cleo):
    stored = ben.post(f"{club}/board-games", result(ada, ben, cleo) | {"record": BEGUN}, expect=201)
    path = "/games/{game}/review".format(**ada.post(f"{club}/board-games/{stored['id']}/confirm"))
    cleo.post(path, expect=202)
    post.worker.run("analysis")
    assert cleo.get(path)["review"]["line"] == [CAPTURE, "g2-g1", "resign:b", "resign:y"]


def test_a_backdated_copy_of_a_running_rated_game_gets_no_review(club, ada, ben, cleo):
    moves = ["a1", "e3", "i9", "b1", "e4", "i8", "c3", "g2", "h4", "d1"]
    Match(ada, ben, cleo, rated=True).play(*moves)
    stored = ben.post(f"{club}/board-games", result(ada, ben, cleo) | {"record": " ".join(moves)}, expect=201)
    game_id = ada.post(f"{club}/board-games/{stored['id']}/confirm")["game"]
    ben.post(f"/games/{game_id}/review", expect=403)


@pytest.mark.once
def test_a_game_that_was_not_played_out_gets_the_end_that_fits_its_places(club, ada, ben, cleo):
    for ranks, reason, statuses in (
        ((1, 1, 1), "agreement", "playing playing playing"),
        ((1, 2, 2), "end_date", "playing playing playing"),
        ((3, 1, 1), "agreement", "resigned playing playing"),
        ((2, 3, 1), "win", "resigned resigned playing"),
    ):
        body = result(ada, ben, cleo, ranks=ranks) | {"record": BEGUN}
        stored = ben.post(f"{club}/board-games", body, expect=201)
        game = ada.get("/games/" + ada.post(f"{club}/board-games/{stored['id']}/confirm")["game"])
        assert (game["result"]["reason"], game["result"]["ranks"]) == (reason, body["ranks"])
        assert [seat["status"] for seat in game["seats"]] == statuses.split()


@pytest.mark.once
def test_a_game_that_cannot_have_been_is_refused_with_the_cause(club, ada, ben, cleo, dan):
    good = result(ada, ben, cleo)
    for change, cause in (
        (result(ada, ben, dan), "not a member"),
        (result(ada, ben, ben), "three different"),
        (result(ada, ben, cleo, ranks=(1, 1, 2)), "cannot be"),
        ({"date": "2027-01-05"}, "not come yet"),
        ({"date": "0207-01-02"}, "before 1999"),
        ({"date": None}, "which day"),
        ({"date": None, "record": '[Date "01/02/2027"] a1'}, "year, month and day"),
        ({"players": None}, "who played Red"),
        ({"ranks": None}, "give the places"),
        ({"ranks": None, "record": BEGUN}, "give the places"),
        ({"record": "a1 a1"}, "line 1"),
        ({"record": "a1 resign:r resign:y"}, "give 3, 2, 1"),
        (result(ada, ben, cleo, ranks=(2, 1, 2)) | {"record": BEGUN}, "do not fit"),
    ):
        assert cause in ben.post(f"{club}/board-games", good | change, expect=400)["detail"]
    assert ada.every(f"{club}/board-games") == []


@pytest.mark.django_db(transaction=True)
def test_two_who_confirm_at_once_store_one_game(worker, ada, ben, cleo):
    club, barrier = found(ada, ben, cleo), Barrier(2)
    body = result(ada, ben, cleo, date="2020-01-01") | {"record": BEGUN}
    path = f"{club}/board-games/{ben.post(f'{club}/board-games', body, expect=201)['id']}/confirm"

    def confirm(client):
        barrier.wait(60)
        try:
            return client.post(path)["game"]
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(confirm, (ada, cleo))) == {Game.objects.get().pk}


@pytest.mark.once
def test_three_play_on_one_device_without_a_script_until_a_repetition(club, pages, ben):
    begun = pages().post("/one-device", {"r": "Zoë <b>", "opening": "quick", "variant": "blockers"})
    assert parse_qs(urlsplit(begun.url).query)["start"][0].endswith("0,0,0 0 blockers")
    assert "Zoë &lt;b&gt; (Red) to move" in pages().get(begun.url).text
    browser, fields = pages(ben), {"start": APART, "ending": "draw", "r": "ada", "y": "ben", "b": "cleo"}
    refused = browser.get("/one-device/game", fields | {"move": "g2-g1"})
    assert (refused.status_code, refused.context["fields"]["moves"]) == (400, "")
    for move in (*ROUND, *BACK) * 2:
        shown = browser.get("/one-device/game", fields | {"move": move}).context
        fields = shown["fields"]
    assert "came up three times" in shown["prompt"]
    assert shown["board_state"]["choices"] is None
    earlier = browser.get(shown["undo"]).context
    assert "cleo (Blue) to move" in earlier["prompt"]
    drawn = browser.get(earlier["draw"]).context
    assert "by agreement" in drawn["prompt"]
    assert browser.get(drawn["undo"]).context["address"] == earlier["address"]
    record = browser.get(shown["address"] + "&download=1").text
    form = browser.post(f"{club}/board-games/new", {"record": record}).context["form"]
    browser.post(f"{club}/board-games/new", form.initial | {"form": "report"})
    assert ben.every(f"{club}/board-games")[0]["ranks"] == {"r": 1, "y": 1, "b": 1}
