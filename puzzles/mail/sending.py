"""Sends a puzzle to a player: any puzzle on request, and the daily one at the player's hour."""

from collections.abc import Mapping
from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone

from games.notifications import times
from games.notifications.content import Summary
from games.notifications.kinds import Kind
from games.notifications.mail.unsubscribing import PUZZLE
from games.notifications.models import Channel, Notice, Preferences
from games.notifications.preferences import preferences_of
from games.players.models import Player
from games.service import sweep
from games.service.problems import NotFound
from games.text import Text, as_sentence, paragraph, puzzle_mail, to_json
from games.text import puzzles as text
from games.text.times import in_figures
from puzzles import selectors
from puzzles.catalog import daily, days
from puzzles.mail import letters
from puzzles.models import MailedPuzzle, Puzzle

LIFE = timedelta(days=60)


def send(
    *,
    player: Player,
    puzzle: Puzzle,
    kind: Kind,
    title: Text = puzzle_mail.TITLE,
    note: Text | None = None,
    day: date | None = None,
    data: Mapping[str, object] | None = None,
) -> None:
    """In a transaction. `kind` is a registered one that uses `letters.summarise` and `letters.write`."""
    mailed = MailedPuzzle.objects.create(
        player=player, puzzle=puzzle, day=day, title=to_json(as_sentence(title))
    )
    task = text.task(puzzle.start().solver, puzzle.kind, captures=puzzle.count, moves=puzzle.within)
    about = paragraph(puzzle_mail.FORCED, puzzle_mail.RATING(rating=round(puzzle.rating)))
    letters.post(mailed, kind, task, puzzle.title, about, note, more=data)


def _summarise_daily(notice: Notice) -> Summary | None:
    player, mailed = notice.player, letters.mailed_in(notice)
    preferences, today = preferences_of(player), days.today_for(player)
    if preferences.puzzle_hour is None or not preferences.wants_mail:
        return None
    if mailed is None or mailed.day != today or selectors.solver_of(player).last_day == today:
        return None
    return None if mailed.puzzle.is_retired else letters.summarise(notice)


# It has no label, and so no quiet hours: the player has chosen its hour.
DAILY = Kind(PUZZLE, _summarise_daily, letters.write, channels=[Channel.MAIL])


def post_due() -> None:
    sweep.for_each(Preferences.objects.filter(puzzle_at__lte=timezone.now()), "puzzle_at", _post)


def _post(player_id: int) -> None:
    """However many days were missed, and however often the hour is changed, a day has one."""
    now = timezone.now()
    due = Preferences.objects.filter(pk=player_id, puzzle_at__lte=now)
    preferences = due.select_related("player").first()
    if preferences is None or preferences.puzzle_hour is None:
        return
    player = preferences.player
    today = days.today_for(player)
    try:
        puzzle = daily.puzzle_of(today)
    except NotFound:
        puzzle = None
    in_a_row = selectors.solver_of(player).days_on(today)
    with transaction.atomic():
        is_claimed = due.update(puzzle_at=times.next_at_hour(preferences.puzzle_hour, player.zone, after=now))
        if is_claimed and puzzle and not player.mailed_puzzles.filter(day=today).exists():
            note = puzzle_mail.DAYS_AHEAD(count=in_a_row + 1) if in_a_row else None
            if player.mailed_puzzles.filter(puzzle__former_days__date=today).exists():
                note = paragraph(puzzle_mail.REPLACES, note)
            title = text.SHARE_DAILY(date=in_figures(today))
            send(player=player, puzzle=puzzle, kind=DAILY, title=title, note=note, day=today)


def send_again(day: date) -> None:
    """The day has another puzzle: whoever is still at the mailed one is sent that, at the next sweep."""
    unfinished = MailedPuzzle.objects.filter(day=day, is_over=False)
    owed = [
        each.player_id for each in unfinished.select_related("player") if days.today_for(each.player) == day
    ]
    # Without its day, a mail that still waits in the outbox is dropped.
    unfinished.update(day=None)
    Preferences.objects.filter(pk__in=owed, puzzle_hour__isnull=False).update(puzzle_at=timezone.now())


def forget_old() -> None:
    old = MailedPuzzle.objects.filter(sent_at__lt=timezone.now() - LIFE)
    if old.exists():
        old.delete()
