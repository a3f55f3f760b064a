"""Joining a club and leaving it, and what organisers decide about its members."""

from collections.abc import Callable

from django.utils import timezone

from games.clubs import notices, selectors
from games.clubs.locks import lock_club
from games.clubs.models import Club, Membership
from games.clubs.notices import Event
from games.engine.errors import quoted
from games.players import accounts, moderation
from games.players.models import Player
from games.service.limits import Limit
from games.service.problems import Conflict, Forbidden, NotFound
from games.text.refusals import clubs as refusals

MAX_MEMBERS = 2000
# Each sets off mail to somebody else.
REQUESTS_TO_JOIN = Limit("requests to join a club", 10, 86400)
INVITATIONS = Limit("invitations to a club", 100, 86400)

State, Role = Membership.State, Membership.Role

Sequel = Callable[[Club, int], None]
_sequels: list[Sequel] = []


def on_leaving(sequel: Sequel) -> None:
    """Register what an app above does, under the club's lock, with the id of a player who has gone."""
    _sequels.append(sequel)


def membership_of(club: Club, player: Player) -> Membership:
    """Unsaved and without a state, if there is none."""
    return club.memberships.filter(player=player).first() or Membership(club=club, player=player, state="")


def _set_state(membership: Membership, state: str) -> None:
    membership.state, membership.role, membership.created_at = state, Role.MEMBER, timezone.now()
    membership.save()


def enrol(club: Club, membership: Membership) -> None:
    """Under the club's lock, with the consent of both sides. Raises Forbidden or Conflict."""
    if membership.state == State.REMOVED:
        raise Forbidden(refusals.REMOVED)
    if membership.state != State.ACTIVE:
        if selectors.members(club).count() >= MAX_MEMBERS:
            raise Conflict(refusals.FULL(most=MAX_MEMBERS))
        _set_state(membership, State.ACTIVE)


def join(*, slug: str, player: Player) -> None:
    """Joins an open club, accepts an invitation, or else asks. Raises NotFound, Forbidden or Conflict."""
    with lock_club(slug, player, selectors.visible_club) as club:
        if player.is_guest:
            raise Forbidden(refusals.GUEST)
        membership = membership_of(club, player)
        if club.open or membership.state in (State.INVITED, State.REMOVED):
            enrol(club, membership)
        elif not membership.state:
            REQUESTS_TO_JOIN.spend(player.pk)
            _set_state(membership, State.ASKED)
            notices.post_membership(Event.ASKED, membership, notices.ids_of(selectors.organisers(club)))


def leave(*, slug: str, player: Player) -> None:
    """Also declines an invitation, and takes back a request. Raises NotFound or Conflict."""
    with lock_club(slug, player, selectors.visible_club) as club:
        membership = membership_of(club, player)
        if membership.pk and membership.state != State.REMOVED:
            _keep_an_organiser(club, membership)
            membership.delete()
            _note_gone(club, player.pk)


def _keep_an_organiser(club: Club, going: Membership) -> None:
    if going.role == Role.ORGANISER and not selectors.organisers(club).exclude(pk=going.pk).exists():
        raise Conflict(refusals.LAST_ORGANISER)


def _note_gone(club: Club, player_id: int) -> None:
    for sequel in _sequels:
        sequel(club, player_id)


def add(*, slug: str, organiser: Player, name: str) -> Membership:
    """Admits a player who has asked, and invites any other. Raises NotFound, Forbidden or Conflict."""
    selectors.organisers_club(slug, organiser)
    player = accounts.find_player(name.strip().removeprefix("@"))
    with lock_club(slug, organiser, selectors.organisers_club, [player]) as club:
        membership = membership_of(club, player)
        if membership.state == State.ASKED:
            enrol(club, membership)
            notices.post_membership(Event.JOINED, membership, [player.pk])
        elif membership.state not in (State.ACTIVE, State.INVITED):
            if player.is_guest or moderation.any_block_among([organiser, player]):
                raise Forbidden(refusals.CANNOT_INVITE(name=player.username))
            INVITATIONS.spend(organiser.pk)
            _set_state(membership, State.INVITED)
            notices.post_membership(Event.INVITED, membership, [player.pk])
        return membership


def _named(club: Club, name: str, *states: str) -> Membership:
    rows = club.memberships.filter(player__in=Player.objects.named(name), state__in=states)
    if found := rows.select_related("player").first():
        return found
    raise NotFound(refusals.NO_SUCH_MEMBER(name=quoted(name)))


def set_role(*, slug: str, organiser: Player, name: str, role: str) -> Membership:
    """Raises NotFound, Forbidden or Conflict."""
    with lock_club(slug, organiser, selectors.organisers_club) as club:
        membership = _named(club, name, State.ACTIVE)
        if membership.role != role:
            _keep_an_organiser(club, membership)
            membership.role = role
            membership.save()
        return membership


def remove(*, slug: str, organiser: Player, name: str) -> None:
    """Also turns down a request, and withdraws an invitation. Raises NotFound, Forbidden or Conflict."""
    with lock_club(slug, organiser, selectors.organisers_club) as club:
        membership = _named(club, name, *State)
        _keep_an_organiser(club, membership)
        if membership.state == State.INVITED:
            membership.delete()
        elif membership.state != State.REMOVED:
            _set_state(membership, State.REMOVED)
            _note_gone(club, membership.player_id)
            if membership.player_id != organiser.pk:
                notices.post_membership(Event.REMOVED, membership, [membership.player_id])
