"""The staff's actions, one form each. A page shows those that apply, and each sends its `name` as `form`."""

from datetime import date, datetime, time, timedelta
from typing import TYPE_CHECKING, Any, ClassVar

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine import Colour
from games.play.models import Game, Seat
from games.players import accounts
from games.players.models import Player, Report
from games.text.seats import seat_with_colour
from games.text.times import duration
from triapon_site.staff import actions
from triapon_site.web.forms.base import Form
from triapon_site.web.forms.fields import DisplayNameField

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class ActionForm(Form):
    name: ClassVar[str]
    heading: ClassVar["StrOrPromise"]
    explanation: ClassVar["StrOrPromise"]
    # The browser asks before it sends a grave one.
    is_grave: ClassVar[bool] = False

    reason = forms.CharField(
        label=_("Reason (optional)"), max_length=actions.MAX_REASON_LENGTH, required=False
    )

    def __init__(self, subject: Any, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id=f"{self.name}-%s")
        self.subject = subject
        self.prepare()
        self.fields["reason"] = self.fields.pop("reason")

    def prepare(self) -> None:
        """Fills in what depends on the subject."""

    def applies(self) -> bool:
        return True

    def save(self, case: actions.Case) -> None:
        raise NotImplementedError


def _length_field(label: "StrOrPromise", *hours: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=lambda: [(each, str(duration(timedelta(hours=each)))) for each in hours],
        coerce=lambda each: timedelta(hours=int(each)),
        initial=24,
    )


# Reports


class ReportForm(ActionForm):
    subject: Report
    outcome: ClassVar[Report.Status]

    def applies(self) -> bool:
        return self.subject.status != self.outcome

    def save(self, case: actions.Case) -> None:
        actions.close_report(case, is_upheld=self.outcome is Report.Status.UPHELD)


class UpholdForm(ReportForm):
    name, heading, outcome = "uphold", _("Uphold the report"), Report.Status.UPHELD
    explanation = _("The report was right, but needs no penalty. Hiding, muting and banning uphold it too.")


class DismissForm(ReportForm):
    name, heading, outcome = "dismiss", _("Dismiss the report"), Report.Status.DISMISSED
    explanation = _("The report is closed, and nobody is told.")


# Players


class PlayerForm(ActionForm):
    subject: Player

    def applies(self) -> bool:
        return self.subject.is_active


class MuteForm(PlayerForm):
    name, heading = "mute", _("Mute the player")
    explanation = _("They play on, but cannot chat. They are told, with the reason.")

    length = _length_field(_("For how long"), 24, 7 * 24, 30 * 24, 365 * 24)

    def save(self, case: actions.Case) -> None:
        actions.mute(case, self.subject, timezone.now() + self.cleaned_data["length"])


class UnmuteForm(PlayerForm):
    name, heading = "unmute", _("End the mute")
    explanation = _("They can chat again, and are told.")

    def applies(self) -> bool:
        return self.subject.is_active and self.subject.muted_now_until is not None

    def save(self, case: actions.Case) -> None:
        actions.unmute(case, self.subject)


class BanForm(PlayerForm):
    name, heading, is_grave = "ban", _("Ban the player"), True
    explanation = _(
        "They are signed out, and read the reason when they try to sign in. "
        "Bots take their seats over for good, and their tables are told."
    )

    def save(self, case: actions.Case) -> None:
        actions.ban(case, self.subject)


class UnbanForm(PlayerForm):
    name, heading = "unban", _("Lift the ban")
    explanation = _("They can sign in again, but do not get their seats back.")

    def applies(self) -> bool:
        return self.subject.is_banned

    def save(self, case: actions.Case) -> None:
        actions.unban(case, self.subject)


class PauseForm(PlayerForm):
    name, heading = "pause", _("Pause their clocks")
    explanation = _(
        "This costs them no vacation. In a tournament that allows none, their clocks run on: add time there."
    )
    refusal_fields = {Exception: "until"}

    until = forms.DateField(
        label=_("Until"),
        help_text=_("Their clocks run again at noon on that day, in their time zone."),
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )

    def save(self, case: actions.Case) -> None:
        day: date = self.cleaned_data["until"]
        actions.pause(case, self.subject, datetime.combine(day, time(12), self.subject.zone))


class ResumeForm(PlayerForm):
    name, heading = "resume", _("End the pause")
    explanation = _("Their clocks run again at once, and they are told.")

    def applies(self) -> bool:
        return self.subject.is_active and self.subject.is_paused

    def save(self, case: actions.Case) -> None:
        actions.resume(case, self.subject)


class AccountForm(PlayerForm):
    name, heading = "account", _("Change their settings")
    explanation = _("They are told, and can change these again themselves.")

    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=lambda: [(zone, zone) for zone in accounts.time_zones().values()]
    )
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)
    display_name = DisplayNameField(help_text="")

    def prepare(self) -> None:
        self.initial = {field: getattr(self.subject, field) for field in actions.EDITABLE}

    def save(self, case: actions.Case) -> None:
        actions.edit_account(case, self.subject, {each: self.cleaned_data[each] for each in actions.EDITABLE})


# Games


class TimeForm(ActionForm):
    subject: Game
    name, heading = "time", _("Add time")
    explanation = _("All three are told, but only that player reads the reason.")

    colour = forms.TypedChoiceField(label=_("Player"), coerce=Colour.from_letter)
    length = _length_field(_("Time"), 1, 6, 24, 3 * 24, 7 * 24, 14 * 24)

    def prepare(self) -> None:
        playing = (seat for seat in self.subject.seats.all() if seat.status == Seat.Status.PLAYING)
        field = self.fields["colour"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [
            (seat.colour.letter, str(seat_with_colour(seat.name, seat.colour)))
            for seat in playing
            if not seat.bot_level
        ]

    def applies(self) -> bool:
        return self.subject.status == Game.Status.ACTIVE

    def save(self, case: actions.Case) -> None:
        seconds = int(self.cleaned_data["length"].total_seconds())
        actions.add_time(case, self.subject.pk, self.cleaned_data["colour"], seconds)


class AbortForm(ActionForm):
    subject: Game
    name, heading, is_grave = "abort", _("Abort the game"), True
    explanation = _(
        "It counts for nobody, in a tournament too, and its players are told. This cannot be undone."
    )

    def applies(self) -> bool:
        return not self.subject.is_over

    def save(self, case: actions.Case) -> None:
        actions.abort(case, self.subject.pk)


ON_REPORT = (UpholdForm, DismissForm)
PENALTIES = (MuteForm, UnmuteForm, BanForm, UnbanForm)
CARE = (PauseForm, ResumeForm, AccountForm)
ON_GAME = (TimeForm, AbortForm)
