from triapon_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.service.urls"
