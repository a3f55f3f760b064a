"""The tutorial's lessons. The reader is Red, and the engine judges what they play."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import Move, Position, names
from games.engine.triads import Run, Size, new_runs
from games.text import Sentence, paragraph
from triapon_site.web.examples import arranged

_OTHER_LINES = {
    Size.SHORT: _("You made the short Triad %(holes)s, which counts the same."),
    Size.MEDIUM: _("You made the medium Triad %(holes)s, which skips a row and counts the same."),
    Size.LONG: _("You made the long Triad %(holes)s, which skips two rows and counts the same."),
}


@dataclass(frozen=True)
class Lesson:
    title: StrOrPromise
    text: StrOrPromise
    task: StrOrPromise
    praise: StrOrPromise
    position: Position
    # The step that the hint shows. The board stars every step that makes a Triad, so each of them passes.
    key: str
    size: Size = Size.SHORT

    def _made_by(self, move: Move) -> list[Run]:
        standing = self.position.marbles[self.position.turn].difference([move.origin])
        return new_runs(standing, move.to) if move.to is not None else []

    def is_passed_by(self, move: Move) -> bool:
        """`move` is legal."""
        return bool(self._made_by(move))

    def praise_for(self, move: Move) -> Sentence:
        """`move` passes. If its Triad is not of the lesson's size, the reader is told what it was."""
        made = self._made_by(move)
        if any(run.size is self.size for run in made):
            return paragraph(str(self.praise))
        return paragraph(str(self.praise), str(_OTHER_LINES[made[0].size]) % {"holes": made[0]})

    @property
    def guide(self) -> list[str]:
        """The holes of the Triad to make, if its line is hard to see."""
        return [] if self.size is Size.SHORT else names(self._made_by(Move.from_text(self.key))[0].holes)


LESSONS = (
    Lesson(
        _("Place your marbles"),
        _("Three play, with nine marbles each. You take turns to put one on any empty hole. You are Red."),
        _("Place a marble to make three in a row."),
        _("That is a Triad. While placing, it captures nothing."),
        arranged("f3 f4", "d2 h3", "e5 h6", hands=(7, 7, 7)),
        "f2",
    ),
    Lesson(
        _("The short Triad"),
        _("Once all are placed, you step one marble to a hole next door. A new Triad captures a marble."),
        _("Make three in a row, then capture. A star marks the step."),
        _("Captured! Three side by side are a short Triad."),
        arranged("f2 f3 e4 i8", "b1 g6 h2 i5", "c3 d1 h7 i3"),
        "e4-f4",
    ),
    Lesson(
        _("The medium Triad"),
        _("A Triad may skip a row at each step. Its line runs between the holes, square to one edge."),
        _("Complete the line through c2 and e3, then capture."),
        _("A medium Triad. They run in three directions."),
        arranged("c2 e3 g5 i1", "b1 f1 h2 i7", "d4 f6 h7 i3"),
        "g5-g4",
        Size.MEDIUM,
    ),
    Lesson(
        _("The long Triad"),
        _("The long Triad skips two rows, at a slant. Point at any hole to see the lines through it."),
        _("Complete the line through a1 and d2, then capture."),
        _("A long Triad: the one that opponents overlook."),
        arranged("a1 d2 h3 h8", "c3 f1 g6 i5", "e4 f6 i1 i7"),
        "h3-g3",
        Size.LONG,
    ),
    Lesson(
        _("Whose marble"),
        _("You take from the opponent who has more marbles. On a tie you choose."),
        _("Make a Triad. Touch a blue marble to see why it is safe, then capture."),
        _("Yellow had six and Blue four, so Yellow paid."),
        arranged("g3 g4 f5 b1", "c3 d1 e4 h1 i4 i8", "e2 f1 h7 i2"),
        "f5-g5",
    ),
    Lesson(
        _("Protection"),
        _("Marbles in a Triad are protected. In a row of four or five, the two ends are not."),
        _("Make a Triad, and find a yellow marble that you may take."),
        _("Only the ends of the row of four were open to you."),
        arranged("f2 f3 e4 h1", "b1 c1 d1 h4 h5 h6 h7", "c3 f6 i2 i9"),
        "e4-f4",
    ),
    Lesson(
        _("Crossing"),
        _("A longer Triad that cuts across a shorter one takes its protection away."),
        _("Cross Yellow’s upper Triad with a medium one, then capture from it."),
        _("Crossed, and open to capture. The other Triad stayed safe."),
        arranged("c2 e3 g5 h1", "d1 d2 d3 i6 i7 i8", "f1 f6 h7 i3"),
        "g5-g4",
        Size.MEDIUM,
    ),
    Lesson(
        _("Flying"),
        _("With just three marbles left you may fly: to any empty hole, however far."),
        _("Fly across the board to make a Triad, then capture."),
        _("Three marbles are few, but they are dangerous."),
        arranged("b1 h5 h6", "c3 e2 f5 g2 i2", "d3 f3 i4 i9"),
        "b1-h4",
    ),
    Lesson(
        _("Winning"),
        _("A player who is down to two marbles is out. Blue has gone already, and the last one left wins."),
        _("Yellow has three marbles. Take one."),
        _("You have won, and you know the game."),
        arranged("e2 f2 g3 h7", "c3 f5 i4", ""),
        "g3-g2",
    ),
)
