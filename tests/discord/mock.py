"""A stand-in for Discord that holds each request to the documented rules, and a clock to wind on."""

import json
from datetime import timedelta

import httpx
from django.db.models import F

from campaign.discord import client, courier
from campaign.models import Entry, Webhook

PARTY = "https://discord.com/api/webhooks/100/party-SECRET_token"
OWN = "https://discord.com/api/webhooks/200/own-SECRET_token"
LINK = "https://troth.example/c/1/"


class Discord:
    def __init__(self):
        # What to do with the next requests: a response, an exception, or a function to call first.
        self.script, self.requests, self.posts = [], [], []
        self.connection = client.connect(httpx.MockTransport(self._answer))

    def _answer(self, request):
        self.requests.append(request)
        message = json.loads(request.content)
        assert (request.method, request.url.scheme, request.url.host) == ("POST", "https", "discord.com")
        assert request.url.params["wait"] == "true"
        assert message["allowed_mentions"] == {"parse": []}
        assert 0 < len(message["content"].encode("utf-16-le")) // 2 <= 2_000
        answer = self.script.pop(0) if self.script else httpx.Response(200)
        if isinstance(answer, Exception):
            raise answer
        if callable(answer):
            answer()
            answer = httpx.Response(200)
        if answer.is_success:
            self.posts.append(message["content"])
        return answer

    def after(self, seconds=0):
        """What is posted in the round that comes so much later."""
        past, before = timedelta(seconds=seconds), len(self.posts)
        Entry.objects.update(at=F("at") - past)
        Webhook.objects.update(held_until=F("held_until") - past, gathering_until=F("gathering_until") - past)
        courier.deliver(self.connection)
        return self.posts[before:]
