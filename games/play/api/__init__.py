from games.play.api.views import analysis, chat, exports, lobby, moves

urlpatterns = [
    *moves.urlpatterns,
    *lobby.urlpatterns,
    *chat.urlpatterns,
    *exports.urlpatterns,
    *analysis.urlpatterns,
]
