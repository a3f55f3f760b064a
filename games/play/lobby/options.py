"""What the creator of a game chooses, and which choices make sense."""

from dataclasses import dataclass, field, replace
from random import SystemRandom

from django.conf import settings

from games.engine import Ending, History, Position, Variant
from games.play.clocks.timekeeping import MAX_CLOCK
from games.play.models import Game
from games.play.problems import ImpossibleStart
from games.players.models import Player
from games.search.openings import Opening
from games.service.problems import Invalid
from games.text.refusals import lobby as refusals
from games.text.times import duration

DAY = 86400
DEFAULT_BOT_LEVEL = 3


@dataclass(frozen=True)
class Clock:
    kind: str = Game.Clock.PER_MOVE
    seconds: int = 3 * DAY
    increment: int = 0
    max: int | None = None

    def columns(self) -> dict[str, str | int]:
        """As `Game` stores it. Raises Invalid."""
        least, most = settings.MIN_CLOCK_SECONDS, int(MAX_CLOCK.total_seconds())
        if not least <= self.seconds <= most:
            raise Invalid(
                refusals.CLOCK_SECONDS(least=least, most=most, seconds=self.seconds, shortest=duration(least))
            )
        cap = most if self.max is None else self.max
        if self.kind == Game.Clock.PER_MOVE:
            if self.increment or self.max:
                raise Invalid(refusals.PER_MOVE_WITH_INCREMENT)
            cap = 0
        elif not self.seconds <= cap <= most:
            raise Invalid(refusals.CLOCK_MAX(most=most))
        elif not 0 <= self.increment <= most:
            raise Invalid(refusals.CLOCK_INCREMENT(most=most))
        values = (self.kind, self.seconds, self.increment, cap)
        return dict(zip(("clock_kind", "clock_seconds", "clock_increment", "clock_max"), values, strict=True))

    def longest(self, moves: int) -> int:
        """A bound on the seconds that a player can spend on so many moves."""
        if self.kind == Game.Clock.PER_MOVE:
            return self.seconds * moves
        # No move can take longer than the clock's maximum.
        return min(
            self.seconds + self.increment * moves, (self.max or int(MAX_CLOCK.total_seconds())) * moves
        )


@dataclass(frozen=True)
class Options:
    variant: str | None = None
    position: str | None = None
    ending: str = Ending.DRAW
    opening: str = Opening.PLACED
    clock: Clock = field(default_factory=Clock)
    rated: bool = False
    private: bool = False
    on_leave: str = Game.OnLeave.REMOVE
    weekend_pause: bool = False
    random_seats: bool = False
    min_rating: int | None = None
    max_rating: int | None = None
    min_reliability: int = 0
    bot_after: int | None = None
    bot_level: int = DEFAULT_BOT_LEVEL
    programs: bool = False

    @classmethod
    def from_game(cls, game: Game) -> "Options":
        """For a rematch. A quick one is dealt anew."""
        is_usual = game.is_quick or game.start == str(Position.start(Variant(game.variant)))
        return cls(
            variant=game.variant,
            position=None if is_usual else game.start,
            ending=game.ending,
            opening=game.opening,
            clock=Clock(game.clock_kind, game.clock_seconds, game.clock_increment, game.clock_max or None),
            rated=game.rated,
            private=game.private,
            on_leave=game.on_leave,
            weekend_pause=game.weekend_pause,
            bot_level=game.bot_level,
            programs=game.for_programs,
        )

    def for_creator(self, creator: Player) -> "Options":
        """A bot account is rated only among programs."""
        return replace(self, programs=True) if self.rated and creator.is_bot else self

    def start(self) -> Position:
        """Raises InvalidPosition, or Invalid."""
        if not self.position:
            return Opening(self.opening).start(Variant(self.variant or Variant.STANDARD), SystemRandom())
        if self.opening != Opening.PLACED:
            raise Invalid(refusals.DEALT_AND_GIVEN)
        position = Position.from_text(self.position)
        if self.variant and self.variant != position.variant:
            raise Invalid(refusals.OTHER_VARIANT(found=position.variant, chosen=self.variant))
        if History.from_position(position, Ending(self.ending)).result:
            raise ImpossibleStart(refusals.POSITION_IS_OVER)
        return position

    def check_rated(self) -> None:
        """Raises Invalid."""
        if self.rated and self.position:
            raise Invalid(refusals.RATED_FROM_POSITION)
        if self.rated and self.bot_after is not None and not self.programs:
            raise Invalid(refusals.RATED_BOT_MAY_FILL)

    def check_rating_range(self) -> None:
        """Raises Invalid."""
        if self.min_rating is not None and self.max_rating is not None and self.min_rating > self.max_rating:
            raise Invalid(refusals.RATINGS_REVERSED)

    def columns(self) -> dict[str, object]:
        """As `Game` stores them. Raises InvalidPosition, or Invalid."""
        self.check_rated()
        self.check_rating_range()
        start = self.start()
        as_given = {name: getattr(self, name) for name in _STORED_AS_GIVEN}
        out = "".join(colour.letter for colour in History.from_position(start).out)
        board = {"variant": start.variant.value, "start": str(start), "position": str(start), "out": out}
        return as_given | board | self.clock.columns() | {"for_programs": self.programs}


_STORED_AS_GIVEN = (
    "ending", "opening", "rated", "private", "on_leave", "weekend_pause", "random_seats",
    "min_rating", "max_rating", "min_reliability", "bot_level",
)  # fmt: skip
