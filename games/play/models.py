from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.engine import (
    RULES_VERSION,
    Cause,
    Colour,
    Ending,
    History,
    Leave,
    Position,
    Reason,
    Replay,
    Result,
    Tiebreak,
    notation,
)
from games.engine.history import REPETITIONS
from games.engine.repetition import repeating_moves
from games.players.models import Player
from games.search.openings import Opening
from games.service.ids import new_id


def _due_index(column: str) -> models.Index:
    """Few games are due at any time, so only those are indexed."""
    return models.Index(
        fields=[column, "id"], name=f"game_{column}", condition=Q(**{f"{column}__isnull": False})
    )


class Game(models.Model):
    """Change one only through a `LockedGame`."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        ACTIVE = "active"
        FINISHED = "finished"
        ABORTED = "aborted"

    class Clock(models.TextChoices):
        PER_MOVE = "per_move"
        FISCHER = "fischer"

    class OnLeave(models.TextChoices):
        REMOVE = "remove"
        CARETAKER = "caretaker"

    UNFINISHED = (Status.WAITING, Status.ACTIVE)

    id = models.CharField(primary_key=True, max_length=8, default=new_id)
    version = models.PositiveIntegerField(default=0, help_text="Rises with every change; it is the ETag.")
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    creator = models.ForeignKey(Player, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    variant = models.CharField(max_length=8)
    ending = models.CharField(max_length=8, default=Ending.DRAW.value)
    opening = models.CharField(max_length=6, default=Opening.PLACED.value)
    rated = models.BooleanField(default=False)
    private = models.BooleanField(default=False)
    on_leave = models.CharField(max_length=9, choices=OnLeave, default=OnLeave.REMOVE)
    clock_kind = models.CharField(max_length=8, choices=Clock)
    clock_seconds = models.PositiveIntegerField()
    clock_increment = models.PositiveIntegerField(default=0)
    clock_max = models.PositiveIntegerField(default=0)
    weekend_pause = models.BooleanField(default=False)
    is_arranged = models.BooleanField(
        default=False, db_default=False, help_text="Somebody else seated its players, so none can abort it."
    )
    allows_vacations = models.BooleanField(default=True, db_default=True)
    for_programs = models.BooleanField(
        default=False, db_default=False, help_text="Only bot accounts and built-in bots sit here."
    )

    random_seats = models.BooleanField(default=False)
    is_listed = models.BooleanField(default=False, help_text="In the lobby: waiting, public, a seat open.")
    invitation = models.CharField(max_length=22, blank=True, help_text="The secret of its invitation link.")
    min_rating = models.SmallIntegerField(null=True, blank=True)
    max_rating = models.SmallIntegerField(null=True, blank=True)
    min_reliability = models.PositiveSmallIntegerField(default=0)
    bot_level = models.PositiveSmallIntegerField(help_text="For a caretaker, and for seats left open.")
    rematch = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )

    # The row holds all that the next move needs, so a move costs the same however long the game is.
    start = models.CharField(max_length=100)
    position = models.CharField(max_length=100)
    move_text = models.TextField(blank=True)
    ply = models.PositiveIntegerField(default=0)
    earlier = models.TextField(blank=True, help_text="Repetition keys since QUIET was 0, one a line.")
    out = models.CharField(max_length=3, blank=True, help_text="Colours in the order they went out.")
    capturers = models.CharField(max_length=27, blank=True, help_text="The colour that made each capture.")
    to_move = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    reason = models.CharField(max_length=12, blank=True, help_text="Why it finished, or was aborted.")
    ranks = models.CharField(max_length=3, blank=True, help_text="Once finished, a digit for each colour.")
    decided_by = models.CharField(max_length=8, blank=True)
    draw_declined_by = models.CharField(max_length=1, blank=True)
    takeback_for = models.CharField(max_length=1, blank=True)
    # These tell an offer from a later one, which an old mail must not answer.
    draw_offers = models.PositiveIntegerField(default=0, db_default=0, help_text="How many there have been.")
    takeback_requests = models.PositiveIntegerField(default=0, db_default=0)

    turn_started_at = models.DateTimeField(null=True, blank=True, help_text="Or its clock was restarted.")
    deadline = models.DateTimeField(null=True, blank=True)
    paused_until = models.DateTimeField(null=True, blank=True)
    remind_at = models.DateTimeField(null=True, blank=True, help_text="When to consider a reminder next.")
    bot_due_at = models.DateTimeField(null=True, blank=True, help_text="When to wake the bot again.")
    fill_at = models.DateTimeField(null=True, blank=True, help_text="When bots take the open seats.")
    expires_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            *map(_due_index, ("deadline", "remind_at", "bot_due_at", "fill_at", "expires_at", "to_move")),
            _due_index("paused_until"),
            models.Index(fields=["created_at", "id"], name="game_newest"),
            models.Index(fields=["status", "created_at", "id"], name="game_by_status"),
            models.Index(fields=["created_at", "id"], name="game_lobby", condition=Q(is_listed=True)),
            models.Index(fields=["ended_at", "id"], name="game_finished", condition=Q(status="finished")),
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def moves(self) -> list[str]:
        return self.move_text.split()

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.ABORTED)

    @property
    def is_quick(self) -> bool:
        return self.opening == Opening.QUICK

    @property
    def out_order(self) -> tuple[Colour, ...]:
        return tuple(map(Colour.from_letter, self.out))

    @property
    def result(self) -> Result | None:
        if self.status != self.Status.FINISHED:
            return None
        decided_by = Tiebreak(self.decided_by) if self.decided_by else None
        return Result(Reason(self.reason), tuple(map(int, self.ranks)), decided_by)

    @property
    def captures(self) -> dict[str, int]:
        return {colour.letter: self.capturers.count(colour.letter) for colour in Colour}

    def away_until(self, player: Player | None) -> datetime | None:
        """The end of the player's vacation, if that stops their clock in this game."""
        return player.away_until if player and self.allows_vacations else None

    def present(self) -> History:
        """Without the earlier positions, which are slow to read: `turns` looks repetitions up as text."""
        capturers = tuple(map(Colour.from_letter, self.capturers))
        position, ending = Position.from_text(self.position), Ending(self.ending)
        return History(position, out=self.out_order, ending=ending, capturers=capturers)

    def history(self) -> History:
        """The game as the search needs it, with every position that could still repeat."""
        earlier = (Position.from_text(f"{key} 0 {self.variant}") for key in self.earlier.splitlines())
        return replace(self.present(), earlier=tuple(earlier))

    def replay(self) -> Replay:
        """Every move played again from the start."""
        return Replay.from_moves(
            Position.from_text(self.start), self.moves, self.handovers(), Ending(self.ending)
        )

    def handovers(self) -> list[tuple[int, Leave]]:
        """The seats that caretakers took, in order, each with the number of moves before it."""
        if self.on_leave != self.OnLeave.CARETAKER:
            return []
        seats = {seat.colour: seat for seat in self.seats.all() if seat.is_caretaken}
        taken = (seats[colour] for colour in self.out_order if colour in seats)
        causes = {Seat.Status.RESIGNED.value: Cause.RESIGN, Seat.Status.TIMED_OUT.value: Cause.TIMEOUT}
        return [(seat.left_at_ply or 0, Leave(causes[seat.status], seat.colour)) for seat in taken]


class Seat(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        INVITED = "invited"
        PLAYING = "playing"
        ELIMINATED = "eliminated"
        RESIGNED = "resigned"
        TIMED_OUT = "timed_out"

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField(help_text="0 is red, 1 yellow, 2 blue.")
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="seats")
    bot_level = models.PositiveSmallIntegerField(null=True, blank=True, help_text="With a player: caretaker.")
    status = models.CharField(max_length=10, choices=Status)
    was_named = models.BooleanField(default=False, help_text="Challenged by name, or the creator.")
    is_reserved = models.BooleanField(
        default=False, db_default=False, help_text="While open, only for an invitation's holder."
    )
    has_moved = models.BooleanField(default=False)
    left_at_ply = models.PositiveIntegerField(null=True, blank=True)
    own_captures = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Those made before a caretaker took over."
    )
    time_left = models.DurationField(default=timedelta, help_text="While its clock runs, see the deadline.")
    time_zone = models.CharField(max_length=64, default="UTC", help_text="For weekends; fixed at the start.")
    agrees_to_draw = models.BooleanField(default=False)
    agrees_to_takeback = models.BooleanField(default=False)
    plan = models.JSONField(null=True, blank=True, help_text="Private to the player.")
    rating = models.SmallIntegerField(null=True, blank=True, help_text="Before the game.")
    rating_change = models.SmallIntegerField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Set with its `Placing`.")

    class Meta:
        ordering = ["index"]
        indexes = [
            models.Index(fields=["player", "bot_level"], name="seat_unplaced", condition=Q(place=None))
        ]
        constraints = [models.UniqueConstraint(fields=["game", "index"], name="one_seat_a_colour")]

    def __str__(self) -> str:
        return f"{self.colour.label}: {self.name or 'open'}"

    @property
    def colour(self) -> Colour:
        return Colour(self.index)

    @property
    def name(self) -> str | None:
        """A username or `bot:LEVEL`. A seat that a caretaker plays keeps its player's name."""
        if self.player:
            return self.player.username
        return f"bot:{self.bot_level}" if self.bot_level else None

    @property
    def is_caretaken(self) -> bool:
        return self.player_id is not None and self.bot_level is not None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Move(models.Model):
    """One entry of `Game.moves`, with when and how it came."""

    class Source(models.TextChoices):
        PLAYER = "player"
        BOT = "bot"
        PLAN = "plan"
        FORCED = "forced"
        CLOCK = "clock"

    game = models.ForeignKey(Game, models.CASCADE, related_name="move_rows", db_index=False)
    ply = models.PositiveIntegerField(help_text="The number of moves before it.")
    letter = models.CharField(max_length=1, help_text="The colour that moved, left or took back.")
    text = models.CharField(max_length=16)
    source = models.CharField(max_length=6, choices=Source)
    at = models.DateTimeField()
    time_left = models.DurationField(null=True, blank=True, help_text="On a Fischer clock, as it was made.")
    increment = models.DurationField(null=True, blank=True, help_text="What it added to that clock.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "ply"], name="one_move_a_ply")]

    def __str__(self) -> str:
        return self.text


class Placing(models.Model):
    """A seat of a finished game, with all that search and statistics ask of it. `archive.placings` writes it.

    A sitter is a player's id, or a bot's level below zero. `next` moves after it, and `previous` before.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    colour = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField()
    ended_at = models.DateTimeField()
    private = models.BooleanField()
    rated = models.BooleanField()
    variant = models.CharField(max_length=8)
    ending = models.CharField(max_length=8)
    is_set_up = models.BooleanField(default=False, help_text="It began from a position of somebody's choice.")

    sitter = models.BigIntegerField()
    place = models.PositiveSmallIntegerField()
    suffered = models.PositiveSmallIntegerField(help_text="Captures, a caretaker's among them.")
    moves = models.PositiveIntegerField(help_text="Those made by hand.")
    seconds = models.FloatField(help_text="What those moves took.")

    next_sitter = models.BigIntegerField()
    next_place = models.PositiveSmallIntegerField()
    next_made = models.PositiveSmallIntegerField(help_text="Captures from that seat.")
    next_suffered = models.PositiveSmallIntegerField(help_text="Captures by that seat.")
    previous_sitter = models.BigIntegerField()
    previous_place = models.PositiveSmallIntegerField()
    previous_made = models.PositiveSmallIntegerField()
    previous_suffered = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "colour"], name="one_placing_a_seat")]
        # It holds every column, so that a player's thousands of games are a few neighbouring pages.
        indexes = [
            models.Index(
                name="placing_by_sitter",
                fields=[
                    *("sitter", "created_at", "game", "private", "rated", "variant", "colour", "place"),
                    *("next_sitter", "previous_sitter", "next_place", "previous_place", "next_made"),
                    *("previous_made", "next_suffered", "previous_suffered", "suffered", "moves", "seconds"),
                    *("ended_at", "is_set_up", "ending"),
                ],
            )
        ]

    def __str__(self) -> str:
        return f"place {self.place} in {self.game_id}"


class Invitation(models.Model):
    """A challenge to a mail address, until accepted. It outlives its game, so as to stay the only one."""

    mailbox = models.CharField(max_length=32, help_text="A digest of the address.")
    sender = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    guest = models.OneToOneField(
        Player, models.SET_NULL, null=True, related_name="+", help_text="Holds the seat and the address."
    )
    created_at = models.DateTimeField(default=timezone.now)
    is_posted = models.BooleanField(default=False)
    is_refused = models.BooleanField(default=False, help_text="The address wants no invitation, ever.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["mailbox", "sender"], name="invited_once")]

    def __str__(self) -> str:
        return f"invitation {self.pk}"


class Vacation(models.Model):
    """Kept from its start until the player's clocks run again. Changed under the player's lock."""

    class EndedBy(models.TextChoices):
        PLAYER = "player"
        MOVE = "move"
        TIME = "time"

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    began_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    is_automatic = models.BooleanField(default=False)
    ended_by = models.CharField(max_length=6, choices=EndedBy, blank=True)
    warn_at = models.DateTimeField(null=True, blank=True, db_index=True, help_text="Until warned of the end.")
    settle_at = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="Its last change, until the games have followed."
    )

    def __str__(self) -> str:
        return f"vacation of {self.player}"


class ChatMessage(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="chat")
    author = models.ForeignKey(Player, models.CASCADE, related_name="chat_messages")
    text = models.TextField()
    ply = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)
    is_hidden = models.BooleanField(default=False, help_text="By a moderator. Only staff still read it.")

    def __str__(self) -> str:
        return self.text


class Note(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="notes")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_note_a_seat")]

    def __str__(self) -> str:
        return f"{self.player} on {self.game_id}"


class Partnership(models.Model):
    """How often two people have sat in one game. `first` has the lower id."""

    first = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Player, models.CASCADE, related_name="+")
    games = models.PositiveIntegerField(default=0)
    rated_games = models.PositiveIntegerField(default=0)
    third_came_last = models.PositiveIntegerField(default=0, help_text="Of the rated games; a third is par.")
    last_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="one_row_a_pair")]

    def __str__(self) -> str:
        return f"{self.first} and {self.second}"


class Review(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When to queue it again, until done.")
    asked_at = models.DateTimeField(default=timezone.now)
    asked_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+", db_index=False)
    findings = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"review of {self.game_id}"

    @property
    def is_outdated(self) -> bool:
        """Whether it was stored before reviews gave reasons."""
        return self.findings is not None and "slips" not in self.findings


# As many as fit in a hint's key.
_MOST_REPEATING = 4


class Hint(models.Model):
    position = models.CharField(
        primary_key=True, max_length=130, help_text="Then, where captures count, the ending and who captured."
    )
    asked_at = models.DateTimeField(default=timezone.now, db_index=True)
    asked_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+", db_index=False)
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When to queue it again, until done.")
    move = models.CharField(max_length=16, blank=True)
    sequel = models.TextField(blank=True, default="", db_default="", help_text="The moves that may follow.")

    def __str__(self) -> str:
        return self.position

    @staticmethod
    def key_for(history: History) -> str:
        """What the best move depends on. Of repetitions, that is the moves that would stop play at once."""
        stopping = " ".join(map(str, islice(repeating_moves(history), _MOST_REPEATING)))
        if not history.ending.counts_captures:
            return f"{history.position};;;{stopping}".rstrip(";")
        key = f"{history.position};{history.ending};{''.join(each.letter for each in history.capturers)}"
        return f"{key};{stopping}" if stopping else key

    @property
    def position_text(self) -> str:
        return self.position.partition(";")[0]

    def history(self) -> History:
        position, ending, capturers, stopping, *_ = *self.position.split(";"), "", "", ""
        start = History.from_position(Position.from_text(position), Ending(ending or Ending.DRAW))
        seen = tuple(start.after(notation.Move.from_text(move)).position for move in stopping.split())
        return replace(
            start, capturers=tuple(map(Colour.from_letter, capturers)), earlier=seen * (REPETITIONS - 1)
        )


class Search(models.Model):
    """A search that a worker has taken, or the last of its kind for a player. See `search_queue`."""

    kind = models.CharField(max_length=8, help_text="`bot:LEVEL`, `hint` or `review`.")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", db_index=False)
    key = models.CharField(max_length=130, help_text="What is searched.")
    until = models.DateTimeField(db_index=True, help_text="When it ended; while it runs, its lease.")

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"
