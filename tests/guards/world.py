"""The scene, a second campaign beside it, and a browser for each role."""

from dataclasses import dataclass
from functools import cached_property
from uuid import uuid4

from django.conf import settings
from django.test import Client
from django.urls import reverse

from campaign.models import Campaign
from tests.factories import UserFactory
from tests.guards.api_calls import ApiCall, as_json
from tests.guards.database import changed_rows, rolled_back, snapshot, statements, written_by
from tests.guards.roles import ANONYMOUS, GM, OUTSIDER, OWNER, Who
from tests.guards.routes import OWN_NAME, fill
from tests.guards.scene import Scene


@dataclass(frozen=True)
class Reply:
    status: int
    location: str
    # The headers and the body, and those of any page that it led to.
    text: str


class World:
    def __init__(self):
        self.users = {who: UserFactory(username=who.name.lower()) for who in Who if who is not ANONYMOUS}
        self.scene = Scene(self.users)
        self.client, self.sessions = Client(), {}
        for who, user in self.users.items():
            self.client.cookies.clear()
            self.client.force_login(user)
            self.sessions[who] = self.client.cookies[settings.SESSION_COOKIE_NAME].value

    def add_twin(self):
        """The same scene in the outsider's campaign. The owner is a GM there: rights must not carry over."""
        before = snapshot()
        self.twin = Scene(self.users | {OWNER: self.users[OUTSIDER], GM: self.users[OWNER]})
        self.twin_rows = snapshot().keys() - before.keys()

    @cached_property
    def untouched(self):
        return snapshot()

    def sign_in(self, who):
        self.client.cookies.clear()
        if who is not ANONYMOUS:
            self.client.cookies[settings.SESSION_COOKIE_NAME] = self.sessions[who]

    def send(self, who, call, *, scene=None, htmx=None, on=None, headers=None, follow=False, token=None):
        """Make a call as the page's script would, or with `htmx=False` as a plain form."""
        scene = scene or self.scene
        self.sign_in(who)
        if isinstance(call, ApiCall):
            return self._call_api(call, scene, token or scene.tokens.get(who))
        data, headers = fill(call.swapping(OWN_NAME, who.name.lower()).data, scene), dict(headers or {})
        if call.method == "POST":
            seen = Campaign.objects.values_list("revision", flat=True).get(id=scene.campaign.id)
            data = {"key": uuid4(), "seen": seen} | data
            headers["Referer"] = f"http://testserver{on or reverse('shortcuts', args=[scene.campaign.id])}"
            if htmx is not False:
                headers |= {"HX-Request": "true", "HX-Current-URL": headers["Referer"]}
        response = getattr(self.client, call.method.lower())(call.url(scene), data, headers=headers)
        first, text = response, _text(response)
        while follow and _location(response):
            response = self.client.get(_location(response))
            text += _text(response)
        return Reply(first.status_code, _location(first), text)

    def _call_api(self, call, scene, token):
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": uuid4().hex} if token else {}
        options = {"content_type": "application/json"} if call.writes else {}
        send = getattr(self.client, call.method.lower())
        response = send(call.url(scene), as_json(call.data, scene), headers=headers, **options)
        # A value to a line, so that a difference can be read.
        return Reply(response.status_code, "", _text(response).replace(',"', ',\n"'))

    def attempt(self, who, call, **options):
        """The reply, and the rows that the call changed. It is then rolled back."""
        before = self.untouched
        with rolled_back():
            with statements() as ran:
                reply = self.send(who, call, **options)
            if not (written := written_by(ran)):
                return reply, set()
            after, names = snapshot(written), {model.__name__ for model in written}
        return reply, changed_rows({row: each for row, each in before.items() if row[0] in names}, after)


def _location(response):
    return response.get("Location") or response.get("HX-Redirect", "")


def _text(response):
    return f"{response.serialize_headers().decode()}\n\n{response.getvalue().decode(errors='replace')}"
