"""One settings file, driven by the environment. docs/settings.md lists the variables."""

import os
from email.utils import formataddr
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext

from triapon_site import datadir
from triapon_site import environment as env
from triapon_site.provider import config as provider

# Lets classes such as ModelAdmin[Player] be written with their type parameters.
django_stubs_ext.monkeypatch()

DATA_DIR = datadir.data_dir()
datadir.keep_compiled_code()
SECRET_KEY = env.text("SECRET_KEY") or datadir.kept_secret_key(DATA_DIR)
DEBUG = False

BASE_URL = (env.url("TRIAPON_BASE_URL", "http", "https") or "http://127.0.0.1:8000").rstrip("/")
MIN_CLOCK_SECONDS = int(env.number("TRIAPON_MIN_CLOCK_SECONDS", 3600, least=1))
SWEEP_SECONDS = env.number("TRIAPON_SWEEP_SECONDS", 30, least=0.1)
RATE_LIMITS = env.switch("TRIAPON_RATE_LIMITS", True)
PROXY_COUNT = int(env.number("TRIAPON_PROXY_COUNT", 0))
METRICS_TOKEN = env.text("TRIAPON_METRICS_TOKEN")
KEPT_BACKUPS = int(env.number("TRIAPON_DAILY_BACKUPS", 0))
MONTHLY_CUP = env.switch("TRIAPON_MONTHLY_CUP", False)
SITE_NAME = " ".join(env.text("TRIAPON_SITE_NAME", "Triapon").split())
SIGN_UP_IS_OPEN = env.choice("TRIAPON_SIGN_UP", "open", "open", "invitation") == "open"
PAGES_DIR = Path(env.text("TRIAPON_PAGES_DIR") or DATA_DIR / "pages").expanduser()
MAX_BODY_BYTES = DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024

_base = urlsplit(BASE_URL)
_host = _base.hostname or "localhost"
ALLOWED_HOSTS = [f"[{_host}]" if ":" in _host else _host, "localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += env.text("TRIAPON_OTHER_HOSTS").replace(",", " ").split()
CSRF_TRUSTED_ORIGINS = [f"{_base.scheme}://{_base.netloc}"]
CSRF_FAILURE_VIEW = "triapon_site.web.errors.csrf_failure"
if _base.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 86400
    # Whether sub-domains are https too is for the domain's owner to say, at the proxy.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "triapon_site",
    "triapon_site.web",
    "games.service",
    "games.players",
    "games.notifications",
    "games.play",
    "games.clubs",
    "games.tournaments",
    "puzzles",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "triapon_site.operations.monitoring.health.answer_probes",
    "triapon_site.operations.monitoring.metrics.time_requests",
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "games.service.api.routes.tidy_address",
    "triapon_site.web.middleware.page_middleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.service.api.unknown_fields.UnknownFields",
]
# Any origin may call the API, but never with cookies: credentials stay off, and X-CSRFToken is not allowed.
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_HEADERS = [
    *("accept", "accept-language", "authorization", "cache-control", "content-type", "idempotency-key"),
    *("if-none-match", "last-event-id", "prefer", "user-agent", "x-requested-with"),
]
CORS_EXPOSE_HEADERS = [
    *("Content-Disposition", "ETag", "Idempotent-Replayed", "Location", "Preference-Applied"),
    *("Retry-After", "Triapon-Ignored", "Triapon-Until", "WWW-Authenticate"),
]
ROOT_URLCONF = "triapon_site.urls"
WSGI_APPLICATION = "triapon_site.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "triapon_site.web.context.site",
            ]
        },
    }
]
STATIC_URL = "/static/"
# Static files are served from where they are installed, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
# Each under the name that it gives itself.
LANGUAGES = [("en", "English"), ("de", "Deutsch"), ("fr", "Français"), ("it", "Italiano")]
LOCALE_PATHS = [Path(__file__).parent / "locale"]
TIME_ZONE = "UTC"

DATABASES = {"default": env.database(str(DATA_DIR / "triapon.sqlite3"))}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["games.players.backend.LimitedBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "/sign-in"
# A game lasts weeks, and a guest has nothing but the session.
SESSION_COOKIE_AGE = 180 * 86400
PASSWORD_RESET_TIMEOUT = 86400

REDIS_URL = env.redis()
REDIS_TIMEOUTS = {"socket_connect_timeout": 0.5, "socket_timeout": 0.5}
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": REDIS_TIMEOUTS,
    }
    if REDIS_URL
    else {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 50_000}}
}

MAIL_DIR = DATA_DIR / "mail"
EMAIL_BACKEND = "games.notifications.mail.eml.EmlBackend"
EMAIL_TIMEOUT = 20
MAIL_PROVIDER = ""
ANYMAIL: dict[str, Any] = {}
globals().update(env.mail_server() | provider.from_environment())
REPLY_ADDRESS = env.address("TRIAPON_REPLY_ADDRESS")
IMAP_URL = env.url("TRIAPON_IMAP_URL", "imap", "imap+tls", "imaps")
TRUSTED_MAIL_SERVER = env.text("TRIAPON_TRUSTED_MAIL_SERVER")
_mail_domain = REPLY_ADDRESS.partition("@")[2] or (_host if _host.strip("0123456789.:") else "localhost")
# The name alone is encoded here, since `formataddr` refuses an international domain.
_sender = formataddr((SITE_NAME, "")).removesuffix(" <>")
DEFAULT_FROM_EMAIL = SERVER_EMAIL = env.text("TRIAPON_FROM_ADDRESS", f"{_sender} <triapon@{_mail_domain}>")
TURN_MAIL_DELAY_SECONDS = env.number("TRIAPON_TURN_MAIL_DELAY_SECONDS", 60)
ALLOW_PRIVATE_WEBHOOKS = env.switch("TRIAPON_ALLOW_PRIVATE_WEBHOOKS", False)

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "games.players.authentication.BearerAuthentication",
        "games.players.authentication.PageAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["games.service.limits.RequestThrottle"],
    "DEFAULT_PARSER_CLASSES": ["games.service.api.parsing.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.service.api.parsing.FirstChoice",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "games.service.api.schema.Schema",
    "EXCEPTION_HANDLER": "games.service.api.handler.handle_exception",
    "DATETIME_FORMAT": "%Y-%m-%dT%H:%M:%SZ",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Triapon",
    "DESCRIPTION": "Correspondence games for three, daily puzzles and move reminders.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    "POSTPROCESSING_HOOKS": ["games.service.api.schema.add_problems"],
}

_log_format = env.choice("TRIAPON_LOG_FORMAT", "plain" if os.isatty(2) else "json", "plain", "json")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "site": {"()": "triapon_site.operations.logs.Formatter", "as_json": _log_format == "json"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "site"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # Django warns of every 4xx answer, which is a client's affair.
        "django": {"handlers": [], "level": "ERROR"},
        "triapon.requests": {"level": "INFO" if env.switch("TRIAPON_LOG_REQUESTS", False) else "WARNING"},
    },
}
