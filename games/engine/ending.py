"""How a game ends short of a win, and how the players rank then."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine.board import COLOURS, Colour
from games.engine.position import QUIET_LIMIT

CAPTURES_QUIET_LIMIT = 30


class Reason(StrEnum):
    """Why play stopped."""

    WIN = "win"
    QUIET = "quiet"
    REPETITION = "repetition"
    AGREEMENT = "agreement"
    END_DATE = "end_date"


class Tiebreak(StrEnum):
    CAPTURES = "captures"
    # A tournament's director has corrected the places, so the moves no longer explain them.
    DIRECTOR = "director"


@dataclass(frozen=True)
class Result:
    """`ranks` is indexed by colour. Players who share a place have the best rank of those they span.

    `decided_by` names what told apart those who were still in, if anything did.
    """

    reason: Reason
    ranks: tuple[int, ...]
    decided_by: Tiebreak | None = None

    @classmethod
    def from_order(cls, reason: Reason, out: tuple[Colour, ...]) -> "Result":
        """Ruling: players rank by when they went out, in whatever way. The first is third."""
        return cls(reason, tuple(3 - out.index(colour) if colour in out else 1 for colour in COLOURS))

    @classmethod
    def from_captures(
        cls, reason: Reason, out: tuple[Colour, ...], capturers: tuple[Colour, ...]
    ) -> "Result":
        """Ruling (ending): those still in rank by their captures, and equals by who captured last.

        Those who have captured none share a place.
        """
        latest = {colour: number for number, colour in enumerate(capturers, start=1)}
        merits = {
            colour: (capturers.count(colour), latest.get(colour, 0))
            for colour in COLOURS
            if colour not in out
        }
        ranks = list(cls.from_order(reason, out).ranks)
        for colour, merit in merits.items():
            ranks[colour] += sum(other > merit for other in merits.values())
        return cls(reason, tuple(ranks), Tiebreak.CAPTURES if len(set(merits.values())) > 1 else None)

    @property
    def ranks_by_letter(self) -> dict[str, int]:
        return {colour.letter: self.ranks[colour] for colour in COLOURS}

    @property
    def winners(self) -> list[Colour]:
        """Those in first place: more than one in a draw."""
        return [colour for colour in COLOURS if self.ranks[colour] == 1]

    @property
    def shares(self) -> tuple[float, ...]:
        """Of the game's one point, by colour. Those in first place split it."""
        return tuple((rank == 1) / len(self.winners) for rank in self.ranks)


class Ending(StrEnum):
    """A game's end conditions. `History` asks it, so that no caller has to test which one a game has."""

    DRAW = "draw"
    CAPTURES = "captures"

    @property
    def counts_captures(self) -> bool:
        """Whether captures rank the players when the quiet limit or a repetition stops the game."""
        return self is Ending.CAPTURES

    @property
    def quiet_limit(self) -> int:
        return CAPTURES_QUIET_LIMIT if self.counts_captures else QUIET_LIMIT

    def result(self, reason: Reason, out: tuple[Colour, ...], capturers: tuple[Colour, ...]) -> Result:
        """Ruling: an agreed draw is a draw under either ending, and captures rank at an end date."""
        if reason is Reason.END_DATE or (self.counts_captures and reason is not Reason.AGREEMENT):
            return Result.from_captures(reason, out, capturers)
        return Result.from_order(reason, out)
