from datetime import UTC, datetime

import pytest

from tests.puzzles import examples
from tests.support.clubs import answer
from tests.support.mail_reading import text_of


@pytest.fixture
def stock(db):
    return examples.add(
        *[each for each in examples.the_set() if (each.goal.kind, each.goal.within) == ("capture", 1)][:3]
    )


def test_each_monday_brings_a_new_puzzle_by_mail_with_who_solved_the_last(club, stock, post, ada, ben, cleo):
    ada.patch(club, {"time_zone": "Europe/Zurich"})
    post.until(datetime(2027, 1, 11, 5, 59, tzinfo=UTC))
    assert ben.every(f"{club}/puzzles") == []
    for _ in range(2):
        post.wait(minutes=1)
    mails = {mail["To"].partition("@")[0]: mail for mail in post.take()}
    assert [mail["Subject"].endswith("Puzzle of the week at Attic") for mail in mails.values()] == [True] * 3
    (puzzle,) = (each for each in stock if each.pk == ben.every(f"{club}/puzzles")[0]["puzzle"])
    answer(mails["ben"], examples.own_moves(puzzle)[0])
    post.wait(minutes=1)
    ada.post(f"/puzzles/{puzzle.pk}/solution")
    cleo.post(f"/puzzles/{puzzle.pk}/hints", {"moves": []})
    post.wait(minutes=1)
    for client in (ada, cleo):
        client.post(f"/puzzles/{puzzle.pk}/attempts", {"moves": examples.own_moves(puzzle)})
    solved = ada.every(f"{club}/puzzles")[0]["solved_by"]
    assert [(each["player"], each["first_try"]) for each in solved] == [("ben", True), ("cleo", False)]
    post.take()

    post.wait(days=7)
    assert "ben and cleo" in text_of(post.one(ada))
    post.wait(days=21)
    weeks = ben.every(f"{club}/puzzles")
    assert [each["week"] for each in weeks] == ["2027-02-08", "2027-01-18", "2027-01-11"]
    assert len({each["puzzle"] for each in weeks}) == 3
    assert len(post.take()) == 3


def test_an_organiser_chooses_the_puzzle_or_switches_it_off(club, stock, post, ada, ben):
    ada.post(f"{club}/puzzles", {"puzzle": "none"}, expect=404)
    ada.post(f"{club}/puzzles")
    for _ in range(2):
        ada.post(f"{club}/puzzles", {"puzzle": f"https://example.org/puzzles/{stock[2].pk}"})
        post.wait(minutes=1)
    assert f"/puzzles/{stock[2].pk}" in text_of(post.one(ben))
    assert ben.every("/me/inbox")[0]["title"] == "Puzzle of the week at Attic"
    assert not ada.patch(club, {"weekly_puzzle": False})["weekly_puzzle"]
    post.wait(days=8)
    assert (post.take(), len(ben.every(f"{club}/puzzles"))) == ([], 1)
