from django.urls import path

from puzzles.api import duels, views

# The routes with a fixed word go before those with an id.
urlpatterns = [
    path("puzzles/dashboard", views.DashboardView.as_view(), name="api-puzzle-dashboard"),
    path("puzzles/history", views.HistoryView.as_view(), name="api-puzzle-history"),
    path("puzzles/daily", views.DailyView.as_view(), name="api-puzzle-daily"),
    path("puzzles/archive", views.ArchiveView.as_view(), name="api-puzzle-archive"),
    path("puzzles/next", views.NextView.as_view(), name="api-puzzle-next"),
    path("puzzles/retry", views.RetryView.as_view(), name="api-puzzle-retry"),
    path("puzzles/themes", views.ThemesView.as_view(), name="api-puzzle-themes"),
    path("puzzles/streaks", views.StreaksView.as_view(), name="api-puzzle-streaks"),
    path("puzzles/course", views.CourseView.as_view(), name="api-puzzle-course"),
    path("puzzles/streaks/current", views.CurrentStreakView.as_view(), name="api-puzzle-current-streak"),
    path("puzzles/streaks/<str:id>", views.StreakView.as_view(), name="api-puzzle-streak"),
    path("puzzles/duels/next", duels.NextDuelView.as_view(), name="api-duel-next"),
    path("puzzles/duels/moves", duels.DuelMovesView.as_view(), name="api-duel-moves"),
    path("puzzles/duels/hints", duels.DuelHintsView.as_view(), name="api-duel-hints"),
    path("puzzles/<str:id>", views.PuzzleView.as_view(), name="api-puzzle"),
    path("puzzles/<str:id>/board.svg", views.SvgView.as_view(), name="api-puzzle-svg"),
    path("puzzles/<str:id>/board.png", views.PngView.as_view(), name="api-puzzle-png"),
    path("puzzles/<str:id>/attempts", views.AttemptsView.as_view(), name="api-puzzle-attempts"),
    path("puzzles/<str:id>/hints", views.HintsView.as_view(), name="api-puzzle-hints"),
    path("puzzles/<str:id>/solution", views.SolutionView.as_view(), name="api-puzzle-solution"),
    path("puzzles/<str:id>/vote", views.VoteView.as_view(), name="api-puzzle-vote"),
    path("puzzles/<str:id>/reports", views.ReportsView.as_view(), name="api-puzzle-reports"),
    path("puzzles/<str:id>/share", views.ShareView.as_view(), name="api-puzzle-share"),
]
