"""What there is to see in a position: its moves, its Triads and its result."""

from dataclasses import dataclass, replace

from games.engine import COLOURS, NAMES, Colour, Ending, History, Move, Position, names
from games.engine.position import MARBLES_EACH
from games.engine.record import Record
from games.engine.repetition import repeats
from games.engine.triads import Run, crossed_runs, runs_of
from games.play.analysis import fair_play
from games.players.models import Player
from games.search import endgame
from games.service.problems import Invalid
from games.text.refusals import advice as refusals

# A pattern for colours by their letters, as in "rrb".
COLOUR_LETTERS = r"^[ryb]*\Z"


def resumed(position: Position, ending: Ending, capturers: str = "", out: str = "") -> History:
    """A game taken up at `position`. Both texts match `COLOUR_LETTERS`. Raises Invalid."""
    if len(capturers) > sum(MARBLES_EACH - position.material(colour) for colour in COLOURS):
        raise Invalid(refusals.IMPOSSIBLE_CAPTURES)
    history = History.from_position(position, ending)
    gone = tuple(dict.fromkeys((*map(Colour.from_letter, out), *history.out)))
    if len(gone) == len(COLOURS):
        raise Invalid(refusals.NOBODY_IN)
    return replace(history, capturers=tuple(map(Colour.from_letter, capturers)), out=gone)


def forecast_for(history: History, reader: Player | None) -> endgame.Forecast | None:
    """A solved duel's verdict is advice, so it is kept from a reader who would be refused a hint."""
    found = endgame.forecast(history)
    return found if found and fair_play.may_advise(history.position, reader) else None


@dataclass(frozen=True)
class Triad:
    colour: Colour
    run: Run
    is_crossed: bool

    @property
    def hole_names(self) -> list[str]:
        return [NAMES[hole] for hole in self.run.holes]


class PositionAnalysis:
    def __init__(self, history: History, reader: Player | None = None) -> None:
        self.position, self.result = history.position, history.result
        self.is_over = self.result is not None
        self.legal_moves: list[Move] = history.legal_moves
        self.captures = history.captures_by_letter
        self.repeats = repeats(history)
        self.endgame = forecast_for(history, reader)
        self.vulnerable = names(self.position.vulnerable)
        marbles = self.position.marbles
        crossed = crossed_runs(marbles)
        self.triads = [
            Triad(colour, run, run in crossed) for colour in COLOURS for run in runs_of(marbles[colour])
        ]


class RecordAnalysis(PositionAnalysis):
    """Of the record's last position."""

    def __init__(self, record: Record, reader: Player | None = None, games: int = 1) -> None:
        super().__init__(record.replay.history, reader)
        self.record, self.games = record, games
        self.moves = [entry for _, entry in record.replay.line]
