"""Signing up and in, and resetting a password."""

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from games.players import accounts
from games.players.models import Player
from games.service.problems import Invalid, Unauthenticated
from triapon_site.web.forms.base import Form
from triapon_site.web.forms.fields import AddressField, DisplayNameField, PasswordField, UsernameField


class SignUpForm(Form):
    username = UsernameField()
    password = PasswordField(label=_("Password"), is_new=True, help_text=_("At least eight characters."))
    email = AddressField(
        label=_("Email (optional)"),
        required=False,
        help_text=_("We mail you the board when it is your turn. You also need it to reset your password."),
    )
    display_name = DisplayNameField()
    bot = forms.BooleanField(label=_("A program will play this account"), required=False)

    # After `clean`, the service can only find that the name is taken.
    refusal_fields = {Invalid: "username"}

    def clean(self) -> None:
        """The service stops at the first fault; this finds one in each field."""
        username, email = self.cleaned_data.get("username", ""), self.cleaned_data.get("email", "")
        if username:
            with self.catch_refusal("username"):
                accounts.new_account(username=username, password=None)
        with self.catch_refusal("email"):
            accounts.read_email(email)
        if password := self.cleaned_data.get("password"):
            try:
                validate_password(password, Player(username=username, email=email))
            except forms.ValidationError as error:
                self.add_error("password", error)


class SignInForm(Form):
    username = UsernameField(label=_("Username or email"), max_length=300)
    password = PasswordField(label=_("Password"))

    refusal_fields = {Unauthenticated: "password"}


class ForgotPasswordForm(Form):
    email = AddressField(label=_("Email"), help_text=_("The address that you verified for your account."))

    refusal_fields = {Invalid: "email"}


class ResetPasswordForm(Form):
    password = PasswordField(
        label=_("New password"),
        is_new=True,
        help_text=_("At least eight characters. Your API tokens will be revoked."),
    )

    refusal_fields = {Invalid: "password"}
