from puzzles.api import catalog, progress, solving

# The routes with a fixed word go before those with an id.
urlpatterns = [*progress.urlpatterns, *catalog.urlpatterns, *solving.urlpatterns]
