"""Django runs as WSGI on a few threads, since its own ASGI handler adds milliseconds to each request."""

from django.core.wsgi import get_wsgi_application
from django.db import connection

django = get_wsgi_application()

# These need the apps that the line above loads.
from campaign.web.bodies import WholeBodies  # noqa: E402
from campaign.web.live import Streams  # noqa: E402
from campaign.web.turns import Turns  # noqa: E402
from campaign.web.workers import Workers  # noqa: E402

# While one request waits for PostgreSQL, another can run.
_at_once = 1 if connection.vendor == "sqlite" else 2
application = Streams(WholeBodies(Turns(Workers(django, 8), _at_once)))
