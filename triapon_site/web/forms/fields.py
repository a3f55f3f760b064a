"""Fields that several forms have."""

from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

from games.players.accounts import MAX_PASSWORD_LENGTH
from games.players.names import read_display_name
from games.service.problems import Invalid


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


class DisplayNameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        usual: dict[str, Any] = {
            "label": _("Display name (optional)"),
            "help_text": _("With accents and spaces, in any script. It is shown beside your username."),
        }
        widget = forms.TextInput({"autocomplete": "nickname", "dir": "auto"})
        super().__init__(max_length=200, required=False, widget=widget, **usual | options)

    def clean(self, value: Any) -> str:
        try:
            return read_display_name(super().clean(value))
        except Invalid as problem:
            raise forms.ValidationError(problem.for_players()) from None
