from django.urls import path

from games.notifications.api import views

urlpatterns = [
    path("me/notifications", views.PreferencesView.as_view(), name="api-notifications"),
    path("me/notifications/resume", views.ResumeView.as_view(), name="api-notifications-resume"),
    path("me/notifications/test", views.TrialView.as_view(), name="api-notifications-test"),
    path("me/inbox", views.InboxView.as_view(), name="api-inbox"),
    path("me/inbox/read", views.ReadView.as_view(), name="api-inbox-read"),
    path("me/webhooks", views.WebhooksView.as_view(), name="api-webhooks"),
    path("me/webhooks/<int:endpoint_id>", views.WebhookView.as_view(), name="api-webhook"),
    path("me/push", views.SubscriptionsView.as_view(), name="api-push-subscriptions"),
    path("me/push/<int:endpoint_id>", views.SubscriptionView.as_view(), name="api-push-subscription"),
    path("push/key", views.PushKeyView.as_view(), name="api-push-key"),
]
