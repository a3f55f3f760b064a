"""The options `ending` and `opening` on the pages."""

import re

import pytest

from games.play.models import Game
from tests.support.games import APART, CAPTURE, SHUFFLE, Match, won_duel

pytestmark = pytest.mark.usefixtures("worker")


def words(response):
    html = re.sub(r"(?s)<script.*?</script>", "", response.content.decode())
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


@pytest.mark.parametrize("address", ["/games/new", "/games/bots", "/lobby/find"])
@pytest.mark.parametrize(
    ("fields", "rules"),
    [({}, ("captures", "placed")), ({"ending": "draw", "opening": "quick"}, ("draw", "quick"))],
)
def test_each_way_to_a_game_takes_both_options_or_none(pages, ada, address, fields, rules):
    assert pages(ada).post(address, {"ending": "sudden"}).status_code == 400
    assert pages(ada).post(address, fields).status_code == 302
    assert Game.objects.values_list("ending", "opening").get() == rules


def test_the_form_refuses_a_position_that_does_not_go_with_the_options(pages, ada):
    late = APART.replace(" 0 standard", " 30 standard")
    for fields in ({"position": APART, "opening": "quick"}, {"position": late}):
        assert list(pages(ada).post("/games/new", fields).context["form"].errors) == ["position"]
    form = pages(ada).get("/games/new", {"position": late, "ending": "draw"}).context["form"]
    assert pages(ada).post("/games/new", form.initial).status_code == 302


def test_a_quick_game_is_estimated_shorter_and_is_marked_and_found_in_the_lobby(pages, ada):
    texts = [
        pages().get("/games/new/estimate", {"opening": each}).json()["text"] for each in ("placed", "quick")
    ]
    assert [re.findall(r"\d+", text) for text in texts] == [["30", "270"], ["21", "189"]]
    Match(ada, "open", "open", ending="captures", opening="quick")
    Match(ada, "open", "open")
    for query in ({"ending": "captures"}, {"opening": "quick"}):
        page = pages().get("/lobby", query)
        assert len(page.context["presenters"]) == 1
        assert "Quick opening Captures decide" in words(page)


@pytest.mark.parametrize(
    ("ending", "if_stopped", "left", "result"),
    [
        ("draw", "the game would be drawn", 58, "Drawn: the same position came up three times."),
        (
            "captures",
            "Red would win on captures",
            28,
            "ada won on captures. Captures: Red 1, Yellow 0, Blue 0.",
        ),
    ],
)
def test_the_game_page_says_how_the_game_stands(pages, ada, ben, cleo, ending, if_stopped, left, result):
    match = Match(ada, ben, cleo, position=APART, ending=ending)
    match.play(CAPTURE, *SHUFFLE[:2])
    page = pages().get(match.url)
    assert re.findall(r"(\d) captures?\b", words(page))[:3] == ["1", "0", "0"]
    assert f"If play stopped now, {if_stopped}. Play stops after {left} more moves" in words(page)

    step = page.context["presenter"].steps[-1]
    stepped = pages().get(f"/board?{step.past}&position={step.before.position}&move={step.entry}").json()
    for part in ("standing", "tallies", "past"):
        assert stepped[part] == page.context["board_state"][part]

    match.play(*SHUFFLE[2:])
    over = words(pages().get(match.url))
    assert result in over
    assert "If play stopped" not in over


def test_a_seat_that_a_caretaker_plays_does_not_lead(pages, ada, ben, cleo):
    match = Match(ada, ben, cleo, position=APART, ending="captures", on_leave="caretaker")
    match.play(CAPTURE, *SHUFFLE[:2])
    ada.post(f"{match.url}/resign")
    shown = pages().get(match.url).context["board_state"]
    again = pages().get(f"/board?{shown['past']}&position={shown['position']}").json()
    assert again["standing"] == shown["standing"]
    assert shown["standing"]["if_stopped"].endswith("would be drawn.")


def test_the_analysis_board_counts_captures_and_stops_where_the_ending_does(pages):
    first = pages().get("/analysis", {"position": APART, "ending": "captures", "move": CAPTURE}).context
    late = first["board_state"]["position"].replace(" 0 standard", " 29 standard")
    query = {"position": late, "move": SHUFFLE[0]}
    last = pages().get("/analysis", query | first["past_fields"]).context["board_state"]
    assert last["prompt"].startswith("Play stopped after 30 moves without a capture. Red won on captures.")
    assert last["choices"] is None
    assert pages().get("/analysis", query).context["board_state"]["standing"]["quiet_moves_left"] == 30
    record = f'[Position "{APART}"]\n[Ending "captures"]\n\n{CAPTURE}'
    imported = pages().post("/analysis", {"record": record}).context["board_state"]
    assert imported["past"] == "ending=captures&capturers=r"


@pytest.mark.parametrize(
    "past", [{"ending": "x"}, {"capturers": "q"}, {"capturers": "r" * 16}, {"out": "ryb"}]
)
def test_an_impossible_past_is_refused(pages, past):
    query = {"position": APART, "ending": "captures"} | past
    assert pages().get("/board", query).json()["refused"]
    assert pages().get("/analysis", query).status_code == 400


def test_a_duels_verdict_is_advice(pages, ada, ben, cleo, dan):
    duel, verdict = won_duel()
    match = Match(ada, ben, cleo, rated=True)
    Game.objects.update(start=duel, position=duel)
    query = {"position": duel, "ending": "draw", "verdict": ""}
    for client, told in ((dan, verdict), (ada, None)):
        assert pages(client).get("/board", query).json().get("verdict") == told
        assert pages(client).get("/analysis", query).context["board_state"].get("verdict") == told
        assert bool(client.post("/positions", {"position": duel})["endgame"]) == bool(told)
        assert bool(client.post("/records", {"record": f'[Position "{duel}"]'})["endgame"]) == bool(told)
        for part in ("", "/analysis", "/changes"):
            assert verdict not in pages(client).get(match.url + part).content.decode()
