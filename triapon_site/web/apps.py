from django.apps import AppConfig


class WebConfig(AppConfig):
    name = "triapon_site.web"
