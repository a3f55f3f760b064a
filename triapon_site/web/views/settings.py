"""The settings page. A visitor has only the form for the board's look."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from games.notifications import endpoints
from games.notifications.preferences import preferences_of
from games.play.clocks import vacations
from games.play.notices import calendar
from games.players.accounts import time_zones
from games.players.authentication import signed_in, viewer
from games.players.models import Player
from games.service.problems import Invalid
from games.text.refusals.forms import UNKNOWN
from games.text.times import moment
from triapon_site.web.examples import EXAMPLES
from triapon_site.web.forms.settings import account, notices, profile, programs, vacation
from triapon_site.web.forms.settings.base import PreferencesForm, SettingsForm
from triapon_site.web.forms.settings.display import DisplayForm
from triapon_site.web.views.decorators import page
from triapon_site.web.views.redirects import next_address

FORMS: dict[str, type[SettingsForm]] = {
    form.key: form
    for form in (
        DisplayForm,
        profile.ProfileForm,
        profile.LanguageForm,
        account.AddressForm,
        account.VerifyForm,
        notices.NoticesForm,
        notices.RemoveDeviceForm,
        notices.TestPushForm,
        notices.RenewCalendarForm,
        vacation.StartVacationForm,
        vacation.EndVacationForm,
        vacation.AutomationForm,
        programs.TokenForm,
        programs.RevokeTokenForm,
        programs.WebhookForm,
        programs.RemoveWebhookForm,
        programs.TestWebhooksForm,
        account.PasswordForm,
        account.UnblockForm,
        account.DeleteAccountForm,
    )
}


@page("GET", "POST")
def settings(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _render(request)
    posted = _posted_forms(request)
    saved = [form for form in posted if _save(form)]
    if secret := next((form for form in saved if form.secret), None):
        # In the answer itself: to outlive a redirect, the secret would have to be stored.
        return _render(request, secret=secret.secret, secret_card=secret.card)
    for form in saved:
        form.report()
    if refused := [form for form in posted if form not in saved]:
        return _render(request, refused)
    return _redirect_after(request, saved)


def _posted_forms(request: HttpRequest) -> list[SettingsForm]:
    """Those that have something to do, or else the one whose button was pressed.

    Raises Invalid or Unauthenticated.
    """
    keys = dict.fromkeys(request.POST.getlist("form") or [DisplayForm.key])
    if any(key not in FORMS for key in keys):
        raise Invalid(UNKNOWN)
    if list(keys) != [DisplayForm.key]:
        signed_in(request)
    forms = [FORMS[key](request, request.POST) for key in keys]
    if len(forms) > 1 and not all(isinstance(form, PreferencesForm) for form in forms):
        raise Invalid(UNKNOWN)
    forms.sort(key=lambda form: form.key != request.POST.get("pressed"))
    return [form for form in forms if form.has_changed()] or forms[:1]


def _save(form: SettingsForm) -> bool:
    if form.is_valid():
        with form.catch_refusal():
            form.save()
    return not form.errors


def _redirect_after(request: HttpRequest, saved: Sequence[SettingsForm]) -> HttpResponse:
    form = saved[0]
    if isinstance(form, account.DeleteAccountForm):
        return redirect("front")
    response = redirect(next_address(request, reverse("settings", fragment=form.card)))
    if isinstance(form, DisplayForm) and viewer(request) is None:
        form.chosen.set_cookies(response)
    return response


def _render(request: HttpRequest, refused: Sequence[SettingsForm] = (), **values: Any) -> HttpResponse:
    player = viewer(request)
    forms = {key: form(request) for key, form in FORMS.items() if player or form is DisplayForm}
    forms |= {form.key: form for form in refused}
    values |= {"forms": forms, "refused": refused, "example": EXAMPLES["medium"][0]}
    if player:
        values |= _account_values(player)
    response = render(request, "web/settings/page.html", values, status=refused[0].status if refused else 200)
    # The page may hold a secret, and going back to it must not show settings that have since changed.
    add_never_cache_headers(response)
    return response


def _account_values(player: Player) -> dict[str, Any]:
    return {
        "mail": preferences_of(player),
        "former_address": player.reset_guard(),
        "zones": time_zones().values(),
        "away_until": player.away_until and moment(player.away_until, player.zone),
        "allowance": vacations.allowance_left(player, timezone.now()),
        "tokens": player.tokens.order_by("-id"),
        "webhooks": endpoints.webhooks_of(player),
        "subscriptions": endpoints.subscriptions_of(player),
        "blocks": player.blocks.select_related("blocked").order_by("-id"),
        "calendar_url": calendar.feed_url(player),
    }
