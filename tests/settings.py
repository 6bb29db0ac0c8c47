import os
import tempfile

# The tests must never open a real data folder.
_data = tempfile.TemporaryDirectory(prefix="troth-tests-")
os.environ["TROTH_DATA_DIR"] = _data.name
for _name in ("PUBLIC_URL", "OPEN_SIGNUP", "TRUSTED_PROXIES", "EMAIL_URL"):
    os.environ.pop(f"TROTH_{_name}", None)

from campaign.config.settings import *  # noqa: E402, F403
from campaign.config.settings import DATA_DIR, DATABASES, STATIC_ROOT  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that browsers and threads meet the same locking as in play.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
else:
    DATABASES["default"]["TEST"] = {"NAME": f"test_troth_{os.getpid()}"}

STATIC_ROOT.mkdir()
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
API_RATE = 1_000_000
