"""The address, the password, blocked players, and deleting the account."""

from typing import Any

from django import forms
from django.contrib import auth, messages
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.players import accounts, moderation
from games.players.models import Player
from games.service.problems import Forbidden, Invalid
from triapon_site.accounts import letters, services, user_data
from triapon_site.web.forms.fields import AddressField, PasswordField
from triapon_site.web.forms.settings.base import PreferencesForm, SettingsForm
from triapon_site.web.preferences import browser_zone


class AddressForm(PreferencesForm):
    key, card = "address", "notices"

    email = AddressField(label=_("Email"), required=False)
    time_zone = forms.CharField(
        label=_("Time zone"), max_length=64, widget=forms.TextInput({"list": "zones", "spellcheck": "false"})
    )
    password = PasswordField(label=_("Confirm the new address with your password"), required=False)

    refusal_fields = {Forbidden: "password", Invalid: "email"}

    def __init__(self, request: HttpRequest, data: QueryDict | None = None) -> None:
        super().__init__(request, data)
        if (zone := browser_zone(request).key) not in ("UTC", self.player.time_zone):
            self.fields["time_zone"].help_text = gettext("This device is set to %(zone)s.") % {"zone": zone}

    def get_initial(self) -> dict[str, Any]:
        return {"email": self.player.email, "time_zone": self.player.time_zone}

    def clean(self) -> None:
        values = self.changes
        if "time_zone" in values:
            with self.catch_refusal("time_zone"):
                accounts.read_time_zone(values["time_zone"])
        # The stored address is not read again: one that would be refused today must not block the zone.
        if values.get("email", self.player.email) == self.player.email:
            return
        with self.catch_refusal("email"):
            is_new = accounts.read_email(values["email"]) != self.player.email
            if is_new and self.player.has_usable_password() and self.cleaned_data.get("password") == "":
                self.add_error("password", _("Enter your password to change the address."))

    def save(self) -> None:
        before, password = self.player.email, self.cleaned_data["password"]
        services.change_settings(player=self.player, changes=self.changes | {"password": password})
        self.is_address_new = self.player.email not in ("", before)

    def report(self) -> None:
        super().report()
        if self.is_address_new:
            self.say(*verification_outcome(self.player))


def verification_outcome(player: Player) -> tuple[int, str]:
    """What came of asking for a link to the player's address, and that message's level."""
    values = {"address": player.email}
    if player.email_verified:
        return messages.SUCCESS, gettext("%(address)s is verified already.") % values
    if letters.is_verification_withheld(player):
        return messages.WARNING, gettext(
            "No link was sent: %(address)s has had as many as we send in a day. "
            "Use one that was sent for this account, or ask for another tomorrow."
        ) % values
    return messages.SUCCESS, gettext(
        "A link is on its way to %(address)s. Follow it to get our mail."
    ) % values


class VerifyForm(SettingsForm):
    key, card = "verify", "main"

    def save(self) -> None:
        if not self.player.email_verified:
            services.ask_to_verify(self.player)

    def report(self) -> None:
        self.say(*verification_outcome(self.player))


class PasswordForm(SettingsForm):
    key, card = "password", "account"
    success_message = _("Your password is changed, and your other browsers are signed out.")

    old_password = PasswordField(label=_("Present password"))
    password = PasswordField(label=_("New password"), is_new=True)
    revoke_tokens = forms.BooleanField(
        label=_("Also revoke my API tokens"),
        help_text=_("Otherwise they keep working. Revoke them if somebody else knew your password."),
        required=False,
    )

    refusal_fields = {Forbidden: "old_password", Invalid: "password"}

    def save(self) -> None:
        player, values = self.player, self.cleaned_data
        services.change_password(player=player, old=values["old_password"], new=values["password"])
        auth.update_session_auth_hash(self.request, player)
        if values["revoke_tokens"]:
            player.tokens.all().delete()

    def report(self) -> None:
        super().report()
        if self.cleaned_data["revoke_tokens"]:
            self.say(messages.SUCCESS, gettext("Your API tokens are revoked."))
        elif count := self.player.tokens.count():
            text = ngettext(
                "Your %(count)s API token still works. You can revoke it above.",
                "Your %(count)s API tokens still work. You can revoke them above.",
                count,
            )
            self.say(messages.WARNING, text % {"count": count})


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
