import socket

import uvicorn
from django.conf import settings
from django.utils.module_loading import import_string

APPLICATION = "campaign.config.asgi:application"


class Server(uvicorn.Server):
    def __init__(self) -> None:
        # The access log is off because it would record invitation links.
        config = uvicorn.Config(
            APPLICATION,
            lifespan="off",
            access_log=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            server_header=False,
            log_config=None,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for responses to finish, and a stream would not.
        import_string(APPLICATION.replace(":", ".")).end_all()
        await super().shutdown(sockets)
