"""The analysis board and the review, without a browser."""

from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.engine import Ending, Position, Replay
from games.engine.beginner import beginner_move
from games.engine.record import Record
from games.play.models import Game, Review
from games.search import review
from tests.support.games import APART, BACK, MISSED_WIN, OPENING, ROUND, Match

pytestmark = pytest.mark.once


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr(review, "MOST_NODES_A_MOVE", 3000)


def change(browser, path, fields):
    return browser.post(path, fields, content_type="application/json", HTTP_ACCEPT="application/json").json()


def address(study):
    return f"{study['address']}&at={study['at']}"


def download(browser, path, study):
    return browser.post(path, study["fields"] | {"download": ""}).text


def test_a_record_goes_in_is_added_to_and_comes_out(pages):
    browser = pages()
    text = '[Event "Cup [A]"]\n[Ending "captures"]\n1. d2 ! {<i>} g4 (1... g5) b1 $1'
    study = browser.post("/analysis", {"record": text}).context["study"]
    study = change(browser, "/analysis", study["fields"] | {"at": "2.1.1", "move": "C1"})
    study = change(
        browser, "/analysis", study["fields"] | {"at": study["at"], "change": "comment", "comment": "a}"}
    )
    assert "<i>" not in study["html"]
    shared = pages().get(address(study)).context
    assert shared["board_state"]["stones"] == {"d2": "r", "g5": "y", "c1": "b"}
    out = Record.from_text(download(browser, "/analysis", shared["study"]))
    assert (out.headers["Event"], out.replay.history.ending) == ("Cup [A]", Ending.CAPTURES)
    assert out.to_text().endswith("1. d2! {<i>} g4 (1... g5 c1 {a)}) 1... b1!\n")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"moves": "e3 e3"}, "move 2"),
        ({"moves": "e3", "move": "e3"}, "e3 holds"),
        ({"line": "e3 resign:y"}, "cannot be played"),
        ({"at": "1.x"}, "names no place"),
        ({"change": "comment", "comment": "x" * 2001}, "at most 2000"),
        ({"moves": "e3" + "(a1)" * 2999, "at": "0", "move": "b1"}, "at most 3000 moves"),
    ],
    ids=range(6),
)
def test_what_cannot_be_done_is_refused_with_its_cause(pages, fields, cause):
    assert cause in change(pages(), "/analysis", fields)["refused"]
    if len(fields.get("moves", "")) < 100:
        response = pages().get("/analysis", fields)
        assert (response.status_code, cause in response.text) == (400, True)


def test_repetitions_are_counted_in_variations_too(pages):
    twice = " ".join(ROUND + BACK)
    query = {"position": APART, "moves": f"{twice} a1-b2 ({twice})"}
    states = [
        pages().get("/analysis", query | {"at": at}).context["board_state"] for at in ("5", "6", "7.1.6")
    ]
    assert [bool(state["repeated"]) for state in states] == [False, True, False]
    assert (states[2]["choices"], "three times" in states[2]["prompt"]) == (None, True)
    assert 'data-repeats="2"' in pages().get("/analysis", query).text
    stepped = pages().get("/board", {"position": APART, "ending": "draw", "repeats": 2}).json()
    assert stepped["prompt"] == states[2]["prompt"]


def test_variations_stay_apart_from_a_game_that_goes_on(pages, ada, ben, cleo):
    match, browser = Match(ada, ben, cleo, on_leave="caretaker"), pages()
    match.play(*OPENING)
    cleo.post(f"{match.url}/resign")
    path = f"{match.url}/analysis"
    study = change(browser, path, {"move": "c1"})
    assert change(browser, path, {"at": "2", "change": "cut"})["html"].count("<button") == 3
    match.play("d1")
    later = browser.get(address(study)).context
    assert later["board_state"]["move"] == "c1"
    out = Record.from_text(download(browser, path, later["study"]))
    assert out.to_text().endswith("1. a1 e3 i9 (1... i9 2. c1)\n2. d1\n")
    assert (out.headers["Red"], out.headers["Caretaker"]) == ("ada", "resign:b after 3")
    imported = browser.post("/analysis", {"record": out.to_text()}).context
    assert browser.get(address(imported["study"])).context["board_state"] == imported["board_state"]


def test_one_game_of_a_file_is_opened(pages):
    file = '[Red "ada"]\n\n1. e3\n\n[Red "ben"]\n\n1. e3 e3\n\n[Red "cleo"]\n\n1. a1\n'
    first = pages().post("/analysis", {"file": SimpleUploadedFile("games.txt", file.encode())})
    assert (first.context["board_state"]["move"], "Game 3 of 3 · cleo" in first.text) == ("e3", True)
    bad, last = (pages().post("/analysis", {"record": file, "game": number}) for number in (2, 3))
    assert (bad.status_code, "Line 7, move 2" in bad.text, "Game 3 of 3" in bad.text) == (400, True, True)
    assert last.context["board_state"]["move"] == "a1"


def test_whoever_lost_by_random_moves_is_shown_their_worst_first(pages, ada, ben, cleo, worker):
    match, rng, replay = Match(ada, ben, cleo), Random(5), Replay(Position.start())
    while len(replay.line) < 36:
        now = replay.history
        replay.push(rng.choice(now.legal_moves) if now.position.turn == 2 else beginner_move(now, rng))
    match.play(*(str(move) for _, move in replay.line))
    for client in (cleo, ben):
        client.post(f"{match.url}/resign")
    cleo.post(f"{match.url}/review", expect=202)
    worker.run()
    found = cleo.get(f"{match.url}/review")["review"]
    own = {note["index"]: note for note in found["notes"] + found["slips"] if note["colour"] == "b"}
    assert [own[index]["loss"] for index in found["worst"]["b"]] == sorted(
        (note["loss"] for note in own.values()), reverse=True
    )[:3]
    assert "bad_placement" in {note["kind"] for note in own.values()}
    assert all(note["number"] == index // 3 + 1 for index, note in own.items())
    page = pages(cleo).get(f"{match.url}/review")
    assert [note["index"] for note in page.context["review"]["groups"][0]["notes"]] == found["worst"]["b"]
    assert page.text.count('class="sign ') == len(found["notes"] + found["slips"])
    annotated = Record.from_text(download(pages(), f"{match.url}/review", page.context["study"]))
    for index, note in own.items():
        node = annotated.line.nodes[index]
        assert node.comment == note["reason"]
        assert [str(each.entry) for each in node.variations[0].nodes] == note["better_line"]


@pytest.fixture
def missed(ada, ben, cleo):
    match = Match(ada, ben, cleo, position=APART)
    Game.objects.update(start=MISSED_WIN, position=MISSED_WIN, out="b")
    match.play("i8-i9", "d4-c1xg1")
    return match


def test_a_finding_is_an_exercise(pages, ada, missed, worker):
    ada.post(f"{missed.url}/review", expect=202)
    worker.run()

    def attempt(move, index=0):
        return pages().get(f"{missed.url}/review", {"exercise": index, "attempt": move})

    verdicts = [attempt(move).json() for move in ("i8-g3xa1", "i8-g3xd4", "i8-i9", "i8-i7", "z")]
    assert [each["is_solved"] for each in verdicts] == [True, True, False, False, False]
    assert verdicts[3]["text"] == "After i8-i7, Yellow wins in 1 with best play. Try again."
    assert attempt("i8-i7", index=1).status_code == 404


def test_a_review_stored_without_reasons_opens_and_can_be_made_again(pages, ada, missed, worker):
    note = {"index": 0, "colour": "r", "kind": "blunder", "played": "i8-i9", "better": "i8-g3xa1", "loss": 1}
    turn = {"index": 1, "colour": "y", "move": "d4-c1xg1", "favours": "y", "swing": 1}
    chances = [{"r": share, "y": 1 - share, "b": 0} for share in (1, 0, 0)]
    stored = {"line": ["i8-i9", "d4-c1xg1"], "chances": chances, "notes": [note], "turning_point": turn}
    Review.objects.create(game_id=missed.id, findings=stored)
    page = pages(ada).get(f"{missed.url}/review").text
    assert all(text in page for text in ("1. i8-i9", "Better was i8-g3xa1.", "Review it again"))
    old = ada.post(f"{missed.url}/review")
    assert (old["outdated"], old["review"]["notes"][0].items() >= note.items()) == (True, True)
    worker.run()
    new = ada.get(f"{missed.url}/review")
    assert (new["outdated"], "Yellow wins in 1" in new["review"]["notes"][0]["reason"]) == (False, True)
