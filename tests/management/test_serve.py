"""The real server, as a subprocess on loopback with a data folder of its own."""

import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from threading import Timer
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import httpx
import pytest
from django.conf import settings
from django.core import mail
from django.db import connection

from campaign.config import variables
from tests.password import PASSWORD

# Only ends a run that has hung.
PATIENCE = 120


pytestmark = pytest.mark.skipif(
    connection.vendor != "sqlite", reason="These servers have their own database."
)
# CI also runs this file against the built wheel's command.
TROTH = (
    [os.environ["INSTALLED"]] if "INSTALLED" in os.environ else [sys.executable, settings.ROOT / "manage.py"]
)
HIDDEN = r'type="hidden" name="(\w+)" value="([^"]*)"'
PUBLIC = "https://troth.example.org"


def command(folder, *arguments, **variables):
    inherited = ("DATABASE_URL", "DJANGO_SETTINGS_MODULE", "TROTH_", "PYTHONPATH")
    env = {name: value for name, value in os.environ.items() if not name.startswith(inherited)}
    return {
        "args": [*TROTH, *arguments],
        "env": env | {"TROTH_DATA_DIR": str(folder), **variables},
        "cwd": folder.parent,
        "text": True,
    }


@contextmanager
def serving(folder, port=0, **variables):
    """Gives the address and the lines printed at start."""
    with subprocess.Popen(
        **command(folder, "serve", "--port", str(port), **variables), stdout=subprocess.PIPE
    ) as server:
        (watchdog := Timer(PATIENCE, server.kill)).start()
        try:
            lines = []
            for line in server.stdout:
                lines.append(line.rstrip())
                if "Ctrl-C" in line:
                    break
            yield re.fullmatch(r"Troth is running at (\S+)/", lines[0])[1], lines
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
    hidden = dict(re.findall(HIDDEN, read(visitor, address)))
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
    with closing(HTTPConnection(urlsplit(server[1]).netloc)) as caller:
        caller.request("POST", "/accounts/login/", iter([b"username=wren"]))
        assert caller.getresponse().status == 411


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
        result = subprocess.run(
            **command(tmp_path, "serve", "--port", str(port)), capture_output=True, timeout=PATIENCE
        )
    assert (result.returncode, result.stdout) == (1, "")
    assert re.fullmatch(
        rf"CommandError: Cannot listen on 127.0.0.1, port {port}: .+\. Try another --port\.\n", result.stderr
    )


def test_the_sample_can_be_opened_and_the_api_is_described(server):
    _, address, (_, link, _) = server
    with httpx.Client(base_url=address, trust_env=False, timeout=PATIENCE) as visitor:
        assert "/api/v1/inbox" in visitor.get("/api/v1/openapi.json").json()["paths"]
    submit(gm := browser(), link.split()[-1], username="wren", password1=PASSWORD, password2=PASSWORD)
    hidden = dict(re.findall(HIDDEN, read(gm, f"{address}/")))
    assert "Waiting for you" in read(gm, f"{address}/sample/", urlencode(hidden).encode())


def test_one_address_is_all_that_a_proxy_needs_and_the_deployment_check_is_clean(server):
    folder, public = server[0], {"TROTH_PUBLIC_URL": "HTTPS://Troth.Example.org:443/"}
    checking = command(folder, "check", "--deploy", "--fail-level", "WARNING", **public)
    assert "no issues" in subprocess.check_output(**checking)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with (
        serving(folder, port, TROTH_TRUSTED_PROXIES="127.0.0.2", **public) as (address, _),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as proxy,
    ):
        page = proxy.get("/accounts/login/")
        assert (address, "Secure" in page.headers["Set-Cookie"]) == (PUBLIC, True)
        assert "Strict-Transport-Security" in page.headers
        assert proxy.get("/healthz", headers={"Host": "other.example.org"}).status_code == 400

        def sign_in(origin, number=0):
            fields = dict(re.findall(HIDDEN, page.text)) | {"username": "ash", "password": "wrong"}
            cookie = f"troth_csrf={page.cookies['troth_csrf']}"
            headers = {"Origin": origin, "Cookie": cookie, "X-Forwarded-For": f"203.0.113.{number}"}
            return proxy.post("/accounts/login/", data=fields, headers=headers).status_code

        assert sign_in("https://other.example.org") == 403
        # This caller is not the trusted proxy, so what it says of its address is not believed.
        assert [sign_in(PUBLIC, number) for number in range(5)] == [200, 200, 200, 200, 429]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TROTH_PUBLIC_URL", "example.org/troth"),
        ("DATABASE_URL", "postgres://troth:hunter2/x@localhost/troth"),
        ("DATABASE_URL", "postgress://troth:hunter2@localhost/troth"),
        ("TROTH_EMAIL_URL", "smtp+tls://troth:hunter2/x@localhost"),
        ("TROTH_EMAIL_URL", "mail.example.org"),
        ("TROTH_EMAIL_URL", "smtp+tls://troth:hunter2@"),
        ("TROTH_TRUSTED_PROXIES", "caddy"),
        ("TROTH_OPEN_SIGNUP", "ture"),
        ("TROTH_API_RATE", "lots"),
        ("TROTH_DATA_DIR", __file__),
    ],
)
def test_a_mistaken_setting_is_named_in_one_line_without_its_password(tmp_path, name, value):
    result = subprocess.run(**command(tmp_path, "check", **{name: value}), capture_output=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert (name in result.stderr, "hunter2" in result.stderr) == (True, False)


@pytest.mark.parametrize(
    "arguments",
    ["backup a.zip", "export_campaign Salt a.zip", "import_campaign a.zip --owner wren", "reset_link wren"],
)
def test_a_mistyped_data_folder_is_named_and_not_made(tmp_path, arguments):
    folder = tmp_path.resolve() / "torth"
    result = subprocess.run(**command(folder, *arguments.split()), capture_output=True)
    assert (result.returncode, result.stderr, list(tmp_path.iterdir())) == (
        1,
        f"CommandError: There is no data in {folder}. Is that the right data folder? See TROTH_DATA_DIR.\n",
        [],
    )


def test_reading_characters_needs_no_data_folder(tmp_path):
    (file := tmp_path / "list.csv").write_text("Name,Race\nOdo,human")
    assert '"Odo"' in subprocess.check_output(**command(tmp_path / "data", "read_characters", file))
    assert list(tmp_path.iterdir()) == [file]


def test_a_start_loads_no_library_that_only_an_import_or_a_webhook_needs(tmp_path):
    starting = "import sys, campaign.config.urls, campaign.management.commands.serve; print(*sys.modules)"
    loaded = subprocess.check_output(**command(tmp_path, "shell", "-c", starting)).split()
    assert {"uvicorn", "chardet", "httpx", "openpyxl", "pydantic"} & set(loaded) == {"uvicorn"}


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("smtp+tls://troth:a%40b@mail.example.org", ("troth", "a@b", 587, True, False)),
        ("smtp+ssl://troth:1234@mail.example.org:2465", ("troth", "1234", 2465, False, True)),
        ("smtp://mail.example.org", (None, None, 25, False, False)),
    ],
)
def test_a_mail_address_sets_up_djangos_mailer(settings, address, expected):
    settings.MAILERS = variables.mailers(address)
    mailer = mail.mailers.default
    assert (mailer.host, mailer.timeout) == ("mail.example.org", 10)
    assert (mailer.username, mailer.password, mailer.port, mailer.use_tls, mailer.use_ssl) == expected


def test_proxies_can_be_listed_with_spaces():
    assert variables.networks("10.0.0.1, 172.16.0.0/12 ::1") == ["10.0.0.1/32", "172.16.0.0/12", "::1/128"]


def test_senders_who_stall_keep_nobody_waiting(server):
    parts = urlsplit(server[1])
    head = f"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nCookie: troth_csrf={'x' * 32}\r\n"
    head += "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 99\r\n\r\nname="
    with ExitStack() as stalled:
        for _ in range(20):
            stalled.enter_context(socket.create_connection((parts.hostname, parts.port))).sendall(
                head.encode()
            )
        assert [read(browser(), f"{server[1]}/healthz") for _ in range(3)] == ["ok"] * 3
