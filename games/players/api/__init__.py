from games.players.api.views import urlpatterns as urlpatterns
