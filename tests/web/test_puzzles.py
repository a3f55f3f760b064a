from datetime import timedelta

import pytest

from games.engine import legal_moves
from tests.puzzles.examples import own_moves, prove_all


def test_a_puzzle_is_failed_and_solved_without_scripts(ada, pages, puzzles):
    puzzle, browser = puzzles[0], pages(ada)
    address = f"/puzzles/{puzzle.pk}"
    wrong = next(move for move in legal_moves(puzzle.start().position) if move.capture is None)
    assert "is not a move" in browser.post(address, {"move": "oops"}).text
    assert ada.get(address)["mine"] is None
    assert f"{wrong} makes no new Triad" in browser.post(address, {"move": str(wrong)}).text
    assert browser.get("/puzzles/retry")["Location"] == f"{address}?retry=1"
    assert "Solved! " in browser.post(f"{address}?retry=1", {"move": puzzle.solution}).text
    assert "no failed puzzle to retry" in browser.get("/puzzles/retry").text
    assert "Solved later" in browser.get("/puzzles/dashboard").text


def test_a_move_whose_proof_is_not_ready_is_kept_for_another_try(pages, puzzles, worker):
    key = puzzles[1].solution.split()[0]
    response = pages().post("/puzzles/daily", {"move": key})
    assert "still checking" in response.text
    assert f'value="{key}"' in response.text


def test_the_daily_puzzle_changes_at_the_readers_midnight(ada, pages, time_machine, request):
    time_machine.move_to("2027-01-04T20:00:00Z")
    request.getfixturevalue("puzzles")
    visitor = pages()
    today = visitor.get("/").context["day"]
    visitor.cookies["zone"] = "Asia%2FTokyo"
    ada.patch("/me", {"time_zone": "Pacific/Auckland"})
    for browser in (visitor, pages(ada)):
        assert browser.get("/puzzles/daily").context["day"] == today + timedelta(days=1)
    assert visitor.get("/puzzles/daily?date=2027-01-06").status_code == 404


def test_the_next_puzzle_keeps_to_the_chosen_kind(pages, puzzles):
    page = pages().get("/puzzles/next?kind=capture", follow=True)
    assert page.context["onward"]["href"] == "/puzzles/next?kind=capture"
    assert "tried every puzzle" in pages().get("/puzzles/next?kind=win").text


def test_the_front_page_stands_without_any_puzzle(pages):
    assert "Play the bots" in pages().get("/").text


def test_the_page_and_the_api_give_one_task_and_one_verdict(anyone, pages, puzzles):
    for puzzle in puzzles:
        assert anyone.get(f"/puzzles/{puzzle.pk}")["task"] in pages().get(f"/puzzles/{puzzle.pk}").text
    address = f"/puzzles/{puzzles[0].pk}"
    wrong = next(move for move in legal_moves(puzzles[0].start().position) if move.capture is None)
    for move in (str(wrong), puzzles[0].solution):
        verdict = anyone.post(f"{address}/attempts", {"moves": [move]})
        assert verdict["explanation"] in pages().post(address, {"move": move}).text


def test_a_refused_move_shows_at_its_field_and_the_moves_before_it_stand(pages, puzzles):
    prove_all()
    address, (first, second) = f"/puzzles/{puzzles[1].pk}", own_moves(puzzles[1])
    reached = pages().post(address, {"move": first})
    assert (reached.status_code, reached.context["so_far"]) == (200, first)
    for typed in ("oops", ""):
        refused = pages().post(address, {"moves": first, "move": typed})
        assert (refused.status_code, refused.context["so_far"]) == (400, first)
        assert list(refused.context["move_form"].errors) == ["move"]
        assert 'id="move_error"' in refused.text
    assert "Solved! " in pages().post(address, {"moves": first, "move": second}).text


def test_earlier_moves_in_the_form_are_judged_like_any_other(ada, pages, puzzles, worker):
    unproved = {"moves": own_moves(puzzles[1])[0], "move": "e3"}
    assert "still checking" in pages().post("/puzzles/daily", unproved).text
    address = f"/puzzles/{puzzles[0].pk}"
    wrong = next(move for move in legal_moves(puzzles[0].start().position) if move.capture is None)
    pages(ada).post(address, {"moves": str(wrong), "move": "oops"})
    assert ada.get(address)["mine"]["result"] == "wrong"


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("next?theme=forks", "There is no such theme."),
        ("next?kind=lose", "There is no such goal."),
        ("next?rating=-1", "There are no puzzles of such a rating."),
        ("daily?date=soon", "Give the date as year, month and day"),
        ("dashboard?days=0", "Give the period as a number of days"),
    ],
)
def test_a_bad_choice_in_an_address_is_refused_in_a_players_words(ada, pages, address, cause):
    response = pages(ada).get(f"/puzzles/{address}")
    assert response.status_code == 400
    assert cause in response.text


def test_a_theme_is_read_as_people_type_it(pages, puzzles):
    theme = puzzles[0].theme_list[0]
    response = pages().get(
        "/puzzles/next", {"theme": f" {theme.label.upper()} ", "kind": "Capture", "rating": ""}
    )
    assert response["Location"].endswith(f"?theme={theme}&kind=capture")
