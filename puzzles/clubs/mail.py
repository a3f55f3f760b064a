"""The puzzle of the week by mail. Replies solve it as they do the daily one."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.clubs import selectors as clubs
from games.clubs.locks import lock_row
from games.clubs.models import WeeklyPuzzle
from games.notifications.content import Letter, Line, Section, Summary
from games.notifications.kinds import Kind
from games.notifications.models import Notice
from games.service import sweep, watchdog
from games.text import all_of, from_json
from games.text import clubs as texts
from puzzles.clubs import weekly
from puzzles.mail import letters, sending
from puzzles.models import MailedPuzzle, Puzzle

SOLVERS_NAMED = 30


def post_due() -> None:
    sweep.for_each(WeeklyPuzzle.objects.filter(mail_at__lte=timezone.now()), "mail_at", _post)


@transaction.atomic
def _post(row_id: int) -> None:
    due = WeeklyPuzzle.objects.filter(pk=row_id, mail_at__isnull=False)
    if (seen := due.first()) is None:
        return
    club = lock_row(seen.club_id)
    puzzle = Puzzle.objects.filter(pk__in=due.values("puzzle_id")).first()
    due.update(mail_at=None)
    if puzzle is None:
        return
    title = texts.PUZZLE_TITLE(club=club.name)
    for member in clubs.members(club).filter(player__is_bot=False):
        sending.send(player=member.player, puzzle=puzzle, kind=KIND, title=title, data={"weekly": row_id})
        watchdog.progress()


def _row(notice: Notice, mailed: MailedPuzzle | None) -> WeeklyPuzzle | None:
    """Unless the puzzle has been replaced, or the reader has left the club."""
    own = WeeklyPuzzle.objects.filter(club__in=clubs.memberships_of(notice.player).values("club"))
    found = own.filter(pk=notice.data["weekly"], puzzle_id=mailed.puzzle_id) if mailed else own.none()
    return found.select_related("club").first()


def _summarise(notice: Notice) -> Summary | None:
    return letters.summarise(notice) if _row(notice, letters.mailed_in(notice)) else None


def _for_inbox(batch: Sequence[Notice]) -> list[Summary | None]:
    found = MailedPuzzle.objects.select_related("puzzle").in_bulk([each.data["mailed"] for each in batch])
    return [
        Summary(str(from_json(mailed.title)), mailed.puzzle.task, mailed.puzzle.get_absolute_url())
        if (mailed := found.get(each.data["mailed"]))
        else None
        for each in batch
    ]


def _write(batch: Sequence[Notice]) -> Letter | None:
    row, letter = _row(batch[0], letters.mailed_in(batch[0])), letters.write(batch)
    if row is None or letter is None:
        return None
    letter = replace(letter, links=[Line(_("See who has solved it"), path=f"{row.club.path}/puzzles")])
    last = weekly.weeks(row.club, list(row.club.puzzles.filter(week=row.week - timedelta(weeks=1))))
    if not (last and last[0].solved):
        return letter
    names = [each.player.both_names for each in last[0].solved]
    if len(names) > SOLVERS_NAMED:
        heading, names = _("The first to solve last week’s"), names[:SOLVERS_NAMED]
    else:
        heading = _("Last week’s was solved by")
    return replace(letter, sections=[Section(heading, [Line(str(all_of(names)))])])


KIND = Kind(
    "club_puzzle",
    _summarise,
    _write,
    gettext_lazy("A club’s puzzle of the week"),
    for_inbox=_for_inbox,
    has_own_unsubscribe=True,
)
