from django.urls import path

from triapon_site.web.views import one_device
from triapon_site.web.views.clubs import board_games, invitations, organising, tabs

urlpatterns = [
    path("clubs", tabs.clubs, name="clubs"),
    path("clubs/new", organising.new_club, name="new-club"),
    path("clubs/<slug>", tabs.home, name="club"),
    path("clubs/<slug>/tournaments", tabs.tournaments, name="club-tournaments"),
    path("clubs/<slug>/games", tabs.games, name="club-games"),
    path("clubs/<slug>/ranking", tabs.ranking, name="club-ranking"),
    path("clubs/<slug>/puzzles", tabs.puzzles, name="club-weekly"),
    path("clubs/<slug>/members", organising.members, name="club-members"),
    path("clubs/<slug>/settings", organising.settings, name="club-settings"),
    path("clubs/<slug>/invite", invitations.invite, name="club-invite"),
    path("clubs/<slug>/board-games", board_games.board_games, name="club-board-games"),
    path("clubs/<slug>/board-games/new", board_games.new_board_game, name="new-board-game"),
    path("clubs/<slug>/board-games/<int:number>", board_games.board_game, name="board-game"),
    path("join/<secret>", invitations.invitation, name="club-invitation"),
    path("one-device", one_device.set_up, name="one-device"),
    path("one-device/game", one_device.game, name="one-device-game"),
]
