from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class SiteConfig(AppConfig):
    name = "triapon_site"

    def ready(self) -> None:
        import_module("triapon_site.celery")
        # Tasks, sweep steps and kinds of notice register on import, and every process needs them.
        autodiscover_modules("tasks")
        import_module("triapon_site.accounts.letters")
