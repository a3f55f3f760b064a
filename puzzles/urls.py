from django.urls import path

from puzzles.catalog import feed

urlpatterns = [path("puzzles/feed.atom", feed.atom, name="puzzle-feed")]
