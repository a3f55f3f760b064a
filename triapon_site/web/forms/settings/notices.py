"""What a player hears of and when, their devices, and their calendar."""

import re
from collections import defaultdict
from datetime import time
from typing import Any

from django import forms
from django.utils.formats import time_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.notifications import endpoints, preferences, times
from games.notifications.kinds import optional_kinds
from games.notifications.models import Channel
from games.play.notices import calendar
from games.service.problems import Invalid
from triapon_site.web.forms.settings.base import PreferencesForm, SettingsForm

CHANNELS = {
    Channel.MAIL: _("Mail"),
    Channel.PUSH: _("Push"),
    Channel.INBOX: _("Inbox"),
    Channel.WEBHOOK: _("Hook"),
}
_STORED_AS_NAMED = (
    "reminders",
    "digest_hour",
    "puzzle_hour",
    "quiet_from",
    "quiet_until",
    "turn_wait_seconds",
)
_QUIET_HOURS = ("quiet_from", "quiet_until")


def _hours() -> list[tuple[int | str, str]]:
    return [("", gettext("None")), *((hour, time_format(time(hour), "H:i")) for hour in range(24))]


def _time_field(label: Any) -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")
    return forms.TimeField(label=label, required=False, input_formats=["%H:%M", "%H:%M:00"], widget=widget)


def _switch_name(kind: str, channel: Channel) -> str:
    return f"kinds.{kind}.{channel.value}"


class NoticesForm(PreferencesForm):
    """Beside these fields it has a checkbox for each kind of notice and each channel that the kind uses."""

    key, card = "notices", "choices"

    mail = forms.BooleanField(label=_("Send me mail"), required=False)
    reminders = forms.CharField(
        label=_("Remind me before a deadline"),
        help_text=_("Up to five, with commas: a share of the clock, or a time such as 12h or 2d."),
        max_length=160,
        required=False,
    )
    digest_hour = forms.TypedChoiceField(
        label=_("Daily digest"),
        help_text=_("Your games by time left, and the day’s puzzle."),
        choices=_hours,
        coerce=int,
        empty_value=None,
        required=False,
    )
    puzzle_hour = forms.TypedChoiceField(
        label=_("Daily puzzle by mail"),
        help_text=_("The day’s puzzle, at this hour. It counts for your streak."),
        choices=_hours,
        coerce=int,
        empty_value=None,
        required=False,
    )
    quiet_from = _time_field(_("Quiet from"))
    quiet_until = _time_field(_("Quiet until"))
    turn_wait_seconds = forms.IntegerField(
        label=_("Seconds before a turn mail"),
        help_text=_("It is not sent if you have moved by then."),
        min_value=0,
        max_value=86400,
        required=False,
        widget=forms.NumberInput({"placeholder": _("The site’s default")}),
    )

    # After `clean`, the service can only find that quiet hours end when they begin.
    refusal_fields = {Invalid: "quiet_until"}
    channel_labels = tuple(CHANNELS.values())

    def add_fields(self) -> None:
        stored = preferences.preferences_of(self.player)
        self.initial = {name: getattr(stored, name) for name in _STORED_AS_NAMED}
        self.initial |= {"mail": stored.wants_mail, "reminders": ", ".join(stored.reminders)}
        for kind in optional_kinds():
            for channel in kind.channels:
                label = gettext("%(notice)s: %(channel)s") % {
                    "notice": kind.label,
                    "channel": CHANNELS[channel],
                }
                self.fields[_switch_name(kind.name, channel)] = forms.BooleanField(
                    required=False,
                    initial=preferences.is_chosen(stored, kind, channel),
                    widget=forms.CheckboxInput({"aria-label": label}),
                )

    def rows(self) -> list[tuple[str, list[forms.BoundField | None]]]:
        """The table of checkboxes. A channel that a kind does not use is None."""
        return [
            (
                str(kind.label),
                [self[_switch_name(kind.name, each)] if each in kind.channels else None for each in CHANNELS],
            )
            for kind in optional_kinds()
        ]

    def clean_reminders(self) -> list[str]:
        leads = [lead.strip() for lead in re.split("[,;]", self.cleaned_data["reminders"]) if lead.strip()]
        if len(leads) > preferences.MAX_REMINDERS:
            raise forms.ValidationError(gettext("You can have up to five reminders."))
        return leads

    def clean(self) -> None:
        values = self.cleaned_data
        with self.catch_refusal("reminders"):
            for lead in values.get("reminders", ()):
                times.read_lead(lead)
        for missing, other in (("quiet_from", "quiet_until"), ("quiet_until", "quiet_from")):
            if missing in values and values[missing] is None and values.get(other) is not None:
                self.add_error(missing, gettext("Quiet hours need both a start and an end."))

    def save(self) -> None:
        values = self.changes
        # The two ends of quiet hours make sense only as the pair that the player saw.
        if values.keys() & _QUIET_HOURS:
            values |= {name: self.cleaned_data[name] for name in _QUIET_HOURS}
        changes = {name: values[name] for name in _STORED_AS_NAMED if name in values}
        if "mail" in values:
            changes["wants_mail"] = values["mail"]
        kinds: dict[str, dict[str, bool]] = defaultdict(dict)
        for kind in optional_kinds():
            for channel in kind.channels:
                if (name := _switch_name(kind.name, channel)) in values:
                    kinds[kind.name][channel.value] = values[name]
        preferences.change_preferences(player=self.player, changes=changes | {"kinds": kinds})


class RemoveDeviceForm(SettingsForm):
    key, card = "remove_device", "push"
    success_message = _("The device is removed.")

    id = forms.IntegerField(widget=forms.HiddenInput)

    def save(self) -> None:
        endpoints.remove(among=endpoints.subscriptions_of(self.player), endpoint_id=self.cleaned_data["id"])


class TestPushForm(SettingsForm):
    key, card = "test_push", "push"
    success_message = _("A test is on its way.")

    def save(self) -> None:
        endpoints.send_test(self.player)


class RenewCalendarForm(SettingsForm):
    key, card = "renew_calendar", "calendar"
    success_message = _("Your calendar has a new address.")

    def save(self) -> None:
        calendar.renew_feed(self.player)
