from django.apps import AppConfig


class ServiceConfig(AppConfig):
    name = "games.service"
