import socket
import sys
from contextlib import suppress

import uvicorn
from django.conf import settings
from django.utils.module_loading import import_string

OPEN_FILES = 10_000
APPLICATION = "campaign.config.asgi:application"


class Server(uvicorn.Server):
    def __init__(self) -> None:
        # The access log is off because it would record invitation links.
        config = uvicorn.Config(
            APPLICATION,
            lifespan="off",
            ws="none",
            access_log=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            server_header=False,
            log_config=None,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        _allow_more_open_files()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for responses to finish, and a stream would not.
        import_string(APPLICATION.replace(":", ".")).end_all()
        await super().shutdown(sockets)


def _allow_more_open_files() -> None:
    """Each open page holds a connection, and the usual allowance is 1,024 or fewer."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE,
                (max(allowed, OPEN_FILES if most < 0 else min(OPEN_FILES, most)), most),
            )
