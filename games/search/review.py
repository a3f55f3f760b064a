"""What a finished game has to teach: each player's chances, their mistakes, and the turning point."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from games.engine import COLOURS, Colour, History, Leave, Move
from games.search import kernel
from games.search.searcher import Limits, Root, Searcher, share_of
from games.search.sequels import line_after, root_of

# For the whole game, so that a long one takes no longer than a short one.
TOTAL_NODES = 10_000_000
MOST_NODES_A_MOVE = 150_000
# The share of the point that a move has to give away to be noted.
_MISTAKE, _BLUNDER, _MISSED_CAPTURE = 0.1, 0.25, 0.03
# Someone who is far behind has little share left to lose, so lesser faults are measured in points of score.
_POOR_PLACEMENT, _IDLE_CAPTURE, _NOISE = 12, 10, 5
# So many of each player's moves are shown, however small their faults.
WORST_FEW = 3
# The parts of a move's nodes that go to the chances before it, to each ply of a line, and to all other moves.
_FOR_CHANCES, _FOR_A_PLY, _FOR_OTHERS = 0.3, 0.05, 1.0
_LEAST_NODES = 1000
# A move solves an exercise if it gives away at most this part of what the one played did.
_NEARLY = 1 / 3
_ROUND = len(COLOURS)


@dataclass(frozen=True)
class Note:
    """A move that gave chances away.

    index: its place in `line`.
    colour: who played it, as `r`, `y` or `b`.
    kind: `missed_capture` (the better move captures and this one does not), `mistake` or `blunder`;
        among the slips, `missed_capture`, `bad_placement` or `inaccuracy`.
    played, better: the two moves as text.
    loss: the share of the point that it gave away, from 0 to 1.
    played_line, better_line: each of the two moves, and the best play found after it.
    good_moves: those about as good as the better one, itself included, without their blockers.
    """

    index: int
    colour: str
    kind: str
    played: str
    better: str
    loss: float
    played_line: list[str] = field(default_factory=list)
    better_line: list[str] = field(default_factory=list)
    good_moves: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class TurningPoint:
    """The entry that did most to bring the result about.

    index: its place in `line`.
    colour: who moved, or left.
    move: the entry as text.
    favours: the colour whose chances it raised most.
    swing: by how much.
    """

    index: int
    colour: str
    move: str
    favours: str
    swing: float


@dataclass(frozen=True)
class Review:
    """`dataclasses.asdict` makes plain JSON of this.

    chances: one more than `line` has entries. `chances[i]` holds before `line[i]`, and the last after
        the game. Each gives the expected share of the point by colour letter; the three add up to 1.
    notes: the missed captures and mistakes, in the order of play.
    turning_point: None if no entry moved the chances towards the result.
    slips: what falls short of a note: small missed captures, bad placements, and the rest of `worst`.
    worst: by colour letter, the indexes of that player's worst few notes and slips, the worst first.
    """

    chances: list[dict[str, float]]
    notes: list[Note]
    turning_point: TurningPoint | None
    slips: list[Note] = field(default_factory=list)
    worst: dict[str, list[int]] = field(default_factory=dict)


class _Shortfall(NamedTuple):
    """A move beside a better one. `loss` is in shares of the point, and `drop` in points of score."""

    loss: float
    drop: int
    ply: int
    before: History
    played: Move
    better: Move

    @property
    def misses_capture(self) -> bool:
        return self.better.capture is not None and self.played.capture is None

    @property
    def note_kind(self) -> str | None:
        if self.misses_capture and self.loss >= _MISSED_CAPTURE:
            return "missed_capture"
        return "blunder" if self.loss >= _BLUNDER else "mistake" if self.loss >= _MISTAKE else None

    @property
    def slip_kind(self) -> str | None:
        if self.misses_capture and self.drop >= _IDLE_CAPTURE:
            return "missed_capture"
        return "bad_placement" if self.before.position.is_placing and self.drop >= _POOR_PLACEMENT else None


def review_line(line: list[tuple[History, Move | Leave]], final: History) -> Review:
    """Review the entries of `line`, each with the state before it, as in `Replay.line`."""
    searcher = Searcher(contempt=0)
    nodes = min(MOST_NODES_A_MOVE, TOTAL_NODES // (len(line) + 1))
    histories = [*(history for history, _ in line), final]
    chances = [_chances(searcher, history, round(nodes * _FOR_CHANCES)) for history in histories]
    shortfalls = [
        found
        for index, (history, entry) in enumerate(line)
        if isinstance(entry, Move) and (found := _shortfall(searcher, index, history, entry, nodes))
    ]
    worst = {colour.letter: _worst_few(shortfalls, colour) for colour in COLOURS}
    notes, slips = [], []
    for each in shortfalls:
        if each.note_kind:
            notes.append(_note(searcher, each, each.note_kind, nodes))
        elif each.slip_kind or each.ply in worst[each.before.position.turn.letter]:
            slips.append(_note(searcher, each, each.slip_kind or "inaccuracy", nodes))
    return Review(chances, notes, _turning_point(line, chances), slips, worst)


def _chances(searcher: Searcher, history: History, nodes: int) -> dict[str, float]:
    if history.result:
        return {colour.letter: round(history.result.shares[colour], 3) for colour in COLOURS}
    found = searcher.search(Root.from_history(history), Limits(nodes))
    if history.position.turn not in history.contenders:
        # A caretaker plays as if it could win, so ask whoever moves next.
        return _chances(searcher, history.after(kernel.from_code(found.code)), nodes)
    shares = [found.shares[colour] + 1e-6 if colour in history.contenders else 0 for colour in COLOURS]
    return {colour.letter: round(shares[colour] / sum(shares), 3) for colour in COLOURS}


def _shortfall(
    searcher: Searcher, index: int, history: History, played: Move, nodes: int
) -> _Shortfall | None:
    root, code = root_of(history), kernel.to_code(played)
    best = searcher.search(root, Limits(nodes))
    if best.code == code:
        return None
    # Each on its own and to one depth, so that the two scores can be compared.
    limits = Limits(nodes, depth=best.depth)
    ideal, actual = (searcher.search(root, limits, among=[move]).score for move in (best.code, code))
    if ideal - actual < _NOISE:
        return None
    loss = share_of(ideal) - share_of(actual)
    return _Shortfall(loss, ideal - actual, index, history, played, kernel.from_code(best.code))


def _worst_few(shortfalls: list[_Shortfall], colour: Colour) -> list[int]:
    """A caretaker's moves are not the player's."""
    own = [
        each for each in shortfalls if each.before.position.turn is colour and colour not in each.before.out
    ]
    return [each.ply for each in sorted(own, key=lambda each: (-each.loss, -each.drop))[:WORST_FEW]]


def _note(searcher: Searcher, found: _Shortfall, kind: str, nodes: int) -> Note:
    a_ply = max(round(nodes * _FOR_A_PLY), _LEAST_NODES)
    return Note(
        found.ply,
        found.before.position.turn.letter,
        kind,
        str(found.played),
        str(found.better),
        round(found.loss, 3),
        line_after(searcher, found.before, found.played, a_ply),
        line_after(searcher, found.before, found.better, a_ply),
        _good_moves(searcher, found, round(nodes * _FOR_OTHERS)),
    )


def _good_moves(searcher: Searcher, found: _Shortfall, nodes: int) -> list[str]:
    root, forms = root_of(found.before), defaultdict(list)
    for code in searcher.moves(root.board).tolist():
        forms[kernel.from_code(code)._replace(drop=None)].append(code)
    limits = Limits(max(nodes // len(forms), _LEAST_NODES))
    scores = {move: searcher.search(root, limits, among=codes).score for move, codes in forms.items()}
    better, played = (move._replace(drop=None) for move in (found.better, found.played))

    def is_good(move: Move) -> bool:
        # Near a result only the share tells moves apart, and far behind only the score does.
        loss, drop = share_of(scores[better]) - share_of(scores[move]), scores[better] - scores[move]
        return scores[move] > scores[played] and loss <= found.loss * _NEARLY and drop <= found.drop * _NEARLY

    return sorted(str(move) for move in forms if move == better or is_good(move))


def _turning_point(
    line: list[tuple[History, Move | Leave]], chances: list[dict[str, float]]
) -> TurningPoint | None:
    """The largest lasting gain of a player who won or drew: not one that undoes a dip, or is soon undone."""
    top = max(chances[-1].values())
    gains = []
    for letter in (letter for letter, share in chances[-1].items() if share == top):
        course = [then[letter] for then in chances]
        for after in range(1, len(course)):
            if course[after] > course[after - 1]:
                lasting = min(course[after : after + _ROUND]) - max(course[max(after - _ROUND, 0) : after])
                gains.append((lasting, after - 1, letter))
    if not gains:
        return None
    _, index, letter = max(gains)
    history, entry = line[index]
    colour = entry.colour if isinstance(entry, Leave) else history.position.turn
    swing = round(chances[index + 1][letter] - chances[index][letter], 3)
    return TurningPoint(index, colour.letter, str(entry), letter, swing)
