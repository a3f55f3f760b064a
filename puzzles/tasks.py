from datetime import date

from celery import shared_task

from games.notifications import digest
from games.notifications.content import Line, Section
from games.players.models import Player
from games.service.problems import NotFound
from puzzles import selectors
from puzzles.catalog import daily
from puzzles.mining import background


@shared_task(name="prove_wanted")
def prove_wanted(step_id: int, move: str) -> None:
    # Imported here, so that only the worker that proves loads the compiler.
    from puzzles.proofs import worker

    worker.prove_wanted(step_id, move)


@shared_task(name="work_on_puzzles")
def work_on_puzzles(shift: str) -> None:
    background.work(shift)


@digest.section
def todays_puzzle(player: Player, today: date) -> Section | None:
    try:
        puzzle = daily.puzzle_of(today)
    except NotFound:
        return None
    solver = selectors.solver_of(player)
    if solver.last_day == today:
        return None
    streak = solver.days_on(today)
    detail = f"Rated {puzzle.rating:.0f}" + (
        f". Solve it to make {streak + 1} days in a row" if streak else ""
    )
    return Section("Today's puzzle", [Line(puzzle.task, detail, f"/puzzles/daily?date={today}")])
