from puzzles.api.urls import urlpatterns

__all__ = ["urlpatterns"]
