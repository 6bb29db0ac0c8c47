"""The rows for honor, game sessions, the calendar and short rests, with what must be so before each."""

from campaign.actions import honor, honor_events, honor_spending, rests
from campaign.actions.honor_events import News
from campaign.actions.honor_spending import Pricing
from campaign.actions.rests import Condition
from campaign.models import HonorClaim, HonorPost, Spend
from campaign.queries.honor_events import Deed
from rules.calendar import MONTHS
from rules.honor_codes import PRINTED, Reason
from rules.honor_spending import Purchase
from tests.benchmarks.case import BULK, PAGE, both, get, post

REASON = {"reason": "A feast day."}
PREVIEW = {"preview": "on"}
GIFT = {"purchase": "gift", "gp": 9_000, "text": "A horse."}
RESTED = {"max_hp": 40, "current_hp": 12, "bab": 3, "casts_with": "Charisma", "slots": [1, 1]}
EVENTS = PRINTED["political"].events
CODE = {
    "code_key": "political",
    "name": "The Council's code",
    **{name: [getattr(event, name) for event in EVENTS] for name in ("id", "label", "points", "once_per")},
    **{
        name: [value] * len(EVENTS) for name, value in {"scope": "one", "per_gp": "", "condition": ""}.items()
    },
}
CALENDAR = {
    "month_name": [month.name for month in MONTHS],
    "month_days": [month.days for month in MONTHS],
    "day": 1,
    "month": 1,
    "year": 900,
    "leap_every": 4,
}


def the_pc(stage):
    return {"character_id": stage.pc.id, "pc_ids": stage.pc.id}


def a_party_event(stage):
    return {"pc_ids": [pc.id for pc in stage.look().party], "events": ["general_09", "general_04"]}


def a_secret_deed(stage):
    deed, news = Deed([stage.pc.id], [Reason("general_06")]), News(HonorPost.State.UNWITNESSED)
    return {"deed": honor_events.record_honor(stage.act(), deed=deed, news=news).revision}


def a_claim(stage):
    honor_events.claim_honor(stage.act("player"), stage.pc.id, text="I held the gate.")
    return {"claim_id": HonorClaim.objects.get(pc=stage.pc).id}


def a_request_to_spend(stage):
    """The sample leaves this PC's favor waiting."""
    return {"spend_id": Spend.objects.get(pc=stage.pc, state=Spend.State.WAITING).id}


def a_free_spend(stage):
    honor_spending.drop_spend(stage.act(), a_request_to_spend(stage)["spend_id"])


def a_loan(stage):
    a_free_spend(stage)
    honor_spending.ask_to_spend(stage.act(), stage.pc.id, purchase=Purchase.LOAN, gp=100, text="A ring.")
    asked = a_request_to_spend(stage)
    honor_spending.grant_purchase(stage.act(), asked["spend_id"], pricing=Pricing(cost=0))
    return asked


def a_renunciation(stage):
    honor.renounce_code(stage.act("player"), stage.pc.id)


def scores(stage):
    ids = [npc.id for npc in stage.npcs[:40]]
    return {"character_ids": ids, "score": [""] * len(ids), "cr": ["12"] * len(ids)}


def the_time(stage):
    campaign = stage.look().campaign
    return {
        "number": campaign.session.number,
        "after": campaign.session.number,
        "from_day": campaign.days.elapsed,
    }


def a_request_to_rest(stage):
    rests.ask_for_rest(stage.act("player"), stage.pc.id)


def a_rest(stage):
    return {"call": rests.call_rest(stage.act(), pc_ids=[stage.pc.id]).revision}


def a_finished_rest(stage):
    a_rest(stage)
    rests.finish_rest(stage.act("player"), stage.pc.id, condition=Condition(40, 12, 3))


CASES = [
    get("honor"),
    *both("pc_honor"),
    get("npc_honor"),
    get("honor_positions"),
    get("code", {"code_key": "political"}),
    get("calendar"),
    get("rests"),
    *both("pc_rest", given=a_rest),
    get("record_honor", on="table"),
    get("claim_honor", by="player", on="pc_honor"),
    get("ask_to_spend", by="player", on="pc_honor", given=a_free_spend),
    get("renounce", by="player", on="pc_honor"),
    get("settle_notice", on="table", given=a_renunciation),
    get("end_session", on="table"),
    get("start_session", on="table"),
    get("move_date", on="table"),
    post("record_honor", PREVIEW, on="table", given=a_party_event, budget=PAGE, note="preview"),
    post("ask_to_spend", GIFT | PREVIEW, by="player", on="pc_honor", budget=PAGE, note="preview"),
    post("pc_rest", RESTED | PREVIEW, by="player", on="pc_rest", budget=PAGE, note="preview"),
    post("move_date", {"days": 90} | PREVIEW, on="table", given=the_time, budget=PAGE, note="preview"),
    post("claim_honor", {"text": "I held the gate."}, by="player", on="pc_honor"),
    post("ask_to_spend", GIFT, by="player", on="pc_honor", given=a_free_spend),
    post("renounce", by="player", on="pc_honor"),
    post("ask_for_rest", by="player", on="pc_rest"),
    post("pc_rest", RESTED, by="player", on="pc_rest", given=a_rest),
    post("record_honor", {"events": "general_06"}, on="table", given=the_pc),
    post("record_honor", on="table", given=a_party_event, budget=BULK, note="the party"),
    post("make_known", on="honor", given=a_secret_deed),
    post("forget_deed", on="honor", given=a_secret_deed),
    post("drop_claim", on="table", given=a_claim),
    post("grant_purchase", {"risk": 1}, on="table", given=a_request_to_spend),
    post("drop_spend", on="table", given=a_request_to_spend),
    post("return_loan", on="table", given=a_loan),
    post("allow_spend", REASON, on="pc_honor", given=a_loan),
    post("settle_notice", on="table", given=a_renunciation),
    post("adjust_honor", {"points": -1, **REASON}, on="pc_honor", given=the_pc),
    post("honor_terms", {"code": "tribal"}, on="pc_honor", given=the_pc),
    post("honor_positions", on="honor_positions", given=scores, budget=BULK, note="40 rows"),
    post("start_code", {"name": "Ours", "copy_of": "samurai"}, on="honor"),
    post("code", CODE, on="code"),
    post("end_session", on="table", given=the_time),
    post("start_session", on="table", given=the_time),
    post("label_session", {"label": 9_999}, on="settings"),
    post("move_date", {"days": 1}, on="table", given=the_time),
    post("move_date", {"days": 365}, on="table", given=the_time, budget=BULK, note="a year"),
    post("calendar", CALENDAR, on="calendar"),
    post("rests", on="rests", given=the_pc),
    post("drop_rest", on="table", given=a_request_to_rest),
    post("interrupt_rest", on="table", given=a_rest),
    post("long_rest", on="rests"),
    post("allow_rest", REASON, on="pc_rest", given=a_finished_rest),
]
