"""The address, the password, blocked players, and deleting the account."""

from typing import Any

from django import forms
from django.contrib import auth
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from games.players import accounts, moderation
from games.service.problems import Forbidden, Invalid
from triapon_site.accounts import services, user_data
from triapon_site.web.forms.fields import AddressField, PasswordField
from triapon_site.web.forms.settings.base import SettingsForm


class AddressForm(SettingsForm):
    key, card = "address", "notices"

    email = AddressField(label=_("Email"), required=False)
    time_zone = forms.CharField(
        label=_("Time zone"), max_length=64, widget=forms.TextInput({"list": "zones", "spellcheck": "false"})
    )
    password = PasswordField(label=_("Confirm the new address with your password"), required=False)

    refusal_fields = {Forbidden: "password", Invalid: "email"}

    def get_initial(self) -> dict[str, Any]:
        return {"email": self.player.email, "time_zone": self.player.time_zone}

    def clean(self) -> None:
        values = self.cleaned_data
        if "time_zone" in values:
            with self.catch_refusal("time_zone"):
                accounts.read_time_zone(values["time_zone"])
        # The stored address is not read again: one that would be refused today must not block the zone.
        if values.get("email", self.player.email) == self.player.email:
            return
        with self.catch_refusal("email"):
            is_new = accounts.read_email(values["email"]) != self.player.email
            if is_new and self.player.has_usable_password() and values.get("password") == "":
                self.add_error("password", _("Enter your password to change the address."))

    def save(self) -> None:
        services.change_settings(player=self.player, changes=self.cleaned_data)


class PasswordForm(SettingsForm):
    key, card = "password", "account"
    success_message = _("Your password is changed.")

    old_password = PasswordField(label=_("Present password"))
    password = PasswordField(label=_("New password"), is_new=True)

    refusal_fields = {Forbidden: "old_password", Invalid: "password"}

    def save(self) -> None:
        player, values = self.player, self.cleaned_data
        services.change_password(player=player, old=values["old_password"], new=values["password"])
        auth.update_session_auth_hash(self.request, player)


class UnblockForm(SettingsForm):
    key, card = "unblock", "account"
    success_message = _("The block is lifted.")

    id = forms.IntegerField(widget=forms.HiddenInput)

    def save(self) -> None:
        if block := self.player.blocks.filter(pk=self.cleaned_data["id"]).first():
            moderation.unblock(player=self.player, other=block.blocked)


class DeleteAccountForm(SettingsForm):
    key, card = "delete_account", "account"
    success_message = _("Your account is deleted.")

    password = PasswordField(label=_("Your password"))

    refusal_fields = {Forbidden: "password"}

    def __init__(self, request: HttpRequest, data: QueryDict | None = None) -> None:
        super().__init__(request, data)
        if not self.player.has_usable_password():
            del self.fields["password"]

    def save(self) -> None:
        user_data.delete_account(player=self.player, password=self.cleaned_data.get("password", ""))
        auth.logout(self.request)
