"""What organisers tell all members."""

from games.clubs import notices, selectors
from games.clubs.locks import lock_club
from games.clubs.models import Announcement
from games.players.models import Player
from games.service.limits import Limit
from games.service.problems import Forbidden, NotFound
from games.text.refusals import clubs as refusals
from games.text.refusals.staff import MUTED

MAX_LENGTH = 5000
ANNOUNCEMENTS = Limit("announcements", 10, 86400)


def announce(*, slug: str, organiser: Player, text: str) -> Announcement:
    """Raises NotFound, Forbidden or RateLimited."""
    with lock_club(slug, organiser, selectors.organisers_club) as club:
        if until := organiser.muted_now_until:
            raise Forbidden(MUTED(until=until))
        ANNOUNCEMENTS.spend(club.pk)
        made = club.announcements.create(author=organiser, text="\n".join(text.strip().splitlines()))
        readers = selectors.members(club).exclude(player=organiser).exclude(player__blocks__blocked=organiser)
        notices.post(notices.NEWS, notices.ids_of(readers), announcement=made.pk)
        return made


def retract(*, slug: str, organiser: Player, number: int) -> None:
    """Mail that has not gone out yet is dropped. Raises NotFound or Forbidden."""
    with lock_club(slug, organiser, selectors.organisers_club) as club:
        if not club.announcements.filter(pk=number).delete()[0]:
            raise NotFound(refusals.NO_SUCH_ANNOUNCEMENT)
