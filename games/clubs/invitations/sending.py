"""The club's link, and the one mail for each address of a member list.

A new guest holds the address until it answers. An address with an account is treated like any other,
so that nobody learns whose it is unless they accept.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Lower
from django.utils import timezone

from games.clubs import notices, selectors
from games.clubs.invitations import member_list
from games.clubs.invitations.member_list import Person
from games.clubs.locks import lock_club
from games.clubs.models import Club, Invitation
from games.notifications import outbox
from games.notifications.models import Delivery, Notice, Preferences
from games.play import models as play
from games.play.lobby.by_address import PAUSE
from games.play.notices.invitations import digest_of
from games.players import names
from games.players.addresses import canonical
from games.players.models import Player
from games.service.ids import new_id
from games.service.problems import Forbidden, NotFound
from games.text import clubs as texts
from games.text import paragraph
from games.text.refusals import clubs as refusals
from games.text.refusals.invitations import NEEDS_ADDRESS
from games.text.refusals.staff import MUTED

MOST_A_DAY = 200

Status = Invitation.Status


class Verdict(StrEnum):
    INVITE = "invite"
    MEMBER = "member"
    REPEAT = "repeat"
    NOT_AGAIN = "not_again"
    LATER = "later"
    FAULT = "fault"


@dataclass(frozen=True)
class Row:
    person: Person
    verdict: Verdict

    @property
    def detail(self) -> str:
        if self.person.fault:
            return self.person.fault.for_players()
        notes = self.person.notes if self.verdict is Verdict.INVITE else []
        return str(paragraph(texts.VERDICTS[self.verdict], *notes))


def set_link(*, slug: str, organiser: Player, is_on: bool) -> None:
    """Any earlier link stops working. Raises NotFound or Forbidden."""
    with lock_club(slug, organiser, selectors.organisers_club) as club:
        Club.objects.filter(pk=club.pk).update(invitation=new_id(22) if is_on else "")


def preview(*, slug: str, organiser: Player, text: str) -> list[Row]:
    """What `invite` would do. Raises NotFound, Forbidden or Invalid."""
    return _judge(selectors.organisers_club(slug, organiser), organiser, _read(organiser, text))


def invite(*, slug: str, organiser: Player, text: str) -> list[Row]:
    """The same list again mails nobody. Raises NotFound, Forbidden or Invalid."""
    selectors.organisers_club(slug, organiser)
    people = _read(organiser, text)
    with lock_club(slug, organiser, selectors.organisers_club) as club:
        rows = _judge(club, organiser, people)
        guests = Player.objects.bulk_create(
            _guest(row.person) for row in rows if row.verdict is Verdict.INVITE
        )
        Invitation.objects.bulk_create(
            Invitation(club=club, sender=organiser, mailbox=digest_of(guest.email), guest=guest)
            for guest in guests
        )
        outbox.post([Notice(player=guest, kind=notices.INVITATION) for guest in guests])
        return rows


def _read(organiser: Player, text: str) -> list[Person]:
    if not organiser.email_verified:
        raise Forbidden(NEEDS_ADDRESS)
    if until := organiser.muted_now_until:
        raise Forbidden(MUTED(until=until))
    return member_list.read(text)


def _guest(person: Person) -> Player:
    guest = Player(
        username=f"guest-{new_id(12).lower()}",
        is_guest=True,
        email=person.address,
        display_name=person.name,
        search_name=names.folded(person.name),
        language=person.language,
        time_zone=person.time_zone,
    )
    guest.set_unusable_password()
    return guest


def _judge(club: Club, sender: Player, people: Sequence[Person]) -> list[Row]:
    addresses = [each.address for each in people if not each.fault]
    verified = selectors.members(club).filter(player__email_verified=True)
    members = set(map(canonical, verified.values_list("player__email", flat=True)))
    closed = _closed_mailboxes(club, sender, addresses)
    lately = Invitation.objects.filter(sender=sender, created_at__gt=timezone.now() - timedelta(days=1))
    left, seen, rows = MOST_A_DAY - lately.count(), set[str](), []
    for person in people:
        person.language = person.language or sender.language
        person.time_zone = person.time_zone or club.time_zone
        if person.fault:
            rows.append(Row(person, Verdict.FAULT))
            continue
        mailbox = digest_of(person.address)
        if mailbox in seen:
            verdict = Verdict.REPEAT
        elif canonical(person.address) in members:
            verdict = Verdict.MEMBER
        elif mailbox in closed:
            verdict = Verdict.NOT_AGAIN
        else:
            verdict, left = Verdict.INVITE if left > 0 else Verdict.LATER, left - 1
        seen.add(mailbox)
        rows.append(Row(person, verdict))
    return rows


def _closed_mailboxes(club: Club, sender: Player, addresses: Sequence[str]) -> set[str]:
    """Those that this club has invited, that have left another invitation unanswered, or that want none."""
    digests = set(map(digest_of, addresses))
    unanswered = ~Q(status=Status.ACCEPTED) & (Q(sender=sender) | Q(created_at__gt=timezone.now() - PAUSE))
    invited = Invitation.objects.filter(Q(club=club) | unanswered, mailbox__in=digests)
    refused = play.Invitation.objects.filter(is_refused=True, mailbox__in=digests)
    unsubscribed = Preferences.objects.filter(player=OuterRef("pk"), wants_mail=False)
    unwilling = owners_of(addresses).filter(Q(blocks__blocked=sender) | Q(Exists(unsubscribed)))
    return {
        *invited.values_list("mailbox", flat=True),
        *refused.values_list("mailbox", flat=True),
        *map(digest_of, unwilling.values_list("email", flat=True)),
    }


def owners_of(addresses: Sequence[str]) -> QuerySet[Player]:
    """The accounts that have verified one of them."""
    known = Player.objects.alias(lower=Lower("email")).filter(is_active=True, email_verified=True)
    return known.filter(lower__in={*map(str.lower, addresses), *map(canonical, addresses)})


def _has_lapsed() -> Q:
    refused = play.Invitation.objects.filter(mailbox=OuterRef("mailbox"), is_refused=True)
    is_orphaned = Q(guest=None) | Q(sender=None) | Q(sender__is_active=False)
    return Q(created_at__lte=timezone.now() - Invitation.LIFE) | Q(Exists(refused)) | is_orphaned


def standing() -> QuerySet[Invitation]:
    """Those that can still be accepted."""
    invitations = Invitation.objects.filter(status=Status.OPEN).exclude(_has_lapsed())
    return invitations.select_related("club", "sender", "guest")


@transaction.atomic
def settle(invitations: QuerySet[Invitation], status: Status) -> bool:
    """Ends those that are open, and forgets their names and addresses. False if there were none."""
    found = list(
        invitations.filter(status=Status.OPEN).select_for_update(of=["self"]).values_list("pk", "guest")
    )
    if not found:
        return False
    ids, guest_ids = zip(*found, strict=True)
    Invitation.objects.filter(pk__in=ids).update(status=status, guest=None)
    strangers = Player.objects.filter(pk__in=guest_ids, is_guest=True)
    strangers.update(email="", display_name="", search_name="")
    Delivery.objects.filter(notice__player__in=strangers).update(address="")
    return True


def withdraw(*, slug: str, organiser: Player, number: int) -> None:
    """Raises NotFound or Forbidden."""
    with lock_club(slug, organiser, selectors.organisers_club) as club:
        if not settle(club.invitations.filter(pk=number), Status.WITHDRAWN):
            raise NotFound(refusals.NOT_INVITED)


def withdraw_all(club: Club) -> None:
    settle(club.invitations.all(), Status.WITHDRAWN)


def forget_lapsed() -> None:
    lapsed = Invitation.objects.filter(_has_lapsed(), status=Status.OPEN)
    # Looking first keeps an idle sweep from taking SQLite's write lock.
    if lapsed.exists():
        settle(lapsed, Status.EXPIRED)
