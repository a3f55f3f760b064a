"""Mail through a provider, by django-anymail: its settings, and its webhooks."""
