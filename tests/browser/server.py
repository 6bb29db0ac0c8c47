"""Troth's own server in a thread. pytest-django's speaks only WSGI, and so would hold no stream."""

import socket
import time
from threading import Thread

from campaign.config.asgi import application
from campaign.management.server import Server


class LiveServer:
    def __init__(self):
        self.port = 0

    @property
    def url(self):
        return f"http://localhost:{self.port}"

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port, self.server = listener.getsockname()[1], Server()
        self.thread = Thread(target=self.server.run, args=[[listener]])
        self.thread.start()
        while self.thread.is_alive() and not self.server.started:
            time.sleep(0.01)

    def stop(self):
        self.server.should_exit = True
        self.thread.join()

    @property
    def streams(self):
        return len(application._listeners)
