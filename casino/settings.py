"""Django's settings, from the environment. docs/running.md lists the variables."""

import os
import sys
from pathlib import Path
from typing import Any

import django_stubs_ext
import environ

from casino.serving import production

django_stubs_ext.monkeypatch()  # lets Django's generic classes take their type arguments at run time

# Not through django-environ's readers, which take a value that starts with $ for the name of another variable.
PRODUCTION = production.is_asked_for(os.environ)
PITBOOK_DATA = Path(os.environ.get("PITBOOK_DATA") or "pitbook-data").expanduser().resolve()
PITBOOK_KEYS = os.environ.get("PITBOOK_KEYS", "")
PITBOOK_SEALS = os.environ.get("PITBOOK_SEALS", "")
SECRET_FILE = PITBOOK_DATA / "secret-key"
SECRET_KEY = os.environ.get("PITBOOK_SECRET_KEY", "")
if not SECRET_KEY and SECRET_FILE.is_file():
    SECRET_KEY = SECRET_FILE.read_text()
REDIS_URL = os.environ.get("REDIS_URL", "")
LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]  # always, for health checks
ALLOWED_HOSTS = os.environ.get("PITBOOK_HOSTS", "").replace(",", " ").split() + LOOPBACK
PITBOOK_APP_ROLE = os.environ.get("PITBOOK_APP_ROLE", "")
PITBOOK_METRICS_TOKEN = os.environ.get("PITBOOK_METRICS_TOKEN", "")
PITBOOK_WEB_THREADS = int(os.environ.get("PITBOOK_WEB_THREADS") or 4)  # in each process; `serve` sets its own
PITBOOK_LARGEST_UPLOAD = 25 * 1024 * 1024
PITBOOK_EMBEDDED = False  # `serve` and `demo` turn it on: the worker then shares a process with the taps
PITBOOK_DEMO = False  # only `pitbook demo` turns it on: its front page then signs anyone in

DATABASES: dict[str, dict[str, Any]]
if os.environ.get("DATABASE_URL"):
    DATABASES = {"default": environ.Env.db_url_config(os.environ["DATABASE_URL"])}
    if not DATABASES["default"]:
        sys.exit("Pitbook cannot start: DATABASE_URL must be a postgres:// address. See docs/running.md.")
else:
    DATABASES = {
        "default": {
            "ENGINE": "casino.sqlite",
            "NAME": PITBOOK_DATA / "pitbook.sqlite3",
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA recursive_triggers=ON",
            },
        }
    }
if DATABASES["default"]["ENGINE"] == "django.db.backends.postgresql":
    DATABASES["default"] |= {"ENGINE": "casino.postgres", "CONN_HEALTH_CHECKS": True}
DATABASES["default"]["CONN_MAX_AGE"] = None
PITBOOK_ABANDONED_AFTER = 10  # seconds without a statement, after which PostgreSQL ends a transaction
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"

INSTALLED_APPS = [
    "casino",
    "audit",
    "tables",
    "unfold",
    "django.contrib.admin.apps.SimpleAdminConfig",  # the URLs load its pages, so that commands start without them
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "casino.monitoring.metrics.measuring",
    "casino.web.outages.Outages",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "casino.web.headers.content_security_policy",
    "casino.web.bodies.reading_whole",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "casino.web.throttle.limiting",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tables.access.RolesMiddleware",
]
ROOT_URLCONF = "casino.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # served from the packages, so that nothing has to be collected
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/pyodide/"  # its folder is named for its version

AUTH_USER_MODEL = "tables.Staff"
AUTHENTICATION_BACKENDS = ["tables.backends.StaffBackend"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "/sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
SESSION_ENGINE = "casino.web.sessions"
SESSION_COOKIE_AGE = 12 * 60 * 60
# Outside production anyone may send it, and it only makes the check of their own forms' origin stricter.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

UNFOLD = {
    "SITE_TITLE": "Pitbook",
    "SITE_HEADER": "Pitbook",
    "SITE_SUBHEADER": "Set-up",
    "SITE_ICON": "/static/pitbook/icon.svg",
    "SITE_FAVICONS": [{"rel": "icon", "href": "/static/pitbook/icon.svg"}],
    "THEME": "dark",
    "STYLES": ["/static/casino/admin.css"],
    "SCRIPTS": ["/static/pitbook/stray-taps.js"],
    "SIDEBAR": {"navigation": "casino.admin.sites.menu"},
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["tables.api.callers.Bearer", "tables.api.callers.Session"],
    "DEFAULT_PERMISSION_CLASSES": ["tables.api.callers.OpenedByRole"],
    "DEFAULT_PARSER_CLASSES": ["tables.api.wire.Parser"],
    "DEFAULT_RENDERER_CLASSES": ["tables.api.wire.Renderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "tables.api.wire.NoNegotiation",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "tables.api.problems.handle",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Pitbook",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "docExpansion": "none"},  # unfolded, it draws only the routes in view
    "POSTPROCESSING_HOOKS": ["tables.api.components.add_components", "casino.web.throttle.add_to_schema"],
    "PATH_CONVERTER_OVERRIDES": {
        "code": {"type": "string", "pattern": "^[A-Za-z0-9_-]{1,12}$"},
        "n": {"type": "integer", "minimum": 1},
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"},
        "json": {"()": "casino.logs.Json"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json" if PRODUCTION else "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}

if PRODUCTION:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
