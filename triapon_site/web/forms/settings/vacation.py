"""Going on vacation, coming back, and what the site does for a player meanwhile."""

from datetime import datetime, time
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.play.clocks import vacations
from games.text.times import moment
from triapon_site.accounts import services
from triapon_site.web.forms.settings.base import PreferencesForm, SettingsForm


class StartVacationForm(SettingsForm):
    key, card = "start_vacation", "vacation"

    until = forms.DateField(
        label=_("Back on (optional)"),
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )

    def __init__(self, request: HttpRequest, data: QueryDict | None = None) -> None:
        super().__init__(request, data)
        now = timezone.now()
        latest = moment(now + vacations.allowance_left(self.player, now), self.player.zone)
        self.fields["until"].help_text = gettext(
            "Your clocks run again at noon on that day, in your time zone, %(zone)s. "
            "Your vacation lasts until %(latest)s at most."
        ) % {"zone": self.player.time_zone, "latest": latest}

    def clean_until(self) -> datetime | None:
        if (day := self.cleaned_data["until"]) is None:
            return None
        noon = datetime.combine(day, time(12), self.player.zone)
        if noon <= timezone.now():
            raise forms.ValidationError(_("Noon on that day has passed. Choose a later day."))
        return noon

    def save(self) -> None:
        self.away_until = vacations.start_vacation(
            player=self.player, until=self.cleaned_data["until"]
        ).away_until

    def report(self) -> None:
        assert self.away_until is not None
        values = {"until": moment(self.away_until, self.player.zone)}
        if (wished := self.cleaned_data["until"]) and self.away_until < wished:
            text = gettext(
                "Your clocks are stopped, but only until %(until)s: "
                "your vacation is used up then, before the day that you chose."
            )
            self.say(messages.WARNING, text % values)
        else:
            self.say(messages.SUCCESS, gettext("Your clocks are stopped until %(until)s.") % values)


class EndVacationForm(SettingsForm):
    key, card = "end_vacation", "vacation"
    success_message = _("Welcome back. Your clocks are running again.")

    def save(self) -> None:
        vacations.end_vacation(player_id=self.player.pk)


class AutomationForm(PreferencesForm):
    key, card = "automation", "automation"

    auto_vacation = forms.BooleanField(
        label=_("Start my vacation rather than let me run out of time"),
        help_text=_("Only a game with people starts it, and your next move ends it."),
        required=False,
    )
    auto_only_move = forms.BooleanField(label=_("Play a move for me when it is the only one"), required=False)

    def get_initial(self) -> dict[str, Any]:
        return {name: getattr(self.player, name) for name in self.base_fields}

    def save(self) -> None:
        services.change_settings(player=self.player, changes=self.changes)
