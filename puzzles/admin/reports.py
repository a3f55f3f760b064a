"""The queue of solvers' reports. Whoever may curate puzzles may work through it."""

from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from puzzles.admin.pictures import picture
from puzzles.catalog import curation
from puzzles.models import Puzzle, PuzzleReport


class StatusFilter(admin.SimpleListFilter):
    """The open ones, unless others are asked for."""

    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return list(PuzzleReport.Status.choices)

    def value(self) -> str:
        return super().value() or PuzzleReport.Status.OPEN.value

    def choices(self, changelist: Any) -> Any:
        return list(super().choices(changelist))[1:]

    def queryset(self, request: HttpRequest, queryset: QuerySet[PuzzleReport]) -> QuerySet[PuzzleReport]:
        return queryset.filter(status=self.value())


def _may(request: HttpRequest, action: str) -> bool:
    user: Any = request.user
    return bool(user.has_perm(f"puzzles.{action}_puzzle"))


@admin.register(PuzzleReport)
class PuzzleReportAdmin(admin.ModelAdmin[PuzzleReport]):
    list_display = ["board", "about", "complaint"]
    list_display_links = None
    list_filter = [StatusFilter, "reason"]
    list_select_related = ["puzzle", "reporter"]
    list_per_page = 25
    search_fields = ["puzzle__id", "text"]
    ordering = ["at"]
    fields = ["puzzle", "reporter", "reason", "text", "at", "status"]
    readonly_fields = ["puzzle", "reporter", "reason", "text", "at"]
    actions = ["retire", "uphold", "dismiss"]

    class Media:
        css = {"all": ["puzzles/admin.css"]}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_view_permission(self, request: HttpRequest, obj: PuzzleReport | None = None) -> bool:
        return _may(request, "view") or _may(request, "change")

    def has_change_permission(self, request: HttpRequest, obj: PuzzleReport | None = None) -> bool:
        return _may(request, "change")

    def board(self, report: PuzzleReport) -> SafeString:
        return picture(report.puzzle.start().position)

    @admin.display(description="Puzzle", ordering="puzzle")
    def about(self, report: PuzzleReport) -> SafeString:
        puzzle = report.puzzle
        url = reverse("admin:puzzles_puzzle_change", args=[puzzle.pk])
        html = '<a href="{}">{}</a> ({})<p>{}</p><p>{}</p>'
        return format_html(html, url, puzzle.pk, puzzle.status, puzzle.title, puzzle.task)

    @admin.display(description="Report", ordering="at")
    def complaint(self, report: PuzzleReport) -> SafeString:
        html = '<strong>{}</strong><p class="puzzle-said">{}</p><p>From {}, on {}</p>'
        who = report.reporter or "a visitor"
        return format_html(html, report.get_reason_display(), report.text, who, report.at.date())

    @admin.action(description="Retire the puzzle, and uphold all its reports", permissions=["change"])
    @transaction.atomic
    def retire(self, request: HttpRequest, reports: QuerySet[PuzzleReport]) -> None:
        ids = list(reports.values_list("puzzle", flat=True))
        retired = curation.set_status(Puzzle.objects.filter(pk__in=ids), Puzzle.Status.RETIRED)
        waiting = PuzzleReport.objects.filter(puzzle__in=ids, status=PuzzleReport.Status.OPEN)
        closed = waiting.update(status=PuzzleReport.Status.UPHELD)
        self.message_user(request, f"Puzzles retired: {retired}. Reports upheld: {closed}.")

    @admin.action(description="Uphold, and keep the puzzle", permissions=["change"])
    def uphold(self, request: HttpRequest, reports: QuerySet[PuzzleReport]) -> None:
        self.message_user(request, f"Reports upheld: {reports.update(status=PuzzleReport.Status.UPHELD)}.")

    @admin.action(description="Dismiss", permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[PuzzleReport]) -> None:
        count = reports.update(status=PuzzleReport.Status.DISMISSED)
        self.message_user(request, f"Reports dismissed: {count}.")
