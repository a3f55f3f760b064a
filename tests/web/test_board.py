"""The board states that the board's modules are given, the tutorial, and the pages for study."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.engine import NAMES, Move, Position, legal_moves, names
from games.engine.triads import runs_of
from tests.support.games import APART
from tests.support.vectors import vectors
from triapon_site.web.examples import EXAMPLES
from triapon_site.web.presenters.board import board_state
from triapon_site.web.tutorial import LESSONS


def offered(shown):
    """The moves that js/board/picker.js can build from a board state."""
    choices = shown["choices"] or {}
    yield from choices.get("place", [])
    yield from [choices["pass"]] if "pass" in choices else []
    for origin, reach in choices.get("reach", {}).items():
        for to in reach:
            targets = choices["triads"].get(f"{origin}-{to}", {}).get("targets")
            yield from [] if targets else [f"{origin}-{to}"]
            for target in targets or ():
                taken = set(shown["stones"]) - {origin, target} | {to}
                drops = [f"@{hole}" for hole in NAMES if hole not in taken] if choices["drops"] else [""]
                yield from (f"{origin}-{to}x{target}{drop}" for drop in drops)


def test_a_board_state_offers_exactly_the_legal_moves_and_a_reason_for_every_other_marble():
    for line in vectors("rulings") + vectors("positions")[::2]:
        shown = board_state(Position.from_text(line["position"]))
        assert sorted(offered(shown)) == sorted(line["legal_moves"])
        for step, triad in (shown["choices"] or {}).get("triads", {}).items():
            standing = set(shown["stones"]) - {step[:2]} | {step[3:]}
            assert not triad["targets"] or {*triad["targets"], *triad["spared"]} == standing


def test_the_board_route_plays_a_move_or_says_why_not(pages):
    def ask(move, position=APART):
        return pages().get("/board", {"position": position, "move": move}).json()

    assert ask("D3 e3 x g2")["narration"] == "Red moved d3 to e3 and captured Yellow’s g2."
    assert "Flying" in ask("d3-e3xg2")["tallies"]["y"]
    assert ask("a1-i5")["refused"].startswith("i5 is not adjacent")
    assert ask("takeback:r")["refused"] == "A takeback is not a move."
    assert ask("any", str(Position.start()))["position"].endswith(" y 8,9,9 0 standard")


@pytest.mark.parametrize(("number", "lesson"), list(enumerate(LESSONS, start=1)))
def test_a_lesson_is_passed_by_its_hint_and_not_by_just_any_move(pages, number, lesson):
    moves = legal_moves(lesson.position)
    right = next(move for move in moves if move.step == Move.from_text(lesson.key))
    wrong = next(move for move in moves if not lesson.is_passed_by(move))
    assert f'id="onward" href="/learn/{number + 1 if number < 9 else "done"}">' in (
        pages().get(f"/learn/{number}", {"move": str(right)}).text
    )
    assert "Not quite" in pages().get(f"/learn/{number}", {"move": str(wrong)}).text


@pytest.mark.parametrize(
    ("number", "targets"), [(5, "c3 d1 e4 h1 i4 i8"), (6, "h4 h7"), (7, "d1 d2 d3"), (9, "c3 f5 i4")]
)
def test_every_way_through_a_lesson_shows_what_it_says(number, targets):
    lesson = LESSONS[number - 1]
    passing = [move for move in legal_moves(lesson.position) if lesson.is_passed_by(move)]
    assert names({move.capture for move in passing}) == targets.split()


def test_no_triad_distracts_from_a_lesson():
    counts = [sum(len(runs_of(own)) for own in lesson.position.marbles) for lesson in LESSONS]
    assert counts == [0, 0, 0, 0, 0, 2, 2, 0, 0]


def test_the_rules_diagrams_show_what_their_captions_say():
    for size in ("short", "medium", "long"):
        assert [run.size.label for own in EXAMPLES[size][0].marbles for run in runs_of(own)] == [size] * 3
    assert {"d1", "d2", "d3", "i4", "i7"} == set(names(EXAMPLES["crossing"][0].vulnerable)) - {"f6", "h1"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_is_imported_from_a_file(pages, encoding):
    upload = SimpleUploadedFile("game.txt", "1. E3 a1 i9\r\n2. e4\r\n".encode(encoding))
    shown = pages().post("/analysis", {"file": upload, "record": ""}).context["board_state"]
    assert shown["stones"] == {"e3": "r", "e4": "r", "a1": "y", "i9": "b"}


def test_a_bad_record_names_its_line_and_is_kept(pages):
    response = pages().post("/analysis", {"record": "1. e3 a1 i9\n2. a1"})
    assert (response.status_code, "Line 2, move 4" in response.text) == (400, True)
    assert "2. a1</textarea>" in response.text
    assert pages().post("/analysis", {"file": SimpleUploadedFile("big", b"e3 " * 90_000)}).status_code == 413
