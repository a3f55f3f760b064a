"""The site for any WSGI server, which needs a buffering proxy in front of it against slow clients."""

import os
from functools import partial

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "triapon_site.settings")
django.setup(set_prefix=False)

from games.service import heartbeat  # noqa: E402  (these need the apps loaded)
from triapon_site.front.bodies import with_whole_bodies  # noqa: E402
from triapon_site.front.screening import django_application  # noqa: E402
from triapon_site.operations.monitoring import health, watcher  # noqa: E402

_django = django_application()
application = with_whole_bodies(_django)

heartbeat.keep_beating(partial(health.can_serve, _django))
watcher.start()
