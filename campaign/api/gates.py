"""Who is calling. Only a token says so: cookies are never read."""

from time import time

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from ninja.security import HttpBearer

from campaign.access import Viewer
from campaign.actions import tokens
from campaign.api.errors import Failure, Problem
from campaign.models import Member
from campaign.queries import tokens as queries

MINUTE = 60


class Token(HttpBearer):
    def __init__(self, *, gm_only: bool) -> None:
        super().__init__()
        self.gm_only = gm_only

    def authenticate(self, request: HttpRequest, token: str) -> Viewer | None:
        if not (found := queries.opened_by(token.strip())):
            return None
        _count_request(found.member)
        tokens.note_use(found)
        viewer = Viewer(found.member)
        if self.gm_only and not viewer.is_gm:
            raise Failure(403, Problem("gm_only", "This needs a GM’s token."))
        if found.read_only and request.method != "GET":
            raise Failure(403, Problem("read_only", "This token can only read. Make one that may act."))
        return viewer


def _count_request(member: Member) -> None:
    """By member, since tokens are free. Ninja's own throttles share their state between threads."""
    minute, second = divmod(int(time()), MINUTE)
    key = f"api:{member.id}:{minute}"
    cache.add(key, 0, 2 * MINUTE)
    if cache.incr(key) > settings.API_RATE:
        problem = Problem("rate_limited", f"A member can make {settings.API_RATE:,} requests in a minute.")
        raise Failure(429, problem, {"Retry-After": str(MINUTE - second)})
