"""Going on vacation, coming back, and what the site does for a player meanwhile."""

from datetime import datetime, time
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.play.clocks import vacations
from triapon_site.accounts import services
from triapon_site.web.forms.settings.base import SettingsForm


class StartVacationForm(SettingsForm):
    key, card = "start_vacation", "vacation"
    success_message = _("Your clocks are stopped.")

    until = forms.DateField(
        label=_("Back on (optional)"),
        help_text=_("Your clocks run again at noon on that day, or sooner if your vacation is used up."),
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )

    def clean_until(self) -> datetime | None:
        if (day := self.cleaned_data["until"]) is None:
            return None
        noon = datetime.combine(day, time(12), self.player.zone)
        if noon <= timezone.now():
            raise forms.ValidationError(_("Noon on that day has passed. Choose a later day."))
        return noon

    def save(self) -> None:
        vacations.start_vacation(player=self.player, until=self.cleaned_data["until"])


class EndVacationForm(SettingsForm):
    key, card = "end_vacation", "vacation"
    success_message = _("Welcome back. Your clocks are running again.")

    def save(self) -> None:
        vacations.end_vacation(player_id=self.player.pk)


class AutomationForm(SettingsForm):
    key, card = "automation", "vacation"

    auto_vacation = forms.BooleanField(
        label=_("Start my vacation rather than let me run out of time"),
        help_text=_("Only a game with people starts it, and your next move ends it."),
        required=False,
    )
    auto_only_move = forms.BooleanField(label=_("Play a move for me when it is the only one"), required=False)

    def get_initial(self) -> dict[str, Any]:
        return {name: getattr(self.player, name) for name in self.base_fields}

    def save(self) -> None:
        services.change_settings(player=self.player, changes=self.cleaned_data)
