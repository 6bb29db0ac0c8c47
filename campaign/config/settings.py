import sys
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.http.request import split_domain_port
from django.utils.csp import CSP
from platformdirs import user_data_path

import campaign
from campaign import limits, network
from campaign.config import data, variables
from campaign.config.variables import ESCAPE, read, switch

ROOT = Path(campaign.__file__).resolve().parent.parent
DATA_DIR = read("TROTH_DATA_DIR", Path, "a folder.", user_data_path("troth", appauthor=False))
DATA_DIR = DATA_DIR.expanduser().resolve()

DEBUG = False
BACKUP_DIR, SECRET_KEY_FILE = DATA_DIR / "backups", DATA_DIR / "secret-key"
SECRET_KEY = data.secret_key(SECRET_KEY_FILE, command="".join(sys.argv[1:2]))
OPEN_SIGNUP = switch("TROTH_OPEN_SIGNUP", default=False)
POSTS_TO_DISCORD = switch("TROTH_DISCORD", default=True)
API_RATE = read("TROTH_API_RATE", int, "a whole number.", 300)

PUBLIC_URL = read(
    "TROTH_PUBLIC_URL", variables.origin, "an address with no path, such as https://troth.example.org.", ""
)
TRUSTED_PROXIES: list[str] = read(
    "TROTH_TRUSTED_PROXIES", variables.networks, "numeric addresses, such as 127.0.0.1, 10.0.0.0/8.", []
)
ALLOWED_HOSTS = network.own_hosts()
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PUBLIC_URL.startswith("https://")
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
# A browser would hold every other program on localhost to HTTPS as well.
SECURE_HSTS_SECONDS = 0 if urlsplit(PUBLIC_URL).hostname == "localhost" else 180 * 24 * 60 * 60
# These two ask Troth to bind the operator's other subdomains to HTTPS, which is not Troth's to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# This one takes having no mailer for a mistake, and mail is optional.
SILENCED_SYSTEM_CHECKS += ["mail.W001"]

MAILERS: dict[str, Any] = read(
    "TROTH_EMAIL_URL", variables.mailers, f"like smtp+tls://USER:PASSWORD@HOST:587.{ESCAPE}", {}
)
DEFAULT_FROM_EMAIL = read(
    "TROTH_EMAIL_FROM", str, "", f"troth@{urlsplit(PUBLIC_URL).hostname or 'localhost'}"
)

DATABASES: dict[str, dict[str, Any]]
_given: dict[str, Any] = read(
    "DATABASE_URL", variables.postgresql, f"like postgres://USER:PASSWORD@HOST/NAME.{ESCAPE}", {}
)
if _given:
    DATABASES = {"default": _given}
    # Each of the server's few threads keeps a connection. A pool would take seconds to get over a restart.
    DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "troth.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    }

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "rules",
    "campaign",
]
MIDDLEWARE = [
    "campaign.web.middleware.HttpsProxyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "campaign.web.middleware.QuickGZipMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "campaign.api.middleware.ApiMiddleware",
    "campaign.web.middleware.SizeLimitMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "campaign.web.middleware.ClosedByDefaultMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "campaign.config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ROOT / "templates"],
        "OPTIONS": {"environment": "campaign.web.templating.environment"},
    }
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

AUTH_USER_MODEL = "campaign.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "campaign.web.signed_in.Backend"]
SESSION_ENGINE = "campaign.web.signed_in"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
AXES_FAILURE_LIMIT, AXES_COOLOFF_TIME = 5, timedelta(minutes=5)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "campaign.web.guessing.name_tried"
AXES_CLIENT_IP_CALLABLE = "campaign.web.guessing.source"
AXES_LOCKOUT_CALLABLE = "campaign.web.guessing.slowed"
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
# Groups meet weeks apart, and nobody wants to look for a password at the table.
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60
# Cookies ignore ports, so the default names would clash with other Django apps on this machine.
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "troth_session", "troth_csrf"
CSRF_FAILURE_VIEW = "campaign.web.views.errors.csrf_failure"
# Browsers ignore this header over plain HTTP, and say so in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None

SECURE_CSP = {
    "default-src": [CSP.SELF],
    "img-src": [CSP.SELF, "data:"],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
    "object-src": [CSP.NONE],
}
# Any site may call the API, since only a token opens it and a browser never adds one by itself.
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_ALL_ORIGINS = CORS_ALLOW_PRIVATE_NETWORK = True
CORS_ALLOW_METHODS = ["GET", "POST"]
CORS_ALLOW_HEADERS = ["authorization", "content-type", "idempotency-key"]
CORS_EXPOSE_HEADERS = ["retry-after", "troth-revision"]
# It holds only counts: of the API's requests, and of mailed links.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.FORM_BYTES
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2 * limits.NPCS

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ROOT / "static"]
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}}

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "safe": {
            "class": "campaign.config.logs.WithoutSecrets",
            "format": "%(asctime)s %(levelname)s %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "safe"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # On the internet, strangers would fill the log with their 404s, wrong passwords and wrong host names.
    "loggers": {
        "django": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
    },
}
