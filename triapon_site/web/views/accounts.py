"""Signing up, in and out, and resetting a password. None of it needs a script."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.players import accounts
from games.players.authentication import viewer
from games.players.models import Player
from games.players.serializers import SignInSerializer
from games.service.limits import Limit, client_address
from triapon_site.accounts import links, services
from triapon_site.accounts.api import ResetRequestSerializer, SignUpSerializer
from triapon_site.web.preferences import browser_zone, preferences_of
from triapon_site.web.views.decorators import REFUSALS, checked, explained, next_address, page

GUESTS = Limit("new guests from this address", 20, 3600)


def player_or_guest(request: HttpRequest) -> Player:
    """Whoever is signed in, or a new guest who then is. Raises RateLimited."""
    if player := viewer(request):
        return player
    GUESTS.spend(client_address(request))
    guest = accounts.create_guest()
    _welcome(request, guest)
    return guest


def _welcome(request: HttpRequest, newcomer: Player) -> None:
    """A new account starts from the browser's time zone, and from what its owner chose as a visitor."""
    changes = vars(preferences_of(request, None)) | {"time_zone": browser_zone(request).key}
    services.change_settings(player=newcomer, changes=changes)
    auth.login(request, newcomer)


def _form(request: HttpRequest, name: str, error: Exception | None = None, **values: object) -> HttpResponse:
    text, status = explained(error) if error else ("", 200)
    values |= {"error": text, "sent": request.POST, "next": next_address(request)}
    return render(request, f"web/accounts/{name}.html", values, status=status)


@page("GET", "POST")
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = viewer(request)
    if guest and not guest.is_guest:
        return redirect(next_address(request))
    if request.method != "POST":
        return _form(request, "sign_up")
    try:
        form = checked(SignUpSerializer, request.POST.dict())
        form["is_bot"] = form.pop("bot")
        player = services.sign_up(**form, address=client_address(request), guest=guest)
    except REFUSALS as error:
        return _form(request, "sign_up", error)
    if guest:
        # The new password ends the guest's session, so the account gets one of its own.
        auth.login(request, player)
    else:
        _welcome(request, player)
    if player.email and not player.email_verified:
        told = _(
            "Welcome! Follow the link that we sent to %(address)s, and we will mail you when it is your turn."
        )
        messages.success(request, told % {"address": player.email})
    return redirect(next_address(request))


@page("GET", "POST")
def sign_in(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request, "sign_in")
    try:
        form = checked(SignInSerializer, request.POST.dict())
        address = client_address(request)
        player = accounts.authenticate(username=form["username"], password=form["password"], address=address)
    except REFUSALS as error:
        return _form(request, "sign_in", error)
    auth.login(request, player)
    return redirect(next_address(request))


@page("POST")
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("/")


@page("GET", "POST")
def forgot(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request, "forgot")
    try:
        services.ask_for_reset(
            **checked(ResetRequestSerializer, request.POST.dict()), address=client_address(request)
        )
    except REFUSALS as error:
        return _form(request, "forgot", error)
    text = _("If that is the verified address of an account, a link is on its way. It works for a day.")
    return render(request, "message.html", {"heading": _("Look in your mail"), "text": text})


@page("GET", "POST")
def reset(request: HttpRequest, token: str) -> HttpResponse:
    owner = links.player_to_reset(token)
    if request.method != "POST":
        return _form(request, "reset", owner=owner)
    try:
        player = services.reset_password(token=token, password=request.POST.get("password", ""))
    except REFUSALS as error:
        return _form(request, "reset", error, owner=owner)
    auth.login(request, player)
    messages.success(request, _("Your password is changed."))
    return redirect("/")
