"""The curators' list of puzzles, and the page of one."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.engine import Move, Position
from puzzles.admin import views
from puzzles.admin.pictures import picture
from puzzles.catalog import csv_io, curation
from puzzles.catalog import days as calendar_days
from puzzles.explanations import reasons
from puzzles.explanations.themes import Theme
from puzzles.models import Daily, Puzzle, PuzzleReport, clean_title


class ThemeFilter(admin.SimpleListFilter):
    title = parameter_name = "theme"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(theme.value, theme.label) for theme in Theme]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> QuerySet[Puzzle]:
        return queryset.filter(themes__contains=self.value() or "")


@admin.register(Puzzle)
class PuzzleAdmin(admin.ModelAdmin[Puzzle]):
    list_display = ["id", "board", "summary", "rated", "votes", "status"]
    list_filter = ["status", "kind", "within", ThemeFilter, "source"]
    list_per_page = 25
    view_on_site = False
    search_fields = ["id", "title", "game_id"]
    ordering = ["-created_at", "id"]
    readonly_fields = [
        "task",
        "line",
        "why",
        "position",
        "themes",
        "rated",
        "votes",
        "days",
        "source",
        "game_id",
    ]
    fields = ["title", "status", *readonly_fields]
    actions = ["approve", "reject", "retire", "export"]

    class Media:
        css = {"all": ["puzzles/admin.css"]}

    def get_urls(self) -> list[URLPattern]:
        own = {"calendar": views.calendar, "import": views.upload}
        guard = self.admin_site.admin_view
        routes = [path(f"{name}/", guard(view), name=f"puzzles_{name}") for name, view in own.items()]
        return [*routes, *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        waiting = PuzzleReport.objects.filter(status=PuzzleReport.Status.OPEN).count()
        # Beside the sidebar and the filters, a laptop has no room for the last columns.
        own = {"open_reports": waiting, "is_nav_sidebar_enabled": False}
        return super().changelist_view(request, own | (extra_context or {}))

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        # Django's own holds a transaction, which on SQLite would stop every game during the proof.
        return views.add_puzzle(request)

    def has_delete_permission(self, request: HttpRequest, obj: Puzzle | None = None) -> bool:
        # Players' histories need it, and a deleted one would be mined or shipped again.
        return False

    def save_model(self, request: HttpRequest, obj: Puzzle, form: ModelForm[Puzzle], change: bool) -> None:
        obj.title = clean_title(obj.title)
        obj.save(update_fields=["title"])
        if "status" in form.changed_data:
            self._set_status(request, Puzzle.objects.filter(pk=obj.pk), obj.status)

    @admin.display(description="Rating", ordering="rating")
    def rated(self, puzzle: Puzzle) -> str:
        return f"{puzzle.rating:.0f}" + (
            f" ({puzzle.solves} of {puzzle.plays} solved)" if puzzle.plays else ""
        )

    def board(self, puzzle: Puzzle) -> SafeString:
        return picture(puzzle.start().position)

    @admin.display(description="Puzzle")
    def summary(self, puzzle: Puzzle) -> SafeString:
        themes = ", ".join(theme.label for theme in puzzle.theme_list)
        html = "<strong>{}</strong><p>{}</p><p class='puzzle-moves'>{}</p><p>{}</p>"
        moves = format_html_join(" ", "<code>{}</code>", ((move,) for move in puzzle.solution.split()))
        return format_html(html, puzzle.title, puzzle.task, moves, themes)

    @admin.display(description="Solution")
    def line(self, puzzle: Puzzle) -> SafeString:
        situation = puzzle.start()
        shown: list[tuple[Position, list[Move], str]] = [(situation.position, [], "The puzzle")]
        for move in puzzle.line():
            mover, situation = situation.position.turn, situation.after(move)
            shown.append((situation.position, [move], f"{mover.label}: {move}"))
        figures = ((picture(position, marks), caption) for position, marks, caption in shown)
        html = format_html_join("", "<figure>{}<figcaption>{}</figcaption></figure>", figures)
        return format_html('<div class="puzzle-line">{}</div>', html)

    @admin.display(description="Why it works")
    def why(self, puzzle: Puzzle) -> str:
        return str(reasons.why_it_works(puzzle.start(), puzzle.line(), puzzle.other_lines()))

    @admin.display(description="Daily puzzle of")
    def days(self, puzzle: Puzzle) -> str:
        return ", ".join(str(day.date) for day in puzzle.days.order_by("date")) or "-"

    def _set_status(self, request: HttpRequest, puzzles: QuerySet[Puzzle], status: str) -> None:
        running = Daily.objects.filter(
            date__range=(calendar_days.earliest_today(), calendar_days.latest_today())
        )
        before = dict(running.values_list("date", "puzzle"))
        self.message_user(request, f"Changed the status of {curation.set_status(puzzles, status)}.")
        after = dict(running.values_list("date", "puzzle"))
        for day in sorted(before):
            if after.get(day) != before[day]:
                self.message_user(request, f"The puzzle of {day} is now {after.get(day, 'missing')}.")

    @admin.action(description="Approve", permissions=["change"])
    def approve(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> None:
        self._set_status(request, puzzles, Puzzle.Status.APPROVED)

    @admin.action(description="Reject (or retire, if it has been public)", permissions=["change"])
    def reject(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> None:
        self._set_status(request, puzzles, Puzzle.Status.REJECTED)

    @admin.action(description="Retire: offer it no more, but keep its links", permissions=["change"])
    def retire(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> None:
        self._set_status(request, puzzles, Puzzle.Status.RETIRED)

    @admin.action(description="Export as CSV", permissions=["view"])
    def export(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> HttpResponse:
        headers = {"Content-Disposition": 'attachment; filename="puzzles.csv"'}
        # Without the byte order mark, Excel garbles titles that are not ASCII.
        response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8", headers=headers)
        csv_io.write(puzzles, response, with_titles=True)
        return response
