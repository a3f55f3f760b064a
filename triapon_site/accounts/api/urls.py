from django.urls import path

from triapon_site.accounts.api import views

urlpatterns = [
    path("players", views.PlayersView.as_view(), name="api-players"),
    path("me", views.MeView.as_view(), name="api-me"),
    path("me/export", views.ExportView.as_view(), name="api-export"),
    path("me/verification", views.VerificationView.as_view(), name="api-verification"),
    path("me/password", views.PasswordView.as_view(), name="api-password"),
    path("password-resets", views.ResetView.as_view(), name="api-password-resets"),
    path("banned/export", views.BannedExportView.as_view(), name="api-banned-export"),
    path("banned/delete", views.BannedDeleteView.as_view(), name="api-banned-delete"),
]
