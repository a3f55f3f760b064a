"""The site as `triapon web` serves it."""

import os
from functools import partial

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "triapon_site.settings")
django.setup(set_prefix=False)

from games.service import heartbeat  # noqa: E402  (these need the apps loaded)
from triapon_site.front.pool import Pool  # noqa: E402
from triapon_site.front.router import Router  # noqa: E402
from triapon_site.front.screening import django_application  # noqa: E402
from triapon_site.operations.monitoring import health, watcher  # noqa: E402

_django = django_application()
_pool = Pool(_django)
application = Router(_pool)

# Asked through the pool, so that nobody times out while all its threads are stuck.
heartbeat.keep_beating(partial(_pool.run, partial(health.can_serve, _django)))
watcher.start()
