from django.urls import path

from games.clubs.api import views

_PARTS = {
    "join": views.JoinView,
    "leave": views.LeaveView,
    "members": views.MembersView,
    "members/<str:name>": views.MemberView,
    "announcements": views.AnnouncementsView,
    "announcements/<int:id>": views.AnnouncementView,
    "games": views.GamesView,
    "ranking": views.RankingView,
    "link": views.LinkView,
    "invitations": views.InvitationsView,
    "invitations/preview": views.PreviewView,
    "invitations/<int:id>": views.InvitationView,
    "board-games": views.BoardGamesView,
    "board-games/<int:id>": views.BoardGameView,
    "board-games/<int:id>/confirm": views.ConfirmView,
}

urlpatterns = [
    path("clubs", views.ClubsView.as_view()),
    path("clubs/<str:slug>", views.ClubView.as_view()),
    *(path(f"clubs/<str:slug>/{part}", view.as_view()) for part, view in _PARTS.items()),
]
