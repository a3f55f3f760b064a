import re

import pytest

from tests.support.games import APART, ROUND, Match

MOVES = [*ROUND, "d3-e3xg1", "timeout:y", "g7-g6", "resign:r"]
RECORD = f"""[Red "ada"]
[Position "{APART}"]

1. a1-b1 g2-g1 g6-g7
2. d3-e3xg1 timeout:y g7-g6
resign:r
"""


def read(client, data, status=200):
    response = client.send("POST", "/records", data, content_type="text/plain")
    assert response.status_code == status, response.content
    return response.json()


def test_a_record_replays_to_the_same_end(ada, ben, cleo, anyone, time, worker):
    match = Match(ada, ben, cleo, position=APART)
    match.play(*MOVES[:4])
    time.shift(3 * 86400)
    worker.sweep()
    match.play("g7-g6")
    game = ada.post(f"{match.url}/resign")
    record = anyone.send("GET", f"{match.url}/record")
    assert record["Content-Type"] == "text/plain; charset=utf-8"
    found = read(anyone, record.content)
    assert (found["moves"], found["position"], found["result"]) == (MOVES, game["position"], game["result"])
    assert found["headers"]["Yellow"] == "ben"


def test_an_agreed_draw_is_in_the_record(ada, anyone):
    match = Match(ada, "bot:1", "bot:1", variant="blockers")
    game = ada.post(f"{match.url}/draw")
    found = read(anyone, anyone.send("GET", f"{match.url}/record").content)
    assert (found["result"], found["position"]) == (game["result"], game["position"])


@pytest.mark.parametrize(
    "data",
    [
        RECORD.replace("\n", "\r\n").encode("utf-8-sig"),
        RECORD.replace("\n", "\r").encode(),
        RECORD.encode("utf-16"),
        RECORD.encode("utf-16-le"),
        RECORD.replace("-", "–").encode("cp1252"),
        RECORD.upper().encode(),
        re.sub(r"\n\d\. ", "\n", RECORD).encode(),
        RECORD.replace("1. ", "1.").replace("x", " x ").encode(),
        (
            "{first}\n" + RECORD.replace("g2-g1", "g2-g1 {or\ng2-g3?}").replace("g6-g7", "g6-g7! ; fine")
        ).encode(),
    ],
    ids=["crlf bom", "cr", "utf-16", "utf-16 bare", "cp1252", "upper", "no numbers", "spacing", "comments"],
)
def test_a_record_reads_the_same_however_it_was_saved(anyone, data):
    assert read(anyone, data)["moves"] == MOVES


def test_headers_may_be_missing(anyone):
    assert read(anyone, b"e3 a1 i9")["position"].endswith("r 8,8,8 0 standard")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (RECORD.replace("xg1", "xg5"), "line 5, move 4 ('d3-e3xg5'): g5 is empty"),
        (RECORD.replace("g6-g7", "g6-z7"), "line 4, move 3"),
        (RECORD.replace(" r 0", " q 0"), "line 2: the colour to move"),
        ("e3 {never closed", "line 1: a comment"),
        (" ", "empty"),
        ("e3 " * 40000, "at most 100000 characters"),
    ],
    ids=range(6),
)
def test_a_bad_record_names_its_line_and_move(anyone, text, reason):
    assert reason in read(anyone, text.encode(), 400)["detail"]


def test_the_board_comes_as_pictures(ada, anyone):
    match = Match(ada, "bot:1", "bot:1")
    empty = anyone.send("GET", f"{match.url}/board.svg")
    match.play("e3")
    assert empty["Content-Type"] == "image/svg+xml"
    assert anyone.send("GET", f"{match.url}/board.svg").content != empty.content
    assert anyone.send("GET", f"{match.url}/board.png").content.startswith(b"\x89PNG")


@pytest.mark.parametrize("opening", ['{"quoted" comment}', '{"Quoted": she said}'])
def test_comments_and_variations_come_back(anyone, opening):
    found = read(anyone, f'{opening} [Event "Cup [A] final"]\n1. d2 ! g4 (1... g5) b1 $1'.encode())
    assert (found["moves"], found["headers"]) == (["d2", "g4", "b1"], {"Event": "Cup [A] final"})
    first, second, _ = found["line"]["moves"]
    assert (found["line"]["comment"], first["glyphs"]) == (opening[1:-1], [1])
    assert second["variations"][0]["moves"][0]["move"] == "g5"
    assert anyone.post("/records", {"record": found["record"]})["line"] == found["line"]
    assert "JSON" in read(anyone, b'{"record": e3}', 400)["detail"]


def test_one_game_of_a_file_is_read(anyone):
    file = f'{RECORD}\n[Red "ben"]\n\n1. e3\n'
    assert "choose one of the 2" in read(anyone, file.encode(), 400)["detail"]
    found = anyone.post("/records", {"record": file, "game": 2})
    assert (found["moves"], found["games"]) == (["e3"], 2)
    assert anyone.send("POST", "/records?game=1", file, content_type="text/plain").json()["moves"] == MOVES
    assert "no game 0" in anyone.post("/records", {"record": file, "game": 0}, expect=400)["detail"]
