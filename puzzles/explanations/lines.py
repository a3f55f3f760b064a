"""Lines to step through on the board, with a note on every move."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from games.engine import Move
from games.search.prover.goal import Kind, Outcome, Situation
from games.text import Sentence
from games.text import explanations as text
from puzzles.explanations.notes import Note, notes_on
from puzzles.explanations.reasons import Claim, claims_of, danger_among, story, told


class LineKind(StrEnum):
    SOLUTION = "solution"
    DEFENCE = "defence"
    DANGER = "danger"


@dataclass(frozen=True)
class ToldLine:
    """It leaves the solution with its move number `branch`, from 0. `explanation` tells it from there."""

    kind: LineKind
    title: Sentence
    notes: Sequence[Note]
    branch: int = 0

    @property
    def claims(self) -> list[Claim]:
        first, *rest = self.notes[self.branch :]
        claims, end = [*claims_of(first), *story(rest)], self.notes[-1].after
        if end.goal.kind is Kind.DEFEND and end.outcome is Outcome.MET:
            claims.append(Claim(text.KEPT(solver=end.solver), end))
        return claims

    @property
    def explanation(self) -> Sentence:
        return told(self.claims)


def lines_of(
    start: Situation, played: Sequence[Move], solution: Sequence[Move], others: Sequence[Sequence[Move]]
) -> list[ToldLine]:
    """The line that was played, which need not be the puzzle's own `solution`, and the variations."""
    danger = danger_among(start, others)
    main = notes_on(start, solution, others, danger)
    own = main if list(played) == list(solution) else notes_on(start, played, others, danger)
    found = [ToldLine(LineKind.SOLUTION, text.SOLUTION_LINE(), own)]
    if danger:
        found.append(ToldLine(LineKind.DANGER, text.DANGER_LINE(move=str(danger[0].move)), danger))
    for line in others[bool(danger) :]:
        branch = next(at for at, move in enumerate(line) if move != solution[at])
        notes = [*main[:branch], *notes_on(main[branch].before, line[branch:])]
        last_own = max(at for at in range(branch) if main[at].is_solvers)
        wording = text.DEFENCE_LINE if last_own == 0 and played[0] == line[0] else text.LATER_DEFENCE_LINE
        title = wording(mover=notes[branch].mover, move=str(line[branch]), own=str(line[last_own]))
        found.append(ToldLine(LineKind.DEFENCE, title, notes, branch))
    return found
