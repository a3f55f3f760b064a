from django.urls import path

from triapon_site.staff.api import views

urlpatterns = [
    path("staff/reports", views.ReportsView.as_view(), name="api-staff-reports"),
    path("staff/reports/<int:id>", views.ReportView.as_view(), name="api-staff-report"),
    path("staff/reports/<int:id>/uphold", views.UpholdView.as_view(), name="api-staff-uphold"),
    path("staff/reports/<int:id>/dismiss", views.DismissView.as_view(), name="api-staff-dismiss"),
    path("staff/messages/<int:id>/hide", views.HideView.as_view(), name="api-staff-hide"),
    path("staff/players/<str:name>", views.PlayerView.as_view(), name="api-staff-player"),
    path("staff/players/<str:name>/mute", views.MuteView.as_view(), name="api-staff-mute"),
    path("staff/players/<str:name>/ban", views.BanView.as_view(), name="api-staff-ban"),
    path("staff/players/<str:name>/pause", views.PauseView.as_view(), name="api-staff-pause"),
    path("staff/games/<str:id>/time", views.TimeView.as_view(), name="api-staff-time"),
    path("staff/games/<str:id>/abort", views.AbortView.as_view(), name="api-staff-abort"),
    path("staff/invitations", views.InvitationsView.as_view(), name="api-staff-invitations"),
    path("staff/log", views.LogView.as_view(), name="api-staff-log"),
]
