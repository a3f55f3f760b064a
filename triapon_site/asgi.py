"""The site as `triapon web` serves it."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "triapon_site.settings")
django.setup(set_prefix=False)

from games.service import heartbeat  # noqa: E402  (these need the apps loaded)
from triapon_site.front.pool import Pool  # noqa: E402
from triapon_site.front.router import Router  # noqa: E402
from triapon_site.front.screening import django_application  # noqa: E402

_pool = Pool(django_application())
application = Router(_pool, streams={})

heartbeat.keep_beating()
