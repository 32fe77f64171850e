"""Settings. What an operator can change comes from the environment: see docs/server.md."""

import gc
import hashlib
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.utils.functional import SimpleLazyObject

from intercoder import addresses, api_settings, data_folder, shared_database

env = environ.Env()

# At its default of 700 the collector takes a fifth of an import's time, scanning rows in use.
gc.set_threshold(100_000)

DATA_FOLDER = data_folder.locate()
data_folder.prepare(DATA_FOLDER)

DEBUG = False

# Addresses

PUBLIC_URL = addresses.origin(env.str("INTERCODER_PUBLIC_URL", "") or "http://127.0.0.1:8000")
_public = urlsplit(PUBLIC_URL)
_public_host = _public.netloc.removesuffix(f":{_public.port}")
ALLOWED_HOSTS = [_public_host, "localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += env.list("INTERCODER_ALLOWED_HOSTS", default=[])
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
ROOT_URLCONF = "intercoder.urls"
TRUSTED_PROXIES = addresses.networks(env.list("INTERCODER_TRUSTED_PROXIES", default=[]))
USES_HTTPS = _public.scheme == "https"
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = USES_HTTPS
SECURE_SSL_HOST = _public.netloc
SECURE_HSTS_SECONDS = 180 * 24 * 3600 if USES_HTTPS else 0
SILENCED_SYSTEM_CHECKS = [
    # HSTS for subdomains: other sites may live under our name, and are not ours to force.
    "security.W005",
    # HSTS preloading: it takes a whole domain and months to undo, so its owner must choose it.
    "security.W021",
]

# Django

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "drf_spectacular_sidecar",
    "coding",
    "analysis",
]
MIDDLEWARE = [
    "intercoder.health.HealthMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "coding.views.middleware.GuardMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
_package = Path(__file__).resolve().parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # Inside the package in a wheel, beside it in a checkout.
        "DIRS": [_package / "templates", _package.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "coding.views.jobs.workers_context",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
                "coding.templatetags.display",
            ],
        },
    }
]
FORM_RENDERER = "coding.views.forms.Renderer"
TIME_ZONE = "UTC"
USE_I18N = False
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0  # an upgraded server must never meet an old script

# Storage

DATABASES = {"default": env.db_url("DATABASE_URL", "sqlite://")}
if "DATABASE_URL" not in env:
    DATABASES["default"]["NAME"] = DATA_FOLDER / "intercoder.sqlite3"
_is_shared = not DATABASES["default"]["ENGINE"].endswith("sqlite3")  # perhaps, between machines
if _is_shared:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    STORAGES = {
        "default": {"BACKEND": "coding.models.uploads.DatabaseStorage"},
        "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
    }
else:
    DATABASES["default"]["OPTIONS"] = {
        # FULL: a coding reported as saved survives a power cut.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
        "PRAGMA journal_size_limit=67108864;",
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
    }
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
MEDIA_ROOT = FILE_UPLOAD_TEMP_DIR = DATA_FOLDER / "uploads"
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.TemporaryFileUploadHandler"]
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000

# Accounts

AUTH_USER_MODEL = "coding.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "coding.sessions.Backend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "projects"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = 0.25  # hours
# Not by address alone: a whole department may share one.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "coding.views.accounts.attempted_username"
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True

_key = env.str("INTERCODER_SECRET_KEY", "") or (
    "" if _is_shared else data_folder.secret_key(DATA_FOLDER)
)
SECRET_KEY = _key or SimpleLazyObject(shared_database.secret_key)
# Browsers share cookies between ports, so a demo would otherwise sign people out of a real study.
_installation = hashlib.sha256((_key or DATABASES["default"]["NAME"]).encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"intercoder_{_installation}"
SESSION_ENGINE = "coding.sessions"
SESSION_COOKIE_AGE = 30 * 24 * 3600
SECURE_CSP = {
    "default-src": ["'self'"],
    "style-src-attr": ["'unsafe-inline'"],  # the lengths of bars
    "base-uri": ["'none'"],
    "form-action": ["'self'"],
    "frame-ancestors": ["'none'"],
}

REST_FRAMEWORK = api_settings.REST_FRAMEWORK
SPECTACULAR_SETTINGS = api_settings.SPECTACULAR_SETTINGS

# Language models. Only the operator names an address, and without one nothing leaves the machine.

LLM_URL = env.str("INTERCODER_LLM_URL", "")
LLM_KEY = env.str("INTERCODER_LLM_KEY", "")
LLM_MODELS = env.list("INTERCODER_LLM_MODELS", default=[])
LLM_CONCURRENCY = env.int("INTERCODER_LLM_CONCURRENCY", 4)

# Jobs

CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", "filesystem://")
if CELERY_BROKER_URL == "filesystem://":
    _broker = str(DATA_FOLDER / "broker")
    CELERY_BROKER_TRANSPORT = "intercoder.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": _broker,
        "data_folder_out": _broker,
        "control_folder": _broker,
        "polling_interval": 0.05,
    }
else:
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 5, "socket_timeout": 10}
    CELERY_WORKER_DISABLE_PREFETCH = True  # a busy worker leaves the next job to an idle one
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# Spares the log a notice. It cancels only tasks that are acknowledged late, and ours are not.
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "intercoder.logs.Formatter",
            "details": env.bool("INTERCODER_LOG_DETAILS", False),
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        **{name: {"level": "INFO"} for name in ("intercoder", "coding", "analysis")},
        **{name: {"level": "ERROR"} for name in ("django", "axes", "kombu")},
        "django.security.csrf": {"level": "WARNING"},  # the first sign of a wrong public URL
        "celery.worker.consumer": {"level": "CRITICAL"},  # the doorbell tells of outages, once
    },
}
