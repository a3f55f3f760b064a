import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "triapon_site.settings")
application = get_wsgi_application()

from games.service import heartbeat  # noqa: E402  (it needs the apps loaded)

heartbeat.keep_beating()
