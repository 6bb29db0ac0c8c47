"""A built campaign, set up for each timed request by calling actions directly."""

from contextlib import contextmanager, suppress
from functools import cache
from uuid import UUID, uuid4

from django.urls import URLResolver, get_resolver, reverse

from campaign import access
from campaign.access import Viewer
from campaign.actions import deeds, followers, journal, requests, tokens
from campaign.actions.followers import NewFollower
from campaign.journal import Act, volumes
from campaign.journal.undo import REDO, UNDO
from campaign.models import NPC, Companion, Entry, Request, User, Volume
from campaign.models.requests import OPEN
from campaign.sample.table import CAST
from rules.refusals import Refusal
from tests.benchmarks.browser import Browser

MOST_FOLLOWERS = 163


@cache
def routes():
    """The name of every route, with the names of its arguments."""

    def walk(patterns, inherited):
        for each in patterns:
            arguments = (*inherited, *each.pattern.regex.groupindex)
            if isinstance(each, URLResolver):
                yield from walk(each.url_patterns, arguments)
            else:
                yield each.name, arguments

    return dict(walk(get_resolver().url_patterns, ()))


class Stage:
    """Rows are about the first player's PC and the first NPC, who has all ten ranks written."""

    def __init__(self, port, demo):
        self.port = port
        self.campaign_id = UUID(demo["campaign_url"].split("/")[2])
        self.logins = {"gm": demo["gm"], "player": demo["players"][0]}
        self.users = {who: User.objects.get(username=each["username"]) for who, each in self.logins.items()}
        self.browsers = {who: Browser(port).sign_in(**each) for who, each in self.logins.items()}
        self.pc = self.look("player").own_pcs[0]
        self.others = [pc for pc in self.look().party if pc != self.pc]
        self.npcs = list(NPC.objects.filter(campaign=self.campaign_id, role=None).order_by("sort_name"))
        self.npc = next(npc for npc in self.npcs if npc.name == CAST["npcs"][0]["name"])
        self.pair = self.pc.id, self.npc.id
        self.ids = {"campaign_id": self.campaign_id, "pc_id": self.pc.id}
        self.ids |= dict.fromkeys(("npc_id", "character_id"), self.npc.id)
        self.tokens = {
            who: tokens.make_token(self.act(who), name="Timing", read_only=False) for who in self.users
        }
        # The sample's dice decide what it leaves open, and an open request would block a row's own.
        for left in Request.objects.filter(pc=self.pc, npc=self.npc, status__in=OPEN):
            requests.withdraw_request(self.act(), left.id, version=left.version)

        self._fill_the_ranks()

    def _fill_the_ranks(self):
        """Every row is timed with as many followers as the Leadership table allows."""
        have = Companion.objects.filter(pc=self.pc, kind="follower").count()
        more = [
            NewFollower(f"Guard {n}", "male", "human", "warrior", 1, "guard", f"Tower {n % 9}")
            for n in range(have, MOST_FOLLOWERS)
        ]
        followers.add_followers(self.act(), self.pc.id, followers=more)

    def act(self, who="gm"):
        return Act(self.users[who], self.campaign_id)

    def look(self, who="gm"):
        return Viewer.of(self.users[who].id, self.campaign_id)

    def browser(self, who):
        if who in self.browsers:
            return self.browsers[who]
        stranger = Browser(self.port)
        stranger.get(reverse("login"))
        return stranger

    def path(self, route, values):
        known = self.ids | values
        return reverse(route, kwargs={name: known[name] for name in routes()[route]})

    def stamp(self):
        return {"key": uuid4(), "seen": self.look().campaign.revision}

    def free_try(self, kind):
        """Grant another try, if this milestone's is used."""
        with suppress(Refusal):
            requests.grant_try(self.act(), *self.pair, kind=kind, reason="One more.")

    def freshen(self):
        """Move the bond, so that no page can be served from what it last showed."""
        return deeds.record_deed(self.act(), pc_ids=[self.pc.id], points={self.npc.id: 1})

    @contextmanager
    def rewinding(self):
        """Take back whatever is played inside, so that every sample starts from the same state."""
        start = self.look().campaign.revision
        yield
        entries = Entry.objects.filter(campaign=self.campaign_id)
        played = entries.filter(revision__gt=start)
        for entry in played.order_by("-revision"):
            entry.refresh_from_db()
            if entry.undone_by_id:
                continue
            if entry.action not in (UNDO, REDO):
                journal.undo(self.act(), entry.id)
            elif entries.filter(revision__lte=start, undone_by=entry).exists():
                journal.redo(self.act(), entry.id)
        # Left in the journal, these would soon be all that its pages show, and they are cheaper to draw.
        played.delete()
        Volume.objects.filter(campaign=self.campaign_id, number__gte=start // volumes.REVISIONS).delete()

    def lines(self):
        return access.lines(self.look()).filter(npc=self.npc.id, entry__undone_by=None).order_by("revision")
