"""Django runs as WSGI on a few threads, since its own ASGI handler adds milliseconds to each request."""

from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

application = WSGIMiddleware(cast(Any, get_wsgi_application()), workers=8)
