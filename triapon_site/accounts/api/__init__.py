from triapon_site.accounts.api.views import urlpatterns as urlpatterns
