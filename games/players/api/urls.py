from django.urls import path

from games.players.api import views

urlpatterns = [
    path("players/<str:name>", views.ProfileView.as_view(), name="api-player"),
    path("players/<str:name>/block", views.BlockView.as_view(), name="api-player-block"),
    path("players/<str:name>/follow", views.FollowView.as_view(), name="api-player-follow"),
    path("me/following", views.FollowingView.as_view(), name="api-following"),
    path("leaderboard", views.LeaderboardView.as_view(), name="api-leaderboard"),
    path("leaderboard/levels", views.LevelRatingsView.as_view(), name="api-leaderboard-levels"),
    path("tokens", views.TokensView.as_view(), name="api-tokens"),
    path("tokens/<str:token_id>", views.TokenView.as_view(), name="api-token"),
    path("me/blocks", views.BlocksView.as_view(), name="api-blocks"),
    path("reports", views.ReportsView.as_view(), name="api-reports"),
]
