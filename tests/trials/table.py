"""A small campaign with a GM and four players, each of whom can use the pages and the API."""

import json
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode
from uuid import uuid4

from django.conf import settings
from django.test import Client
from django.urls import reverse

from campaign.actions import campaigns, members, npcs, pcs, tokens
from campaign.journal import Act, writing
from campaign.models import NPC, PC, Member, Role, User

CSRF = "x" * 32
NPCS = 20


class Answer(NamedTuple):
    status: int
    text: str

    @property
    def json(self):
        return json.loads(self.text)


def send(port, method, path, body, headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request(method, path, body, headers)
        answer = connection.getresponse()
        return Answer(answer.status, answer.read().decode(errors="replace"))
    finally:
        connection.close()


class Seat:
    def __init__(self, member):
        self.member, browser = member, Client()
        browser.force_login(member.user)
        session = browser.cookies[settings.SESSION_COOKIE_NAME].value
        self.cookie = f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={CSRF}"
        self.token = tokens.make_token(self.act(), name="Trial", read_only=False)
        self.home = self.url("table")

    def act(self):
        return Act(self.member.user, self.member.campaign_id)

    def url(self, name, *ids):
        return reverse(name, args=[self.member.campaign_id, *ids])

    def page(self, port, path=""):
        return send(port, "GET", path or self.home, None, {"Cookie": self.cookie})

    def form(self, name, /, *ids, **fields):
        """The path, body and headers with which the page's script would send it."""
        body = urlencode({"key": uuid4(), "seen": 0} | fields, doseq=True)
        headers = {
            "Cookie": self.cookie,
            "X-CSRFToken": CSRF,
            "HX-Request": "true",
            "HX-Current-URL": self.home,
        }
        return self.url(name, *ids), body, headers | {"Content-Type": "application/x-www-form-urlencoded"}

    def post(self, port, name, /, *ids, **fields):
        return send(port, "POST", *self.form(name, *ids, **fields))

    def api(self, port, path, body=None, key=None):
        headers = {"Authorization": f"Bearer {self.token}", "Idempotency-Key": key or uuid4().hex}
        return send(
            port, "GET" if body is None else "POST", f"/api/v1{path}", json.dumps(body or {}), headers
        )


class Table:
    def __init__(self):
        with writing():
            self.campaign = campaigns.start_campaign(
                User.objects.create_user(uuid4().hex), uuid4(), name="Trial"
            )
            self.gm = Seat(self.campaign.members.get())
            npcs.add_npcs(self.gm.act(), names=[(f"Villager {n}", "") for n in range(NPCS)], met=True)
            self.npcs = list(NPC.objects.filter(campaign=self.campaign).values_list("id", flat=True))
            self.players = dict(map(self._player, ("Ash", "Bren", "Corwin", "Dunya")))
            self.pcs = list(self.players)

    def _player(self, name):
        user = User.objects.create_user(uuid4().hex)
        seat = Seat(Member.objects.create(campaign=self.campaign, user=user, role=Role.PLAYER))
        pcs.add_pc(self.gm.act(), name=name, level=5, charisma=14, numbers={"Diplomacy": 8})
        pc = PC.objects.get(campaign=self.campaign, name=name)
        members.assign_pc(self.gm.act(), pc.id, member_id=seat.member.id)
        seat.home = seat.url("pc", pc.id)
        return pc.id, seat
