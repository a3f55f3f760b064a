from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest

from games.players.addresses import read_email
from games.players.authentication import signed_in
from games.players.models import Ban, Player, Report, StaffAction
from games.service.problems import Invalid


class PlayerForm(UserChangeForm):  # type: ignore[type-arg]
    def clean_email(self) -> str:
        try:
            return read_email(self.cleaned_data["email"])
        except Invalid as problem:
            raise ValidationError(problem.for_players()) from None


@admin.register(Player)
class PlayerAdmin(UserAdmin[Any]):
    form = PlayerForm
    list_display = ["username", "email", "email_verified", "is_bot", "is_active", "joined_at"]
    list_filter = ["is_active", "is_bot", "is_guest", "is_staff"]
    search_fields = ["username", "email"]
    readonly_fields = ["display_name", "time_zone", "language", "joined_at", "last_login", "away_until"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "email_verified", "is_bot", *readonly_fields]}),
        ("Rights", {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        # It would carry a rating between people and programs.
        is_rated = obj is not None and obj.seats.filter(game__rated=True).exists()
        return [*super().get_readonly_fields(request, obj), *(["is_bot"] if is_rated else [])]

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        # An admin who sets the address settles whose the account is.
        if "email" in form.changed_data:
            obj.former_addresses.all().delete()
        if obj.is_active and Ban.objects.filter(player=obj).delete()[0]:
            StaffAction.objects.create(staff=signed_in(request), kind=StaffAction.Kind.UNBAN, player=obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        # Other people's games need the row. A ban, on the staff's pages, shuts an account.
        return False


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin[Report]):
    list_display = ["at", "reported", "reason", "game_id", "reporter", "status"]
    list_filter = ["status", "reason"]
    list_select_related = ["reported", "reporter"]
    search_fields = ["reported__username", "game_id"]
    readonly_fields = ["reporter", "reported", "reason", "text", "game_id", "message_id", "status", "at"]
    ordering = ["at"]
    actions = ["uphold", "dismiss"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description="Uphold", permissions=["change"])
    def uphold(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._close(request, reports, Report.Status.UPHELD, StaffAction.Kind.UPHOLD)

    @admin.action(description="Dismiss", permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._close(request, reports, Report.Status.DISMISSED, StaffAction.Kind.DISMISS)

    def _close(self, request: HttpRequest, reports: QuerySet[Report], status: str, kind: str) -> None:
        staff = signed_in(request)
        changed = reports.exclude(status=status)
        if not staff.is_superuser:
            changed = changed.exclude(reported=staff)
        StaffAction.objects.bulk_create(
            StaffAction(staff=staff, kind=kind, player_id=each.reported_id, game_id=each.game_id, report=each)
            for each in changed
        )
        changed.update(status=status)

    def view_on_site(self, report: Report) -> str:
        return f"/staff/reports/{report.pk}"
