"""The curators' own pages: a new puzzle, a file of them, and the calendar."""

from calendar import Calendar
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.engine import RulesError
from games.search.prover.goal import MAX_WITHIN, Kind
from games.service.problems import Invalid, Problem
from puzzles.catalog import csv_io, daily, days, importing
from puzzles.models import MAX_TITLE_LENGTH, Daily, Puzzle, clean_title
from puzzles.proofs import subprocess

_MOST_FAULTS_SHOWN = 100
_YEARS = range(2000, 3000)


class PuzzleForm(forms.Form):
    position = forms.CharField(
        widget=forms.TextInput({"size": 90}),
        help_text="BOARD TURN HANDS QUIET VARIANT. The colour to move is the solver.",
    )
    kind = forms.ChoiceField(choices=[(kind.value, kind.value) for kind in Kind])
    count = forms.CharField(required=False, help_text="The captures to make. Leave it empty for other goals.")
    within = forms.CharField(help_text=f"The solver's own moves, 1 to {MAX_WITHIN}.")
    title = forms.CharField(
        required=False, max_length=MAX_TITLE_LENGTH, help_text="Solvers see it beforehand."
    )


class ImportForm(forms.Form):
    file = forms.FileField(
        help_text="CSV with the columns position, kind, count and within, and perhaps title. "
        "If any row is bad, nothing is added."
    )


class DayForm(forms.Form):
    date = forms.DateField(widget=forms.DateInput({"type": "date"}))
    puzzle = forms.CharField(max_length=20, help_text="Its id.")


def _require(request: HttpRequest, action: str) -> None:
    user: Any = request.user
    if not user.has_perm(f"puzzles.{action}_puzzle"):
        raise PermissionDenied


def _page(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    shared = admin.site.each_context(request) | {"opts": Puzzle._meta}
    return render(request, f"admin/puzzles/{template}.html", shared | context)


def add_puzzle(request: HttpRequest) -> HttpResponse:
    _require(request, "add")
    form = PuzzleForm(request.POST or None)
    if form.is_valid():
        try:
            start = csv_io.read_puzzle(*(form.cleaned_data[name] for name in csv_io.NEEDED))
            row = csv_io.Row(0, start.position, start.goal, clean_title(form.cleaned_data["title"]))
            puzzle = importing.add_puzzle(row, subprocess.prove_puzzles)
        except (RulesError, Problem) as error:
            form.add_error(None, f"Not saved: {error}.")
        else:
            messages.success(request, f"Proved and approved: {puzzle.solution}")
            return redirect("admin:puzzles_puzzle_change", puzzle.pk)
    return _page(request, "form", title="Add puzzle", form=form, button="Prove and save")


def upload(request: HttpRequest) -> HttpResponse:
    _require(request, "add")
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            done = importing.import_csv(
                form.cleaned_data["file"].read(csv_io.MAX_BYTES + 1), subprocess.prove_puzzles
            )
        except importing.BadRows as bad:
            for fault in [bad.detail.capitalize(), *bad.lines[:_MOST_FAULTS_SHOWN]]:
                form.add_error(None, fault)
        except Invalid as problem:
            form.add_error(None, f"Nothing was imported: {problem.detail}")
        else:
            messages.success(request, str(done))
            for note in done.notes[:_MOST_FAULTS_SHOWN]:
                messages.warning(request, note)
            return redirect("admin:puzzles_puzzle_changelist")
    return _page(request, "form", title="Import puzzles", form=form, button="Prove and import")


def _month(request: HttpRequest) -> date:
    with suppress(ValueError):
        if (month := date.fromisoformat(request.GET.get("month", "") + "-01")).year in _YEARS:
            return month
    return days.today_for(None).replace(day=1)


def _schedule(form: DayForm) -> None:
    """Raises Invalid."""
    day, name = form.cleaned_data["date"], form.cleaned_data["puzzle"]
    if (puzzle := Puzzle.objects.filter(pk=name.lower()).first()) is None:
        raise Invalid(f"there is no puzzle {name}")
    daily.schedule(day=day, puzzle=puzzle)


def calendar(request: HttpRequest) -> HttpResponse:
    _require(request, "change")
    form = DayForm(request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        try:
            _schedule(form)
        except Invalid as problem:
            form.add_error(None, f"Not scheduled: {problem.detail}.")
        else:
            messages.success(request, "Scheduled {puzzle} for {date}.".format(**form.cleaned_data))
            return redirect(f"{reverse('admin:puzzles_calendar')}?month={form.cleaned_data['date']:%Y-%m}")
    daily.plan()
    month = _month(request)
    weeks = Calendar().monthdatescalendar(month.year, month.month)
    planned = (
        Daily.objects.filter(date__range=(weeks[0][0], weeks[-1][-1])).select_related("puzzle").in_bulk()
    )
    return _page(
        request,
        "calendar",
        title=f"Daily puzzles: {month:%B %Y}",
        form=form,
        button="Schedule",
        month=month,
        before=month - timedelta(days=1),
        after=month + timedelta(days=31),
        begun=days.latest_today(),
        weeks=[[(day, planned.get(day)) for day in week] for week in weeks],
    )
