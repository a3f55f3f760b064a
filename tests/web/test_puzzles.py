from datetime import timedelta

from games.engine import legal_moves


def test_a_puzzle_is_failed_and_solved_without_scripts(ada, pages, puzzles):
    puzzle, browser = puzzles[0], pages(ada)
    address = f"/puzzles/{puzzle.pk}"
    wrong = next(move for move in legal_moves(puzzle.start().position) if move.capture is None)
    assert "is not a move" in browser.post(address, {"move": "oops"}).text
    assert ada.get(address)["mine"] is None
    assert f"{wrong} captures nothing" in browser.post(address, {"move": str(wrong)}).text
    assert browser.get("/puzzles/retry")["Location"] == f"{address}?retry=1"
    assert "Solved! " in browser.post(f"{address}?retry=1", {"move": puzzle.solution}).text
    assert "no failed puzzle left" in browser.get("/puzzles/retry").text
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
