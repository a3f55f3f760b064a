from itertools import pairwise

import pytest

from games.engine import Variant
from puzzles.catalog import curation, daily, days
from puzzles.explanations.themes import Theme
from puzzles.models import Daily, Puzzle
from puzzles.solving import course, results
from tests.puzzles import examples


def steps_of(client):
    return [step for chapter in client.get("/puzzles/course")["chapters"] for step in chapter["steps"]]


@pytest.mark.once
def test_the_shipped_set_gives_every_theme_a_path_that_gets_harder(ada):
    Puzzle.objects.bulk_create(curation.unsaved_puzzle(one, status="approved") for one in examples.the_set())
    daily.plan()
    whole = course.course_of(ada.player)
    assert {chapter.theme for chapter in whole.chapters} == set(Theme)
    for chapter in whole.chapters:
        puzzles = [step.puzzle for step in chapter.steps]
        assert len(puzzles) == 4
        assert all(chapter.theme in puzzle.theme_list for puzzle in puzzles)
        assert all(a.rating < b.rating and a.within <= b.within for a, b in pairwise(puzzles)), chapter.theme
        variants = {puzzle.start().position.variant for puzzle in puzzles}
        assert variants == {Variant.BLOCKERS if chapter.theme is Theme.BLOCKERS else Variant.STANDARD}
        assert chapter.idea != chapter.theme.description
    ids = [step.puzzle.pk for step in whole.steps]
    assert not Daily.objects.filter(puzzle__in=ids, date__gte=days.earliest_today()).exists()
    assert not daily.eligible().filter(pk__in=ids).exists()


def test_progress_is_kept_and_only_the_courses_own_puzzles_are_unrated(ada, ben, catalog, attempt):
    steps = steps_of(ada)
    first = Puzzle.objects.get(pk=steps[0]["puzzle"])
    looked = attempt(ada, first, [], "solution", course=True)
    assert (looked["rated"], looked["mine"]["change"]) == (False, 0)
    assert ada.get("/puzzles/course")["next"] == steps[0]
    attempt(ada, first, examples.own_moves(first), course=True)
    whole = ada.get("/puzzles/course")
    assert (whole["done"], whole["total"], whole["next"]) == (1, len(steps), steps[1])
    assert ben.get("/puzzles/course")["done"] == 0
    assert attempt(ada, Puzzle.objects.filter(course_step=None).first(), [], "solution", course=True)["rated"]


def test_a_step_outlasts_new_ratings_and_its_puzzles_retirement(ada, ben, catalog):
    before = [step["puzzle"] for step in steps_of(ada)]
    Puzzle.objects.filter(pk=before[0]).update(rating=2900)
    assert [step["puzzle"] for step in steps_of(ada)] == before
    results.record(player=ada.player, puzzle=Puzzle.objects.get(pk=before[0]), result="solved")
    curation.set_status(Puzzle.objects.filter(pk=before[0]), "retired")
    first, *rest = steps_of(ada)
    assert first["puzzle"] not in before
    assert [step["puzzle"] for step in rest] == before[1:]
    assert (first["done"], steps_of(ben)[0]["done"]) == (True, False)
