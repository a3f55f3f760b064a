"""The course: for each theme, a few puzzles from easy to harder. Progress is the reader's attempts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q
from django.urls import reverse

from games.search.prover.goal import Kind
from games.text import course as text
from puzzles import selectors
from puzzles.explanations.themes import Theme
from puzzles.models import CourseStep, Ledger, Puzzle
from puzzles.solving.visitors import Reader, Visitor

# The solver's moves at each step, where the theme has such a puzzle.
MOVES = (1, 2, 2, 3)
RISE = 80
# Rating points for each marble: an idea shows best on a clear board.
CROWDING = 15

_TAUGHT_FIRST = (
    Theme.SHORT, Theme.MEDIUM, Theme.LONG, Theme.BLOCK, Theme.DOUBLE_THREAT, Theme.SHUTTLE,
    Theme.END_OF_RUN, Theme.CROSSING, Theme.LEADER_RULE, Theme.FLYING,
)  # fmt: skip
# The variant comes last.
ORDER = tuple(sorted(dict.fromkeys([*_TAUGHT_FIRST, *Theme]), key=lambda theme: theme is Theme.BLOCKERS))


@dataclass(frozen=True)
class Step:
    theme: Theme
    number: int
    puzzle: Puzzle
    is_done: bool

    @property
    def path(self) -> str:
        return reverse("puzzle", args=[self.puzzle.pk], query={"course": 1})


@dataclass(frozen=True)
class Chapter:
    theme: Theme
    steps: list[Step]

    @property
    def idea(self) -> str:
        return str(text.IDEAS.get(self.theme.value) or self.theme.description)

    @property
    def is_done(self) -> bool:
        return all(step.is_done for step in self.steps)


@dataclass(frozen=True)
class Course:
    chapters: list[Chapter]

    @property
    def steps(self) -> list[Step]:
        return [step for chapter in self.chapters for step in chapter.steps]

    @property
    def total(self) -> int:
        return len(self.steps)

    @property
    def done(self) -> int:
        return sum(step.is_done for step in self.steps)

    @property
    def next(self) -> Step | None:
        return next((step for step in self.steps if not step.is_done), None)

    def after(self, step: Step) -> Step | None:
        """The first of the later steps that is still to do."""
        return next((one for one in self.steps[self.steps.index(step) + 1 :] if not one.is_done), None)

    def place_of(self, puzzle: Puzzle) -> tuple[Chapter, Step] | None:
        places = ((chapter, step) for chapter in self.chapters for step in chapter.steps)
        return next((place for place in places if place[1].puzzle == puzzle), None)


def includes(puzzle: Puzzle) -> bool:
    return CourseStep.objects.filter(puzzle=puzzle).exists()


def course_of(reader: Reader) -> Course:
    rows = _planned()
    solved = _solved(reader, [row.puzzle for row in rows])
    done = {(row.theme, row.number) for row in rows if row.puzzle_id in solved}
    chapters = []
    for theme in ORDER:
        standing = sorted(_standing(rows, theme).items())
        steps = [
            Step(theme, place, puzzle, (theme.value, number) in done)
            for place, (number, puzzle) in enumerate(standing, start=1)
        ]
        chapters.append(Chapter(theme, steps))
    return Course([chapter for chapter in chapters if chapter.steps])


def _solved(reader: Reader, puzzles: list[Puzzle]) -> set[str]:
    """At any try: playing a solution through after a look at it is learning too."""
    if isinstance(reader, Visitor):
        return {one.pk for one in puzzles if (own := reader.attempt_of(one)) and own.is_solved}
    own_rows = reader.puzzle_attempts.filter(puzzle__in=puzzles, solved_at__isnull=False)
    return set(own_rows.values_list("puzzle", flat=True))


def _rows() -> list[CourseStep]:
    return list(CourseStep.objects.select_related("puzzle").order_by("pk"))


def _standing(rows: Sequence[CourseStep], theme: Theme) -> dict[int, Puzzle]:
    return {row.number: row.puzzle for row in rows if row.theme == theme and not row.puzzle.is_retired}


def _planned() -> list[CourseStep]:
    """A step is chosen once and then stays, however the ratings move."""
    rows = _rows()
    if next(_choose(rows), None) is None:
        return rows
    with transaction.atomic():
        Ledger.locked()
        CourseStep.objects.bulk_create(list(_choose(_rows())))
    return _rows()


def _choose(rows: Sequence[CourseStep]) -> Iterator[CourseStep]:
    lacking = [theme for theme in ORDER if len(_standing(rows, theme)) < len(MOVES)]
    if not lacking:
        return
    fitting = Q(*(Q(themes__contains=theme.value) for theme in lacking), _connector=Q.OR)
    free = selectors.on_offer().filter(fitting, course_step=None)
    pool = {one.pk: one for one in free.only("themes", "kind", "within", "rating", "position")}
    # Rare themes choose first, or the common ones would take their few easy puzzles.
    for theme in sorted(lacking, key=lambda each: sum(each in one.themes.split() for one in pool.values())):
        steps = _standing(rows, theme)
        for number in range(1, len(MOVES) + 1):
            if number not in steps and (best := _best(theme, number, steps, list(pool.values()))):
                steps[number] = pool.pop(best.pk)
                yield CourseStep(puzzle=best, theme=theme.value, number=number)


def _best(theme: Theme, number: int, steps: dict[int, Puzzle], pool: list[Puzzle]) -> Puzzle | None:
    """The plainest that is a step up from the one before, with as few ideas as possible that come later."""
    before, after = steps.get(number - 1), steps.get(number + 1)
    floor, fewest = (before.rating, before.within) if before else (0, 1)
    untaught = {each.value for each in ORDER[ORDER.index(theme) + 1 :]}

    def misfit(puzzle: Puzzle) -> tuple[bool, bool, bool, int, bool, int, float, str]:
        return (
            puzzle.position.endswith("blockers") and theme is not Theme.BLOCKERS,
            puzzle.rating < floor + RISE or puzzle.within < fewest,
            after is not None and puzzle.rating > after.rating,
            abs(puzzle.within - MOVES[number - 1]),
            puzzle.kind != (Kind.DEFEND if theme is Theme.BLOCK else Kind.CAPTURE),
            len(untaught.intersection(puzzle.themes.split())),
            puzzle.rating + CROWDING * sum(map(puzzle.position.split()[0].count, "ryb")),
            puzzle.pk,
        )

    return min((one for one in pool if theme.value in one.themes.split()), key=misfit, default=None)
