"""Fields that several forms have."""

from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

from games.players.accounts import MAX_PASSWORD_LENGTH


class PasswordField(forms.CharField):
    """Never shown again. It has no `maxlength`, at which a browser would silently cut what is pasted."""

    def __init__(self, *, is_new: bool = False, **options: Any) -> None:
        attrs = {"autocomplete": "new-password" if is_new else "current-password"}
        if is_new:
            attrs["minlength"] = "8"
        too_long = _("A password has at most %(limit_value)d characters.")
        super().__init__(
            strip=False,
            widget=forms.PasswordInput(attrs),
            validators=[MaxLengthValidator(MAX_PASSWORD_LENGTH, too_long)],
            **options,
        )


class UsernameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        attrs = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
        usual: dict[str, Any] = {"label": _("Username"), "max_length": 100}
        super().__init__(widget=forms.TextInput(attrs), **usual | options)


class AddressField(forms.CharField):
    """An email address. What counts as one is for `accounts.read_email` to say."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=300, widget=forms.EmailInput({"autocomplete": "email"}), **options)
