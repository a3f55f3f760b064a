from games.play.api import analysis, chat, exports, lobby, moves

urlpatterns = [
    *moves.urlpatterns,
    *lobby.urlpatterns,
    *chat.urlpatterns,
    *exports.urlpatterns,
    *analysis.urlpatterns,
]
