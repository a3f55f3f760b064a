"""The daily puzzle by mail. Blue captures within two moves, by h3-h2 alone."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.notifications import kinds
from games.notifications.models import Channel
from games.play.mail_commands.replies import receive
from puzzles.mail import letters, sending
from puzzles.models import Attempt, Daily, MailedPuzzle, Solver
from tests.play.conftest import post  # noqa: F401
from tests.puzzles import examples
from tests.support import mail_programs
from tests.support.mail_reading import START, link_in, text_of


@pytest.fixture
def box(post, ada):  # noqa: F811
    """Ada lives in Tokyo, where it is 18:30, and has asked for the puzzle at 19:00."""
    ada.patch("/me", {"time_zone": "Asia/Tokyo"})
    assert ada.patch("/me/notifications", {"puzzle_hour": 19})["puzzle_hour"] == 19

    def answer(words, mail):
        receive(mail_programs.gmail(words, mail).as_bytes())
        return post.one(ada)

    post.answer = answer
    return post


@pytest.fixture
def first(box, puzzle, ada):
    box.wait(minutes=30)
    return box.one(ada)


def heading(mail):
    return mail["Subject"][1:].partition("]")[0]


def test_it_comes_once_a_day_at_the_players_hour_until_it_is_stopped(box, puzzle, ada, client):
    box.wait(minutes=29)
    assert box.take() == []
    box.wait(minutes=1)
    mail = box.one(ada)
    assert mail["Subject"] == "[Blue to capture a marble in 2 moves] Triapon puzzle of 2027-01-04"
    assert "image/png" in [part.get_content_type() for part in mail.walk()]
    assert "h3-h2" not in text_of(mail)
    assert link_in(mail, "Open the puzzle").endswith("?date=2027-01-04")

    ada.patch("/me/notifications", {"puzzle_hour": 20})
    box.wait(hours=2)
    assert box.take() == []
    box.wait(days=3)
    assert box.one(ada)["Subject"].endswith("2027-01-07")

    client.post(link_in(mail, "Unsubscribe"))
    chosen = ada.get("/me/notifications")
    assert (chosen["puzzle_hour"], chosen["mail"]) == (None, True)
    box.wait(days=1)
    assert box.take() == []


@pytest.mark.parametrize("why", ["solved", "unsubscribed", "no puzzle"])
def test_none_is_sent_in_vain(why, box, ada, attempt):
    if why != "no puzzle":
        [puzzle] = examples.add(examples.CAPTURE)
        box.wait(minutes=1)
    if why == "solved":
        attempt(ada, puzzle, examples.own_moves(puzzle))
    ada.patch("/me/notifications", {"mail": why != "unsubscribed"})
    box.wait(minutes=30)
    assert box.take() == []


def test_replies_solve_it_move_by_move_and_count_for_the_streak(box, puzzle, ada):
    Solver.objects.create(player=ada.player, days=4, last_day=START.date() - timedelta(days=1))
    box.wait(minutes=30)
    first = box.one(ada)
    assert "to make 5 days in a row" in text_of(first)
    key, last = examples.own_moves(puzzle)
    second = box.answer(key, first)
    assert heading(second) == "h3-h2 is right"
    assert all(str(reply) in text_of(second) for reply in puzzle.line()[1:3])
    assert "Blue to capture a marble in one move" in text_of(second)

    again = box.answer(last, first)
    assert "earlier mail" in text_of(again)
    assert not Attempt.objects.exists()

    solved = box.answer(last, again)
    assert heading(solved) == "Solved"
    assert re.search(r"rating is now \d+ \(\+\d+\)\. That makes 5 days in a row", text_of(solved))
    assert (Attempt.objects.get().result, Solver.objects.get().days) == ("solved", 5)
    assert "You have finished this puzzle" in text_of(box.answer(key, first))
    assert ada.get("/me/export")["puzzles"]["mailed"][0]["over"]


def test_only_a_move_that_is_meant_and_legal_can_fail(box, first, puzzle, ada):
    wrong = examples.wrong_move(puzzle)
    assert "a1" in text_of(box.answer("a1-b1", first))
    assert heading(box.answer("What a nice one", first)) == "No move was tried"
    assert heading(box.answer("yes", first)) == "No move was tried"
    question = box.answer(f"Still thinking about {wrong}", first)
    assert heading(question) == f"Play {wrong}?"
    assert heading(box.answer("no", question)) == "No move was tried"
    assert not Attempt.objects.exists()

    yes = mail_programs.gmail("yes", question).as_bytes()
    receive(yes)
    receive(yes)
    refuted = box.one(ada)
    assert heading(refuted) == f"{wrong} does not work"
    assert Attempt.objects.get().misses == 1
    assert heading(box.answer("h3-h2", refuted)) == "h3-h2 is right"


def test_hints_grow_and_the_solution_ends_it(box, first, puzzle):
    hint = box.answer("hint", first)
    assert "Move the marble on h3." in text_of(hint)
    assert "h3-h2" not in text_of(hint)
    hint = box.answer("Tipp", hint)
    assert "Play h3-h2." in text_of(hint)
    second = box.answer("yes", hint)
    assert "Move the marble on" in text_of(box.answer("hint", second))
    assert ", ".join(puzzle.solution.split()) in text_of(box.answer("solution", second))
    assert Attempt.objects.get().revealed_at
    assert Solver.objects.get().days == 0


def test_a_move_waits_for_its_proof(box, ada):
    examples.add(examples.CAPTURE)
    box.wait(minutes=30)
    receive(mail_programs.gmail("h3-h2", box.one(ada)).as_bytes())
    box.wait(minutes=1)
    assert box.take() == []
    examples.prove_all()
    box.wait(minutes=1)
    assert heading(box.one(ada)) == "h3-h2 is right"
    box.wait(minutes=1)
    assert box.take() == []


def test_another_app_can_mail_any_puzzle_and_old_ones_are_forgotten(box, puzzle, ben, monkeypatch):
    weekly = kinds.Kind("weekly", letters.summarise, letters.write, channels=[Channel.MAIL])
    monkeypatch.setitem(kinds._kinds, weekly.name, weekly)
    sending.send(player=ben.player, puzzle=puzzle, kind=weekly, title="The club's puzzle")
    mail = box.one(ben)
    assert mail["Subject"].endswith("] The club's puzzle")
    assert not Daily.objects.exists()
    receive(mail_programs.gmail("h3-h2", mail).as_bytes())
    assert heading(box.one(ben)) == "h3-h2 is right"

    MailedPuzzle.objects.update(sent_at=timezone.now() - timedelta(days=61))
    box.wait(minutes=1)
    receive(mail_programs.gmail("hint", mail).as_bytes())
    assert "no longer be solved by mail" in text_of(box.one(ben))
