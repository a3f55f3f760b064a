"""What there is to see in a position: its moves, its Triads and its result."""

from dataclasses import dataclass

from games.engine import COLOURS, NAMES, Colour, History, Move, names
from games.engine.record import Record
from games.engine.triads import Run, crossed_runs, runs_of
from games.search import endgame


@dataclass(frozen=True)
class Triad:
    colour: Colour
    run: Run
    is_crossed: bool

    @property
    def hole_names(self) -> list[str]:
        return [NAMES[hole] for hole in self.run.holes]


class PositionAnalysis:
    def __init__(self, history: History) -> None:
        self.position, self.result = history.position, history.result
        self.is_over = self.result is not None
        self.legal_moves: list[Move] = history.legal_moves
        self.captures = history.captures_by_letter
        self.endgame = endgame.forecast(history)
        self.vulnerable = names(self.position.vulnerable)
        marbles = self.position.marbles
        crossed = crossed_runs(marbles)
        self.triads = [
            Triad(colour, run, run in crossed) for colour in COLOURS for run in runs_of(marbles[colour])
        ]


class RecordAnalysis(PositionAnalysis):
    """Of the record's last position."""

    def __init__(self, record: Record) -> None:
        super().__init__(record.replay.history)
        self.record = record
        self.moves = [entry for _, entry in record.replay.line]
