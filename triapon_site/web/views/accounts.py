"""Signing up, in and out, and resetting a password. None of it needs a script."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.players import accounts
from games.players.authentication import viewer
from games.players.languages import activate_for_link
from games.players.models import Player
from games.service.limits import Limit, client_address
from games.service.problems import Invalid, Unauthenticated
from games.text.refusals.pages import SIGNED_OUT_MEANWHILE
from triapon_site.accounts import admission, links, services, user_data
from triapon_site.web.forms.accounts import ForgotPasswordForm, ResetPasswordForm, SignInForm, SignUpForm
from triapon_site.web.forms.base import Form
from triapon_site.web.forms.settings.account import verification_outcome
from triapon_site.web.preferences import browser_zone, display_settings_of
from triapon_site.web.views.decorators import page
from triapon_site.web.views.redirects import next_address

GUESTS = Limit("new guests from this address", 20, 3600)


def player_or_guest(request: HttpRequest) -> Player:
    """Whoever is signed in, or a new guest who then is. Raises Unauthenticated, Forbidden or RateLimited."""
    if player := viewer(request):
        return player
    if request.POST.get("sitter") == "player":
        raise Unauthenticated(SIGNED_OUT_MEANWHILE)
    admission.require(admission.remembered(request))
    GUESTS.spend(client_address(request))
    guest = accounts.create_guest(language=get_language())
    _sign_in_newcomer(request, guest)
    return guest


def _sign_in_newcomer(request: HttpRequest, newcomer: Player) -> None:
    """A new account starts from the browser's time zone, and from what its owner chose as a visitor."""
    changes = vars(display_settings_of(request, None)) | {"time_zone": browser_zone(request).key}
    services.change_settings(player=newcomer, changes=changes)
    auth.login(request, newcomer)


def _posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def _render_form(request: HttpRequest, template: str, form: Form, **values: object) -> HttpResponse:
    return render(
        request, template, {"form": form, "next": next_address(request), **values}, status=form.status
    )


@page("GET", "POST")
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = viewer(request)
    if guest and not guest.is_guest:
        return redirect(next_address(request))
    if invitation := request.GET.get("invitation", "").strip():
        admission.remember(request, invitation)
    if guest is None:
        admission.require(admission.remembered(request))
    form = SignUpForm(_posted(request), initial={"email": guest.email if guest else ""})
    if form.is_valid():
        with form.catch_refusal():
            _create_account(request, form, guest)
            return redirect(next_address(request))
    return _render_form(request, "web/accounts/sign_up.html", form)


def _create_account(request: HttpRequest, form: SignUpForm, guest: Player | None) -> None:
    values = form.cleaned_data
    player = services.sign_up(
        username=values["username"],
        password=values["password"],
        email=values["email"],
        is_bot=values["bot"],
        display_name=values["display_name"],
        language=get_language(),
        address=client_address(request),
        guest=guest,
        invitation=admission.remembered(request),
    )
    if guest:
        # The new password ends the guest's session, so the account gets one of its own.
        auth.login(request, player)
    else:
        _sign_in_newcomer(request, player)
    if player.email and not player.email_verified:
        messages.add_message(request, *verification_outcome(player))


@page("GET", "POST")
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(_posted(request))
    if form.is_valid():
        with form.catch_refusal():
            auth.login(request, accounts.authenticate(**form.cleaned_data, address=client_address(request)))
            return redirect(next_address(request))
    is_banned = isinstance(form.refusal, accounts.Banned)
    return _render_form(request, "web/accounts/sign_in.html", form, is_banned=is_banned)


@page("GET", "POST")
def banned(request: HttpRequest) -> HttpResponseBase:
    """A banned player has no session, so each of the two forms takes the password."""
    chosen = "delete" if request.POST.get("form") == "delete" else "export"
    forms = {
        key: SignInForm(_posted(request) if key == chosen else None, auto_id=f"{key}_%s")
        for key in ("export", "delete")
    }
    form = forms[chosen]
    if form.is_valid():
        with form.catch_refusal():
            player = accounts.authenticate_banned(**form.cleaned_data, address=client_address(request))
            if chosen == "export":
                return user_data.streamed_download(player)
            user_data.erase_all(player)
            messages.success(request, _("Your account is deleted."))
            return redirect("front")
    return _render_form(request, "web/accounts/banned.html", form, forms=forms)


@page("POST")
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("front")


@page("GET", "POST")
def forgot(request: HttpRequest) -> HttpResponse:
    form = ForgotPasswordForm(_posted(request))
    if form.is_valid():
        with form.catch_refusal():
            services.ask_for_reset(email=form.cleaned_data["email"], address=client_address(request))
            text = _(
                "If that is the verified address of an account, a link is on its way. It works for a day. "
                "We send three a day at most, so also look for one that came earlier."
            )
            return render(request, "message.html", {"heading": _("Look in your mail"), "text": text})
    return _render_form(request, "web/accounts/forgot.html", form)


@page("GET", "POST")
def reset(request: HttpRequest, token: str) -> HttpResponse:
    try:
        owner = links.player_to_reset(token)
    except Invalid as problem:
        values = {"form": ForgotPasswordForm(), "dead_link": problem.for_players()}
        return render(request, "web/accounts/forgot.html", values, status=problem.status)
    activate_for_link(request, owner)
    form = ResetPasswordForm(_posted(request))
    if form.is_valid():
        with form.catch_refusal():
            auth.login(request, services.reset_password(token=token, password=form.cleaned_data["password"]))
            messages.success(request, _("Your password is changed."))
            return redirect("front")
    return _render_form(request, "web/accounts/reset.html", form, owner=owner)
