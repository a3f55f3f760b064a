"""The settings page. A visitor has only the form for the board's look."""

from typing import Any

from django.contrib import messages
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
from triapon_site.web.examples import EXAMPLES
from triapon_site.web.forms.settings import account, notices, programs, vacation
from triapon_site.web.forms.settings.base import SettingsForm
from triapon_site.web.forms.settings.display import DisplayForm
from triapon_site.web.views.decorators import page

FORMS: dict[str, type[SettingsForm]] = {
    form.key: form
    for form in (
        DisplayForm,
        account.AddressForm,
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
    form = _posted_form(request)
    if form.is_valid():
        with form.catch_refusal():
            form.save()
            return _show_secret(request, form) if form.secret else _redirect_after(request, form)
    return _render(request, form)


def _posted_form(request: HttpRequest) -> SettingsForm:
    """Raises Invalid or Unauthenticated."""
    form_class = FORMS.get(request.POST.get("form", DisplayForm.key))
    if form_class is None:
        raise Invalid(UNKNOWN)
    if form_class is not DisplayForm:
        signed_in(request)
    return form_class(request, request.POST)


def _redirect_after(request: HttpRequest, form: SettingsForm) -> HttpResponse:
    if isinstance(form, account.DeleteAccountForm):
        messages.success(request, str(form.success_message))
        return redirect("front")
    messages.success(request, str(form.success_message), extra_tags=form.card)
    response = redirect(reverse("settings", fragment=form.card))
    if isinstance(form, DisplayForm) and viewer(request) is None:
        form.chosen.set_cookies(response)
    return response


def _show_secret(request: HttpRequest, form: SettingsForm) -> HttpResponse:
    """In the answer itself: to outlive a redirect, the secret would have to be stored."""
    response = _render(request, secret=form.secret, secret_card=form.card)
    add_never_cache_headers(response)
    return response


def _render(request: HttpRequest, refused: SettingsForm | None = None, **values: Any) -> HttpResponse:
    player = viewer(request)
    forms = {key: form(request) for key, form in FORMS.items() if player or form is DisplayForm}
    if refused:
        forms[refused.key] = refused
    values |= {"forms": forms, "refused": refused, "example": EXAMPLES["medium"][0]}
    if player:
        values |= _account_values(player)
    return render(request, "web/settings/page.html", values, status=refused.status if refused else 200)


def _account_values(player: Player) -> dict[str, Any]:
    return {
        "mail": preferences_of(player),
        "former_address": player.reset_guard(),
        "zones": time_zones().values(),
        "allowance": vacations.allowance_left(player, timezone.now()),
        "tokens": player.tokens.order_by("-id"),
        "webhooks": endpoints.webhooks_of(player),
        "subscriptions": endpoints.subscriptions_of(player),
        "blocks": player.blocks.select_related("blocked").order_by("-id"),
        "calendar_url": calendar.feed_url(player),
    }
