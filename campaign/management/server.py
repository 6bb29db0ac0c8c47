import socket

import uvicorn


class Server(uvicorn.Server):
    def __init__(self) -> None:
        # The access log is off because it would record invitation links.
        config = uvicorn.Config(
            "campaign.config.asgi:application",
            lifespan="off",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            log_level="warning",
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for responses to finish, and a stream would not.
        self.config.loaded_app.end_all()
        await super().shutdown(sockets)
