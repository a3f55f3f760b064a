from django.urls import path

from games.play.api.views import analysis, chat, exports, lobby, moves, notifications, plans, vacations

urlpatterns = [
    path("games/<str:id>/moves", moves.MovesView.as_view(), name="api-game-moves"),
    path("games/<str:id>", moves.GameView.as_view(), name="api-game"),
    path("games/<str:id>/resign", moves.ResignView.as_view(), name="api-game-resign"),
    path("games/<str:id>/abort", moves.AbortView.as_view(), name="api-game-abort"),
    path("games/<str:id>/draw", moves.DrawView.as_view(), name="api-game-draw"),
    path("games/<str:id>/takeback", moves.TakebackView.as_view(), name="api-game-takeback"),
    path("games/<str:id>/time", moves.TimeView.as_view(), name="api-game-time"),
    path("games", lobby.GamesView.as_view(), name="api-games"),
    path("lobby", lobby.LobbyView.as_view(), name="api-lobby"),
    path("lobby/find", lobby.FindView.as_view(), name="api-lobby-find"),
    path("games/<str:id>/join", lobby.JoinView.as_view(), name="api-game-join"),
    path("games/<str:id>/decline", lobby.DeclineView.as_view(), name="api-game-decline"),
    path("games/<str:id>/rematch", lobby.RematchView.as_view(), name="api-game-rematch"),
    path("invitations/<str:secret>", lobby.InvitationView.as_view(), name="api-invitation"),
    path("games/<str:id>/chat", chat.ChatView.as_view(), name="api-game-chat"),
    path("games/<str:id>/note", chat.NoteView.as_view(), name="api-game-note"),
    path("games/<str:id>/plan", plans.PlanView.as_view(), name="api-game-plan"),
    path("me/vacation", vacations.VacationView.as_view(), name="api-vacation"),
    path("games/<str:id>/record", exports.RecordView.as_view(), name="api-game-record"),
    path("games/<str:id>/board.svg", exports.SvgView.as_view(), name="api-game-svg"),
    path("games/<str:id>/board.png", exports.PngView.as_view(), name="api-game-png"),
    path("positions", analysis.PositionsView.as_view(), name="api-positions"),
    path("records", analysis.RecordsView.as_view(), name="api-records"),
    path("hints", analysis.HintsView.as_view(), name="api-hints"),
    path("games/<str:id>/review", analysis.ReviewView.as_view(), name="api-game-review"),
    path("games/<str:id>/mute", notifications.MuteView.as_view(), name="api-game-mute"),
    path("me/calendar", notifications.FeedView.as_view(), name="api-calendar"),
]
