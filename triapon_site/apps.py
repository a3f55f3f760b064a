from importlib import import_module

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.utils.module_loading import autodiscover_modules

from triapon_site import database


class SiteConfig(AppConfig):
    name = "triapon_site"

    def ready(self) -> None:
        connection_created.connect(database.limit_session)
        import_module("triapon_site.celery")
        # These modules register the tasks and the kinds of notice, and every process needs them.
        autodiscover_modules("tasks")
