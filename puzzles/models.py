import re
import secrets
from datetime import date

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.engine import Move, Position
from games.players.models import Player
from games.search.prover.goal import Goal, Kind, Situation
from games.service.ids import new_id
from games.text import puzzles as text
from puzzles.explanations.themes import Theme
from puzzles.proofs.types import Line, read_lines
from puzzles.solving.glicko import Rating

MAX_TITLE_LENGTH = 80
# A first rating is an estimate, but a better one than a new player's.
PUZZLE_DEVIATION = 200.0
MAX_REPORT_LENGTH = 1000

# Control characters, what else XML forbids, and marks that would turn the text after a title around.
_UNPRINTABLE = re.compile(
    r"\x1b\[[0-9;]*m|"  # A terminal's colour code goes whole.
    r"[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def clean_title(text: str) -> str:
    """One line of printable text."""
    return " ".join(_UNPRINTABLE.sub("", text).split())


class Rated(models.Model):
    rating = models.FloatField(default=Rating().value)
    deviation = models.FloatField(default=Rating().deviation)
    volatility = models.FloatField(default=Rating().volatility)
    plays = models.PositiveIntegerField(default=0, help_text="Rated attempts.")
    solves = models.PositiveIntegerField(default=0, help_text="Of the rated attempts.")

    class Meta:
        abstract = True

    @property
    def glicko(self) -> Rating:
        return Rating(self.rating, self.deviation, self.volatility)


class Puzzle(Rated):
    """The position and the goal make the id, and never change."""

    class Status(models.TextChoices):
        CANDIDATE = "candidate"
        APPROVED = "approved"
        REJECTED = "rejected"
        RETIRED = "retired"

    class Source(models.TextChoices):
        SHIPPED = "shipped"
        SELF_PLAY = "self-play"
        GAME = "game"
        CURATOR = "curator"

    id = models.CharField(primary_key=True, max_length=9)
    shape = models.CharField(max_length=16, db_index=True, help_text="Shared by symmetric positions.")
    position = models.CharField(max_length=100)
    kind = models.CharField(max_length=9, choices=[(kind.value, kind.value) for kind in Kind])
    count = models.PositiveSmallIntegerField()
    within = models.PositiveSmallIntegerField()
    solution = models.TextField()
    variations = models.TextField(  # noqa: DJ001
        null=True, blank=True, help_text="Other proved lines, between commas. Null until they are worked out."
    )
    themes = models.CharField(max_length=200, blank=True)
    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True, help_text="Solvers see it beforehand.")
    status = models.CharField(max_length=9, choices=Status, default=Status.CANDIDATE)
    source = models.CharField(max_length=9, choices=Source)
    game_id = models.CharField(max_length=8, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    votes = models.IntegerField(default=0, help_text="Up less down.")

    class Meta:
        indexes = [
            models.Index(fields=["status", "rating"], name="puzzle_by_rating"),
            models.Index(fields=["status"], name="puzzle_to_study", condition=Q(variations__isnull=True)),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.pk])

    @property
    def is_public(self) -> bool:
        """A retired puzzle is no longer offered, but links to it still work."""
        return self.status in (self.Status.APPROVED, self.Status.RETIRED)

    @property
    def is_retired(self) -> bool:
        return self.status == self.Status.RETIRED

    @property
    def is_rating_estimated(self) -> bool:
        """No attempt has moved it yet, so it is still that of the simulated solvers."""
        return not self.plays

    @property
    def goal(self) -> Goal:
        return Goal(Kind(self.kind), self.count, self.within)

    @property
    def task(self) -> str:
        """Such as "Blue to win in 2 moves", in the active language."""
        return str(text.task(self.start().solver, self.kind, captures=self.count, moves=self.within))

    @property
    def theme_list(self) -> list[Theme]:
        return [Theme(name) for name in self.themes.split()]

    def start(self) -> Situation:
        return Situation.start(Position.from_text(self.position), self.goal)

    def line(self) -> list[Move]:
        return [Move.from_text(text) for text in self.solution.split()]

    def other_lines(self) -> list[Line]:
        return read_lines(self.variations)


class Step(models.Model):
    """A position in which the solver is to move, with the proved answer to each move.

    Those that still have a priority are the workers' list of what to prove.
    """

    class Priority(models.IntegerChoices):
        WANTED = 0
        DAILY = 1
        BACKGROUND = 2

    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="steps", db_index=False)
    key = models.CharField(max_length=100, help_text="The captures and moves left, and the position.")
    answers = models.BinaryField(default=bytes)
    priority = models.PositiveSmallIntegerField(null=True, choices=Priority, default=Priority.BACKGROUND)
    asked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["puzzle", "key"], name="one_step_a_key")]
        indexes = [
            models.Index(fields=["priority", "id"], name="step_to_prove", condition=Q(priority__isnull=False))
        ]

    def __str__(self) -> str:
        return f"{self.puzzle_id}: {self.key}"


class Daily(models.Model):
    date = models.DateField(primary_key=True)
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="days")
    cycle = models.PositiveIntegerField(help_text="How often the stock had been used up before.")
    is_curated = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.date}: {self.puzzle_id}"


class FormerDaily(models.Model):
    """A puzzle that was replaced after its day had begun. Solving it still counts for that day."""

    date = models.DateField()
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="former_days")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["date", "puzzle"], name="one_former_daily")]

    def __str__(self) -> str:
        return f"{self.date}: {self.puzzle_id}"


class CourseStep(models.Model):
    """A step whose puzzle is retired gets a second row. Solving either has done the step."""

    puzzle = models.OneToOneField(Puzzle, models.CASCADE, related_name="course_step")
    theme = models.CharField(max_length=20)
    number = models.PositiveSmallIntegerField(help_text="Within the theme, from 1.")

    def __str__(self) -> str:
        return f"{self.theme} {self.number}"


class PuzzleReport(models.Model):
    class Reason(models.TextChoices):
        VERDICT = "verdict"
        EXPLANATION = "explanation"
        RATING = "rating"
        TITLE = "title"
        OTHER = "other"

    class Status(models.TextChoices):
        OPEN = "open"
        UPHELD = "upheld"
        DISMISSED = "dismissed"

    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="puzzle_reports")
    reason = models.CharField(max_length=12, choices=Reason)
    text = models.TextField(blank=True)
    status = models.CharField(max_length=9, choices=Status, default=Status.OPEN)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = "report"

    def __str__(self) -> str:
        return f"{self.puzzle_id}: {self.reason}"


class Solver(Rated):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="solver")
    last_day = models.DateField(null=True, blank=True, help_text="The last daily solved on its own day.")
    days = models.PositiveIntegerField(default=0, help_text="The streak that ends on `last_day`.")
    days_until = models.DateTimeField(
        null=True, blank=True, help_text="The end of the day after `last_day`, where that one was solved."
    )
    best_days = models.PositiveIntegerField(default=0)
    best_run = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.rating:.0f} ± {self.deviation:.0f}"

    def days_on(self, today: date) -> int:
        """The streak. It stands until a whole day is missed, both here and where it was last extended."""
        is_kept_there = self.days_until is not None and timezone.now() < self.days_until
        return self.days if is_kept_there or (self.last_day and (today - self.last_day).days <= 1) else 0


class Attempt(models.Model):
    """A player's history with one puzzle. `result` and the ratings are those of the first try."""

    class Result(models.TextChoices):
        SOLVED = "solved"
        WRONG = "wrong"
        HINTED = "hinted"
        GAVE_UP = "gave_up"

    class Outcome(models.TextChoices):
        SOLVED = "solved"
        SOLVED_LATER = "solved_later"
        NOT_SOLVED = "not_solved"

    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzle_attempts", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="attempts")
    result = models.CharField(max_length=7, choices=Result)
    at = models.DateTimeField()
    is_rated = models.BooleanField(default=True, db_default=True)
    rating_before = models.FloatField()
    rating = models.FloatField()
    misses = models.PositiveIntegerField(default=0, help_text="Before it was solved.")
    hints = models.PositiveIntegerField(default=0, help_text="Before it was solved.")
    solved_at = models.DateTimeField(null=True, blank=True)
    revealed_at = models.DateTimeField(null=True, blank=True)
    is_copied = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Solved only just after a look at the solution.",
    )
    retried_at = models.DateTimeField(null=True, blank=True, help_text="When a retry last failed.")
    failed_at = models.DateTimeField(null=True, blank=True, help_text="Set while it is to be retried.")
    vote = models.SmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_attempt_a_puzzle")]
        indexes = [models.Index(fields=["player", "at"], name="attempt_by_time")]

    def __str__(self) -> str:
        return f"{self.puzzle_id}: {self.result}"

    @property
    def change(self) -> int:
        return round(self.rating) - round(self.rating_before)

    @property
    def is_solved(self) -> bool:
        return self.solved_at is not None

    @property
    def is_to_retry(self) -> bool:
        return self.failed_at is not None and not self.puzzle.is_retired

    @property
    def knows_solution(self) -> bool:
        return bool(self.solved_at or self.revealed_at)

    @property
    def is_own_work(self) -> bool:
        """Solved, and not by a look at the solution."""
        return self.solved_at is not None and not self.is_copied

    @property
    def outcome(self) -> str:
        """What the page, the lists and the shared text all say."""
        if self.result == self.Result.SOLVED:
            return self.Outcome.SOLVED
        return self.Outcome.SOLVED_LATER if self.is_own_work else self.Outcome.NOT_SOLVED


def _new_run_id() -> str:
    return new_id(16)


class Run(models.Model):
    """One streak of streak mode. Without a player, its id is all that makes it somebody's."""

    id = models.CharField(primary_key=True, max_length=16, default=_new_run_id)
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="puzzle_runs")
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="+", db_index=False)
    solved = models.TextField(blank=True, help_text="Puzzle ids.")
    is_over = models.BooleanField(default=False)
    touched_at = models.DateTimeField(auto_now=True, db_index=True)

    def __str__(self) -> str:
        return f"a streak of {self.length}"

    @property
    def length(self) -> int:
        return len(self.solved.split())


class MailedPuzzle(models.Model):
    """A puzzle that was sent to a player, and how far their replies have solved it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mailed_puzzles")
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="+", db_index=False)
    day = models.DateField(null=True, blank=True, help_text="If it was sent as that day's puzzle.")
    title = models.JSONField(help_text="A sentence, for the subject of its mails.")
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    played = models.TextField(blank=True, help_text="The correct moves so far, with their replies.")
    has_hint = models.BooleanField(default=False, help_text="For the next move.")
    is_over = models.BooleanField(default=False)

    # A reply that waits for a proof.
    asked_at = models.DateTimeField(null=True, blank=True, db_index=True)
    asked_move = models.CharField(max_length=20, blank=True, help_text="Empty for a hint.")
    asked_in = models.TextField(blank=True, help_text="The reply's Message-ID.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_mailed_puzzle_a_day")]

    def __str__(self) -> str:
        return f"{self.puzzle_id} for {self.player_id}"

    def line(self) -> list[Move]:
        return [Move.from_text(text) for text in self.played.split()]


def _today() -> date:
    return timezone.now().date()


def _first_seed() -> int:
    return secrets.randbits(48)


class Ledger(models.Model):
    """One row, which says how far each long-running job has come."""

    opened_on = models.DateField(default=_today)
    shipped_digest = models.CharField(max_length=64, blank=True)
    shift = models.CharField(max_length=8, blank=True, help_text="Names the one chain of background tasks.")
    shift_until = models.DateTimeField(default=timezone.now)
    mined_until = models.DateTimeField(default=timezone.now, help_text="The end of the last game mined.")
    mined_game = models.CharField(max_length=8, blank=True)
    mined_place = models.PositiveIntegerField(default=0, help_text="How far into the game after that one.")
    seed = models.BigIntegerField(default=_first_seed, help_text="Of the next self-play game.")
    batch_games = models.PositiveIntegerField(default=0)
    batch_done = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"opened on {self.opened_on}"

    @classmethod
    def current(cls) -> "Ledger":
        return cls.objects.get_or_create(pk=1)[0]

    @classmethod
    def locked(cls) -> "Ledger":
        return cls.objects.select_for_update().get_or_create(pk=1)[0]
