"""Just enough of a browser: cookies, compression and one connection that stays open."""

import gzip
import re
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from time import perf_counter
from typing import NamedTuple
from urllib.parse import urlencode, urljoin

import brotli
from django.conf import settings
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

DECODERS = {"gzip": gzip.decompress, "br": brotli.decompress, None: bytes}
# The server closes a connection that has been idle for five seconds.
IDLE_SECONDS = 4
ASSET = re.compile(r'(?:<link[^>]* href=|<(?:script|img)[^>]* src=|url\()"(?!data:)([^"]+)"')


class Response(NamedTuple):
    status: int
    headers: HTTPMessage
    body: bytes
    seconds: float

    @property
    def text(self):
        return DECODERS[self.headers["Content-Encoding"]](self.body).decode(errors="replace")

    @property
    def transferred(self):
        return len(self.headers.as_bytes()) + len(self.body)


class Browser:
    def __init__(self, port):
        self.origin = f"http://127.0.0.1:{port}"
        self.cookies = {}
        self._connection = HTTPConnection("127.0.0.1", port)
        self._last_used = 0

    def sign_in(self, username, password):
        self.get("/accounts/login/")
        response = self.post("/accounts/login/", {"username": username, "password": password})
        assert response.status == 302, f"{username} could not sign in."
        return self

    def get(self, path, query=None, headers=None):
        return self.send("GET", f"{path}?{urlencode(query)}" if query else path, None, headers or {})

    def post(self, path, fields, headers=None):
        fields = {"csrfmiddlewaretoken": self.cookies[settings.CSRF_COOKIE_NAME], **fields}
        if any(hasattr(value, "read") for value in fields.values()):
            body, kind = encode_multipart(BOUNDARY, fields), MULTIPART_CONTENT
        else:
            body, kind = urlencode(fields, doseq=True).encode(), "application/x-www-form-urlencoded"
        return self.send("POST", path, body, {"Content-Type": kind, "Origin": self.origin, **(headers or {})})

    @contextmanager
    def listening(self, path):
        """The revisions that a stream tells of, on a connection of its own."""
        with closing(HTTPConnection(self._connection.host, self._connection.port)) as connection:
            connection.request("GET", path, headers={"Cookie": self._cookie_header()})
            yield (int(line.split()[1]) for line in connection.getresponse() if line.startswith(b"data:"))

    def _cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def weigh(self, path):
        """The bytes of a page and of all that it loads, with nothing cached."""
        wanted, total = [path], 0
        for each in wanted:
            response = self.get(each)
            assert response.status == 200, f"{each} answered {response.status}."
            total += response.transferred
            if response.headers.get_content_type() in ("text/html", "text/css"):
                wanted += {urljoin(each, asset) for asset in ASSET.findall(response.text)} - {*wanted}
        return total

    def send(self, method, path, body, headers):
        if perf_counter() - self._last_used > IDLE_SECONDS:
            self._connection.close()
            self._connection.connect()
        headers = {"Accept-Encoding": "gzip, br", "Cookie": self._cookie_header(), **headers}
        began = perf_counter()
        self._connection.request(method, path, body, headers)
        answer = self._connection.getresponse()
        streaming = answer.headers.get_content_type() == "text/event-stream"
        content = answer.readline() if streaming else answer.read()
        self._last_used = perf_counter()
        if streaming:
            self._connection.close()
        for header in answer.headers.get_all("Set-Cookie", ()):
            for name, cookie in SimpleCookie(header).items():
                self.cookies[name] = cookie.coded_value
                if not cookie.value:
                    del self.cookies[name]
        return Response(answer.status, answer.headers, content, self._last_used - began)
