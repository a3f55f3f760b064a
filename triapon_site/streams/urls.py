from django.urls import path

from triapon_site.streams import views

urlpatterns = [
    path("events", views.OwnEventsView.as_view(), name="api-events"),
    path("games/<str:id>/events", views.GameEventsView.as_view(), name="api-game-events"),
    path("lobby/events", views.LobbyEventsView.as_view(), name="api-lobby-events"),
    path("events/badges", views.BadgesView.as_view(), name="api-badges"),
]
