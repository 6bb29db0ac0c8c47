from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.http import HttpRequest
from django.middleware.csrf import get_token
from markupsafe import Markup

from campaign.access import Viewer
from campaign.models import NPC, PC, Part
from campaign.queries import faces
from campaign.queries.faces import Face
from campaign.web.templating import url
from rules.calendar import Calendar

_STAMP = Markup(
    '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
    '<input type="hidden" name="key" value="{}">'
    '<input type="hidden" name="seen" value="{}">'
)


_PAGES_OF = {
    Part.BONDS: ("pc", "story", "xp", "picks", "positions"),
    Part.CONTACTS: ("contacts", "pc_contacts"),
    Part.COMPANIONS: ("companions", "leadership"),
    Part.HONOR: ("honor", "pc_honor"),
    Part.RESTS: ("rests", "pc_rest"),
}
_PART_OF = {name: part for part, names in _PAGES_OF.items() for name in names}


class Links(NamedTuple):
    """A plain value, which a memoized macro can pass for `ui` to those that need only addresses."""

    campaign_id: str
    viewing_as: UUID | None = None

    def url(self, name: str, *args: Any) -> str:
        address = url(name, self.campaign_id, *args)
        if self.viewing_as:
            return url("view_as", self.campaign_id, self.viewing_as, address.split("/", 3)[3])
        return address


class Frame:
    """What every template and macro needs to know of the request. Templates call it `ui`."""

    def __init__(self, request: HttpRequest, viewer: Viewer | None = None) -> None:
        self.request = request
        self.viewer = viewer
        self.links = Links(str(viewer.campaign.id), viewer.stands_in_for) if viewer else Links("")
        self.url = self.links.url

    @cached_property
    def stamp(self) -> Markup:
        """The hidden fields of every form: CSRF, its exactly-once key, and the revision that it shows."""
        return _STAMP.format(
            get_token(self.request), uuid4(), self.viewer.campaign.revision if self.viewer else 0
        )

    def offers(self, name: str) -> bool:
        """Whether the page of this name belongs to a part that the table uses."""
        assert self.viewer
        return name not in _PART_OF or getattr(self.viewer.campaign, _PART_OF[name])

    def with_query(self, **changes: Any) -> str:
        query = self.request.GET.copy()
        for name, value in changes.items():
            query[name] = str(value)
        return f"{self.request.path}?{query.urlencode()}"

    def date(self, day: int) -> str:
        return self._calendar.name(day)

    @cached_property
    def _calendar(self) -> Calendar:
        assert self.viewer
        return self.viewer.campaign.calendar

    def face(self, who: PC | NPC) -> Face:
        assert self.viewer
        return faces.of(self.viewer, who)

    @cached_property
    def home_pc(self) -> PC | None:
        """The PC that a player's navigation is about: the one on this page, or else their first."""
        own = sorted(self.viewer.own_pcs, key=lambda pc: pc.fate_announced) if self.viewer else []
        shown = self.request.resolver_match.kwargs.get("pc_id") if self.request.resolver_match else None
        wanted = (pc for pc_id in (shown, self.links.viewing_as) for pc in own if pc.id == pc_id)
        return next(wanted, own[0] if own else None)
