"""The display name and the language."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from triapon_site.accounts import services
from triapon_site.web.forms.fields import DisplayNameField
from triapon_site.web.forms.settings.base import PreferencesForm, SettingsForm


class ProfileForm(PreferencesForm):
    key, card = "profile", "profile"

    display_name = DisplayNameField()
    language = forms.ChoiceField(
        label=_("Language"), choices=settings.LANGUAGES, help_text=_("For the pages and for your mail.")
    )

    def get_initial(self) -> dict[str, Any]:
        return {name: getattr(self.player, name) for name in self.base_fields}

    def save(self) -> None:
        services.change_settings(player=self.player, changes=self.changes)
        translation.activate(self.player.language)


class LanguageForm(SettingsForm):
    """The switch at the foot of every page."""

    key, card = "language", "main"

    language = forms.ChoiceField(choices=settings.LANGUAGES, widget=forms.HiddenInput)

    def save(self) -> None:
        services.change_settings(player=self.player, changes=self.cleaned_data)

    def report(self) -> None:
        """The page itself shows it."""
