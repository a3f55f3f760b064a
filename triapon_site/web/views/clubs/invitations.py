"""Inviting people to a club, and the page behind an invitation."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.clubs import members, selectors
from games.clubs.invitations import accepting, member_list, sending
from games.clubs.invitations.sending import Verdict
from games.clubs.models import Club, Invitation
from games.notifications.content import link
from games.play.user_data import note_new_name
from games.players import accounts, languages
from games.players.authentication import signed_in, viewer
from games.players.models import Player
from games.text import clubs as texts
from triapon_site.accounts import admission
from triapon_site.web.forms.clubs import InvitePlayerForm, MemberListForm, NewcomerForm
from triapon_site.web.views.clubs.base import number_in, posted, refusal_as_message, render_tab
from triapon_site.web.views.decorators import page
from triapon_site.web.views.pagination import paginate

# With no referrer at all, a browser would not name the origin of a form, and the form would be refused.
_SECRET_ADDRESS = {"Referrer-Policy": "same-origin", "Cache-Control": "no-store", "X-Robots-Tag": "noindex"}


@page("GET", "POST")
def invite(request: HttpRequest, slug: str) -> HttpResponse:
    me, action = signed_in(request), request.POST.get("form")
    club = selectors.organisers_club(slug, me)
    if action in ("link", "unlink", "withdraw"):
        with refusal_as_message(request):
            if action == "withdraw":
                sending.withdraw(slug=slug, organiser=me, number=number_in(request))
            else:
                sending.set_link(slug=slug, organiser=me, is_on=action == "link")
        return redirect("club-invite", club.slug)
    player_form = InvitePlayerForm(posted(request, "player"))
    if player_form.is_valid():
        with player_form.catch_refusal("player"):
            members.add(slug=slug, organiser=me, name=player_form.cleaned_data["player"])
            return redirect("club-members", club.slug)
    list_form = (
        MemberListForm(request.POST, request.FILES) if action in ("preview", "send") else MemberListForm()
    )
    if list_form.is_valid():
        with list_form.catch_refusal(list_form.source):
            return (_send if action == "send" else _preview)(request, club, me, list_form.read())
    waiting, more = paginate(request, sending.standing().filter(club=club), ("id",), size=200)
    return render_tab(
        request,
        club,
        "invite",
        max(player_form.status, list_form.status),
        player_form=player_form,
        list_form=list_form,
        waiting=waiting,
        more=more,
        url=link(accepting.path_of(club.invitation)) if club.invitation else "",
    )


def _preview(request: HttpRequest, club: Club, me: Player, text: str) -> HttpResponse:
    rows = sending.preview(slug=club.slug, organiser=me, text=text)
    invited = [row for row in rows if row.verdict is Verdict.INVITE]
    left_out = [row for row in rows if row.verdict is not Verdict.INVITE]
    # The next request carries just those who were shown as invited, so nothing is stored meanwhile.
    kept = member_list.write(row.person for row in invited)
    return render_tab(request, club, "preview", invited=invited, left_out=left_out, text=kept)


def _send(request: HttpRequest, club: Club, me: Player, text: str) -> HttpResponse:
    count = sum(
        row.verdict is Verdict.INVITE for row in sending.invite(slug=club.slug, organiser=me, text=text)
    )
    sent = ngettext("%(count)s invitation is on its way.", "%(count)s invitations are on their way.", count)
    messages.success(request, sent % {"count": count})
    return redirect("club-invite", club.slug)


@page("GET", "POST")
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    """A GET changes nothing, because mail scanners follow links."""
    found, me, form = accepting.find(secret), viewer(request), NewcomerForm(posted(request, "sign-up"))
    if found.guest and me is None:
        languages.activate_for_link(request, found.guest)
    club, has_account = found.club, me is not None and not me.is_guest
    if posted(request, "accept"):
        accepting.accept(secret=secret, player=signed_in(request))
        return _welcome(request, club)
    if found.invitation and posted(request, "decline"):
        accepting.decline(found.invitation)
        return render(request, "message.html", {"heading": club.name, "text": texts.DECLINED})
    if found.invitation and not has_account and (account := form.account()):
        with form.catch_refusal("username"):
            _sign_up(request, found.invitation, account, me)
            return _welcome(request, club)
    if found.invitation is None and selectors.is_member(club, me):
        return redirect("club", club.slug)
    if found.guest is None:
        admission.remember(request, secret)
    elif not form.is_bound:
        form = NewcomerForm(initial={"username": accepting.free_username(found.guest)})
    values = {
        "club": club,
        "guest": found.guest,
        "owners": [each for each in accepting.owners(found.guest) if not each.is_guest]
        if found.guest
        else [],
        "has_account": has_account,
        "form": form,
    }
    response = render(request, "web/clubs/invitation.html", values, status=form.status)
    for name, value in _SECRET_ADDRESS.items():
        response[name] = value
    return response


def _sign_up(request: HttpRequest, invitation: Invitation, account: Player, guest: Player | None) -> None:
    player = accepting.accept_as_new(invitation=invitation, account=account, guest=guest)
    if language := languages.switched_to(request):
        accounts.update(player, language=language)
    if guest:
        note_new_name(player)
    auth.login(request, player)


def _welcome(request: HttpRequest, club: Club) -> HttpResponse:
    messages.success(request, _("You are now a member of %(club)s.") % {"club": club.name})
    return redirect("club", club.slug)
