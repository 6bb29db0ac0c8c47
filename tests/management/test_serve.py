"""The real server, as a subprocess on loopback with a data folder of its own."""

import os
import re
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from threading import Timer
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from django.conf import settings

from tests.factories import PASSWORD

# Only ends a run that has hung.
PATIENCE = 120


def command(folder, port):
    inherited = ("DATABASE_URL", "DJANGO_SETTINGS_MODULE", "TROTH_")
    env = {name: value for name, value in os.environ.items() if not name.startswith(inherited)}
    return {
        "args": [sys.executable, settings.ROOT / "manage.py", "serve", "--port", str(port)],
        "env": env | {"TROTH_DATA_DIR": str(folder)},
        "text": True,
    }


@contextmanager
def serving(folder):
    """Gives the address and the lines printed at start."""
    with subprocess.Popen(**command(folder, 0), stdout=subprocess.PIPE) as server:
        (watchdog := Timer(PATIENCE, server.kill)).start()
        try:
            lines = []
            for line in server.stdout:
                lines.append(line.rstrip())
                if "Ctrl-C" in line:
                    break
            yield re.fullmatch(r"Troth is running at (http://127\.0\.0\.1:\d+)/", lines[0])[1], lines
        finally:
            server.terminate()
            server.wait()
            watchdog.cancel()


def browser():
    return build_opener(ProxyHandler({}), HTTPCookieProcessor())


def read(visitor, address, data=None):
    with visitor.open(address, data) as response:
        return response.read().decode()


def submit(visitor, address, **fields):
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', read(visitor, address)))
    return read(visitor, address, urlencode(hidden | fields).encode())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve") / "not made yet"
    with serving(folder) as (address, lines):
        yield folder, address, lines


def test_a_first_start_prints_the_first_account_link_and_the_data_folder(server):
    folder, address, (_, link, last) = server
    assert re.fullmatch(rf"Make the first account at {address}/setup/[0-9a-f]{{32}}/", link)
    assert last == f"Its data folder is {folder.resolve()}. Press Ctrl-C to stop."
    assert "Welcome to Troth" in read(browser(), link.split()[-1])


def test_the_health_check_answers(server):
    assert read(browser(), f"{server[1]}/healthz") == "ok"


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such file modes.")
def test_only_the_operator_can_read_the_data_folder_and_secret_key(server):
    assert [path.stat().st_mode & 0o777 for path in (server[0], server[0] / "secret-key")] == [0o700, 0o600]


def test_static_files_are_hashed_compressed_and_cached_for_good(server):
    address, visitor = server[1], browser()
    paths = re.findall(r'"(/static/[^"]+)"', read(visitor, f"{address}/accounts/login/"))
    assert {path.rpartition(".")[2] for path in paths} == {"css", "js", "svg", "woff2"}
    visitor.addheaders = [("Accept-Encoding", "br")]
    for path in paths:
        assert re.search(r"\.[0-9a-f]{12}\.\w+$", path)
        with visitor.open(address + path) as response:
            assert response.headers["Cache-Control"] == "max-age=315360000, public, immutable"
            if path.endswith((".css", ".js")):
                assert response.headers["Content-Encoding"] == "br"


def test_a_chunked_request_is_asked_for_its_length(server):
    with closing(HTTPConnection(urlsplit(server[1]).netloc)) as connection:
        connection.request("POST", "/accounts/login/", iter([b"username=wren"]))
        assert connection.getresponse().status == 411


def test_a_second_start_keeps_the_campaign_and_the_sign_in_and_offers_no_first_account(tmp_path):
    gm = browser()
    with serving(tmp_path) as (address, lines):
        submit(gm, lines[1].split()[-1], username="wren", password1=PASSWORD, password2=PASSWORD)
        submit(gm, f"{address}/", name="The Salt Road")
    (collected,) = (tmp_path / "static").glob("collected-*")
    collected_at = collected.stat().st_mtime_ns
    with serving(tmp_path) as (address, lines):
        assert lines[1:] == [f"Its data folder is {tmp_path.resolve()}. Press Ctrl-C to stop."]
        assert re.search(r'href="/c/[-\w]+/".*The Salt Road', read(gm, f"{address}/"), re.S)
    assert collected.stat().st_mtime_ns == collected_at


def test_a_busy_port_is_named_in_one_line_that_says_what_to_do(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = subprocess.run(**command(tmp_path, port), capture_output=True, timeout=PATIENCE)
    assert (result.returncode, result.stdout) == (1, "")
    assert re.fullmatch(
        rf"CommandError: Cannot listen on 127.0.0.1, port {port}: .+\. Try another --port\.\n", result.stderr
    )
