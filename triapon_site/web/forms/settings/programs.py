"""API tokens and webhooks."""

from datetime import timedelta

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.notifications import endpoints
from games.notifications.channels.safe_http import MAX_URL_LENGTH
from games.play.lobby.options import DAY
from games.players import accounts, tokens
from games.players.models import Token
from games.service.problems import Forbidden, Invalid
from games.text.times import duration
from triapon_site.web.forms.choices import Choices
from triapon_site.web.forms.fields import PasswordField
from triapon_site.web.forms.settings.base import SettingsForm
from triapon_site.web.forms.settings.notices import TestPushForm

SCOPE_LABELS = {
    Token.Scope.READ.value: _("Look"),
    Token.Scope.PLAY.value: _("Play and chat"),
    Token.Scope.PUZZLES.value: _("Solve puzzles"),
    Token.Scope.ORGANISE.value: _("Run clubs and tournaments"),
    Token.Scope.ACCOUNT.value: _("Manage my account"),
}


def _lifetimes() -> Choices:
    return [("", str(_("Never"))), *((str(days), str(duration(days * DAY))) for days in (1, 7, 30, 90, 365))]


class TokenForm(SettingsForm):
    key, card = "token", "programs"

    name = forms.CharField(
        label=_("What it is for"),
        max_length=60,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    scopes = forms.MultipleChoiceField(
        label=_("What it may do"),
        choices=list(SCOPE_LABELS.items()),
        initial=list(SCOPE_LABELS),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    # A browser sends nothing for unticked boxes. This tells "none" from a form that offered no choice.
    has_scopes = forms.BooleanField(initial=True, required=False, widget=forms.HiddenInput)
    days = forms.TypedChoiceField(label=_("Expires after"), choices=_lifetimes, coerce=int, required=False)
    password = PasswordField(label=_("Your password"))

    refusal_fields = {Forbidden: "password"}

    def clean(self) -> None:
        if self.cleaned_data.get("has_scopes") and self.cleaned_data.get("scopes") == []:
            self.add_error("scopes", _("Choose at least one."))

    def save(self) -> None:
        accounts.confirm_password(player=self.player, password=self.cleaned_data["password"])
        scopes, days = self.cleaned_data["scopes"], self.cleaned_data["days"]
        self.secret = tokens.issue_token(
            player=self.player,
            name=self.cleaned_data["name"],
            scopes=scopes if scopes and set(scopes) != set(SCOPE_LABELS) else None,
            expires_at=timezone.now() + timedelta(days=days) if days else None,
        )[1]


class RevokeTokenForm(SettingsForm):
    key, card = "revoke_token", "programs"
    success_message = _("The token is revoked.")

    id = forms.IntegerField(widget=forms.HiddenInput)

    def save(self) -> None:
        tokens.revoke_token(player=self.player, token_id=self.cleaned_data["id"])


class WebhookForm(SettingsForm):
    key, card = "webhook", "webhooks"

    url = forms.CharField(
        label=_("The webhook’s address"),
        max_length=MAX_URL_LENGTH,
        widget=forms.URLInput({"placeholder": "https://"}),
    )

    refusal_fields = {Invalid: "url"}

    def save(self) -> None:
        self.secret = endpoints.add_webhook(player=self.player, url=self.cleaned_data["url"]).secret


class RemoveWebhookForm(SettingsForm):
    key, card = "remove_webhook", "webhooks"
    success_message = _("The webhook is removed.")

    id = forms.IntegerField(widget=forms.HiddenInput)

    def save(self) -> None:
        endpoints.remove(among=endpoints.webhooks_of(self.player), endpoint_id=self.cleaned_data["id"])


class TestWebhooksForm(TestPushForm):
    key, card = "test_webhooks", "webhooks"
