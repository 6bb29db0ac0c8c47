"""Sending forms and reading responses as a browser would."""

import re
from collections import defaultdict
from html import unescape
from html.parser import HTMLParser
from io import BytesIO

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def problems(response, status=422):
    """Each message of a refusal, by the field that it is shown beside."""
    assert response.status_code == status
    found = re.findall(r'data-field="([^"]*)">([^<]*)', response.text)
    return {unescape(field): unescape(message) for field, message in found}


def account_problems(response):
    found = re.findall(r'id="(\w+)-problem"[^>]*>([^<]*)', response.text)
    return {field: unescape(message) for field, message in found}


def everything():
    """Every game row, to show that a refusal changed none. Signing a test's client in touches only users."""
    models = (model for model in apps.get_app_config("campaign").get_models() if model.__name__ != "User")
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}


def picture(color="red"):
    Image.new("RGB", (40, 30), color).save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("face.png", file.getvalue(), "image/png")


def form_values(response, form_id):
    """What the browser would send if the form were submitted untouched."""
    reader = _FormReader()
    reader.feed(re.search(rf'<form[^>]* id="{form_id}".*?</form>', response.text, re.S)[0])
    return dict(reader.values)


class _FormReader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.open, self.unchosen = defaultdict(list), None, False

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        kind = attrs.get("type")
        if tag == "input" and kind != "file" and (kind not in ("checkbox", "radio") or "checked" in attrs):
            self.values[attrs["name"]].append(attrs.get("value", ""))
        elif tag in ("select", "textarea"):
            self.open, self.unchosen = (tag, self.values[attrs["name"]]), True
            self.open[1].append("")
        elif tag == "option" and self.open and (self.unchosen or "selected" in attrs):
            self.open[1][-1], self.unchosen = attrs["value"], False

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.open[1][-1] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None
