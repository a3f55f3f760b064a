from puzzles.api import finding, progress, solving

# The routes with a fixed word go before those with an id.
urlpatterns = [*progress.urlpatterns, *finding.urlpatterns, *solving.urlpatterns]
