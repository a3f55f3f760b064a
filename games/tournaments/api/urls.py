from django.urls import path

from games.tournaments.api import views

_PARTS = {
    "entrants": views.EntrantsView,
    "games": views.GamesView,
    "standings": views.StandingsView,
    "standings.csv": views.StandingsCsvView,
    "crosstable": views.CrossTableView,
    "log": views.LogView,
    "join": views.JoinView,
    "withdraw": views.WithdrawView,
    "start": views.StartView,
    "time": views.TimeView,
    "extend": views.ExtendView,
    "replace": views.ReplaceView,
    "correct": views.CorrectView,
    "cancel": views.CancelView,
}

urlpatterns = [
    path("tournaments", views.TournamentsView.as_view(), name="api-tournaments"),
    path("tournaments/<str:id>", views.TournamentView.as_view(), name="api-tournament"),
    *(
        path(f"tournaments/<str:id>/{part}", view.as_view(), name=f"api-tournament-{part}")
        for part, view in _PARTS.items()
    ),
]
