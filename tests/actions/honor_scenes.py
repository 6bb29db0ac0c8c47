"""Moves and readings for the scenes about honor, game sessions, dates and rests."""

from campaign.actions import calendar, honor, honor_events, honor_spending, pcs, rests, sessions
from campaign.actions.honor_events import AT_ONCE, News
from campaign.actions.honor_spending import Pricing
from campaign.actions.journal import redo, undo
from campaign.models import HonorLedger, HonorPost, Spend
from campaign.queries import rests as rest_queries
from campaign.queries.honor_events import Deed
from rules.honor_codes import Reason
from rules.honor_spending import Purchase

UNSEEN = News(HonorPost.State.UNWITNESSED)
EVERYTHING = 10_000


def in_days(days=None):
    return News(HonorPost.State.TRAVELING, days)


class Game:
    """Bren begins with 17 honor and Isaude with 21. Unless a scene says otherwise, it is about Bren."""

    def __init__(self, cast):
        self.cast = cast
        self.gm, self.player = cast.gm.act, cast.bren_player.act

    def ledger(self, who=None):
        who = who or self.cast.bren
        return HonorLedger.objects.get(**{type(who).__name__.lower(): who})

    @property
    def score(self):
        return self.ledger().score

    @property
    def scores(self):
        return self.score, self.ledger(self.cast.isaude).score

    @property
    def sheet(self):
        return self.cast.gm.look().pcs[self.cast.bren.id].sheet

    def posts(self, who=None):
        """What each landed post after the first asked for, and what it got."""
        rows = HonorPost.objects.filter(ledger=self.ledger(who), number__gt=1).order_by("number")
        return list(rows.values_list("asked", "applied"))

    def record(self, *events, who=None, news=AT_ONCE, dice=(), claim_id=None, **details):
        reasons = [Reason(event) if isinstance(event, str) else event for event in events]
        deed = Deed([pc.id for pc in who or [self.cast.bren]], reasons, **details)
        return honor_events.record_honor(self.gm(*dice), deed=deed, news=news, claim_id=claim_id)

    def adjust(self, points=None, who=None, score=None):
        who = who or self.cast.bren
        return honor.adjust_honor(self.gm(), who.id, reason="So it goes", points=points, score=score)

    def follow(self, code, who=None, institution="", **details):
        who = who or self.cast.bren
        return honor.set_honor_terms(self.gm(), who.id, code=code, institution=institution, **details)

    def renounce(self):
        return honor.renounce_code(self.player(), self.cast.bren.id)

    def edit(self, **values):
        return pcs.edit_sheet(self.gm(), self.cast.bren.id, **values)

    def ask(self, purchase=Purchase.SKILL, skill="Diplomacy", text="Dray’s warhorse", gp=None):
        return honor_spending.ask_to_spend(
            self.player(), self.cast.bren.id, purchase=purchase, skill=skill, text=text, gp=gp
        )

    def spend(self, state=Spend.State.WAITING):
        return Spend.objects.filter(pc=self.cast.bren, state=state).earliest("sequence")

    def grant(self, *faces, **pricing):
        return honor_spending.grant_purchase(self.gm(*faces), self.spend().id, pricing=Pricing(**pricing))

    def buy(self, *faces, **request):
        self.ask(**request)
        return self.grant(*faces)

    def borrow(self, *faces):
        return self.buy(*faces, purchase=Purchase.LOAN, gp=2_000 * len(faces))

    def give_back(self):
        return honor_spending.return_loan(self.gm(), self.spend(Spend.State.ON_LOAN).id)

    def allow_spend(self):
        return honor_spending.allow_spend(self.gm(), self.cast.bren.id, reason="A long evening")

    @property
    def session(self):
        return self.cast.gm.look().campaign.session

    def end_session(self):
        return sessions.end_session(self.gm(), number=self.session.number)

    def next_session(self):
        return sessions.start_session(self.gm(), after=self.session.number)

    @property
    def day(self):
        return self.cast.gm.look().campaign.days.elapsed

    def wait(self, days=1):
        today = self.day
        return calendar.move_date(self.gm(), from_day=today, to_day=today + days)

    @property
    def rest(self):
        return rest_queries.of_pc(self.cast.gm.look(), self.cast.bren).rest

    def call_rest(self, *who):
        return rests.call_rest(self.gm(), pc_ids=[pc.id for pc in who or [self.cast.bren]])

    def finish_rest(self, numbers=None, **condition):
        condition = rests.Condition(**{"max_hp": 30, "current_hp": 10, "bab": 2} | condition)
        return rests.finish_rest(self.player(), self.cast.bren.id, condition=condition, numbers=numbers)

    def take_rest(self):
        self.call_rest()
        return self.finish_rest()

    def allow_rest(self):
        return rests.allow_rest(self.gm(), self.cast.bren.id, reason="A healing spring")

    def undo(self, entry, seen=EVERYTHING):
        return undo(self.gm(), entry.id, seen=seen)

    def redo(self, entry):
        return redo(self.gm(), entry.id)
