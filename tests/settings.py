"""The site's settings, in a scratch folder and with a quick password hash. tests/plugin.py sets the environment."""

from casino.settings import *  # noqa: F403
from casino.settings import DATABASES, PITBOOK_DATA

if DATABASES["default"]["ENGINE"] == "casino.sqlite":
    DATABASES["default"]["TEST"] = {"NAME": str(PITBOOK_DATA / "test.sqlite3")}  # a file, for threads to share
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 2000  # one connection serves every kind of test
DATABASES["default"]["CONN_MAX_AGE"] = 0
PITBOOK_ABANDONED_AFTER = 0  # never: most tests are one transaction
PITBOOK_WEB_THREADS = 100  # a test starts as many as it likes

SECRET_KEY = "only for tests"
WHITENOISE_AUTOREFRESH = True  # or each test client starts by listing every static file
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
