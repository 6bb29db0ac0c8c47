import socket
from argparse import ArgumentParser
from contextlib import suppress
from io import StringIO
from threading import Thread
from typing import Any

import segno
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection, connections
from django.urls import reverse

from campaign import network
from campaign.actions import accounts
from campaign.discord import courier
from campaign.management import backups, setup
from campaign.management.server import Server

EVERYWHERE = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Set up whatever is missing, and serve Troth."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets other devices on the network in."
        )
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            listener = socket.create_server((host, port), family=family)
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {error}. Try another --port."
            ) from None
        # asyncio turns Nagle's delay off only for sockets that name their protocol, and this one does not.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        setup.migrate()
        setup.collect_static()
        self._announce(host, listener.getsockname()[1])
        connections.close_all()
        if settings.POSTS_TO_DISCORD:
            Thread(target=courier.run, name="discord", daemon=True).start()
        if connection.vendor == "sqlite":
            Thread(target=backups.keep_daily, name="backups", daemon=True).start()
        with suppress(KeyboardInterrupt):
            Server().run([listener])

    def _announce(self, host: str, port: int) -> None:
        if host in EVERYWHERE:
            host = next(iter(network.own_addresses()), "127.0.0.1")
        address = settings.PUBLIC_URL or f"http://{f'[{host}]' if ':' in host else host}:{port}"
        self.stdout.write(f"Troth is running at {address}/")
        if host in network.own_addresses() and not settings.PUBLIC_URL:
            # Invitations must carry an address that phones can reach, even if the GM browses localhost.
            settings.PUBLIC_URL = address
            self.stdout.write(f"Phones on this network can scan this:\n{_qr_code(address)}")
        if token := accounts.setup_token():
            self.stdout.write(f"Make the first account at {address}{reverse('setup', args=[token])}")
            if any(settings.BACKUP_DIR.glob("*.zip")) and not setup.holds_data():
                self.stdout.write(f"If you had accounts here, `restore` a backup from {settings.BACKUP_DIR}.")
        self.stdout.write(f"Its data folder is {settings.DATA_DIR}. Press Ctrl-C to stop.")
        self.stdout.flush()


def _qr_code(address: str) -> str:
    """In colors and spaces, which every terminal can show, whatever its encoding and its background."""
    segno.make_qr(address).terminal(drawn := StringIO(), border=2)
    return drawn.getvalue()
