"""API tokens and webhooks."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.notifications import endpoints
from games.notifications.channels.safe_http import MAX_URL_LENGTH
from games.players import accounts, tokens
from games.service.problems import Forbidden, Invalid
from triapon_site.web.forms.fields import PasswordField
from triapon_site.web.forms.settings.base import SettingsForm
from triapon_site.web.forms.settings.notices import TestPushForm


class TokenForm(SettingsForm):
    key, card = "token", "programs"

    name = forms.CharField(
        label=_("What it is for"),
        max_length=60,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    password = PasswordField(label=_("Your password"))

    refusal_fields = {Forbidden: "password"}

    def save(self) -> None:
        accounts.confirm_password(player=self.player, password=self.cleaned_data["password"])
        self.secret = tokens.issue_token(player=self.player, name=self.cleaned_data["name"])[1]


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
