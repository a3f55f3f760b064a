from django.urls import path

from triapon_site.web.views import directing, tournaments

urlpatterns = [
    path("tournaments", tournaments.tournaments, name="tournaments"),
    path("tournaments/new", directing.new_tournament, name="new-tournament"),
    path("tournaments/new/longest", directing.longest, name="tournament-length"),
    path("tournaments/<tournament_id>", tournaments.tournament, name="tournament"),
    path("tournaments/<tournament_id>/crosstable", tournaments.cross_table, name="tournament-cross-table"),
    path("tournaments/<tournament_id>/boards", tournaments.boards, name="tournament-boards"),
    path("tournaments/<tournament_id>/log", tournaments.log, name="tournament-log"),
    path("tournaments/<tournament_id>/direct", directing.direct, name="tournament-direct"),
]
