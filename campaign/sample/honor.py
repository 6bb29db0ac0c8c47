"""The sample's codes, deeds and spending: honor.toml, played through."""

from campaign.actions import calendar, honor, honor_codes, honor_events, honor_spending, rests
from campaign.actions.honor_events import News
from campaign.actions.honor_spending import Pricing
from campaign.actions.rests import Condition
from campaign.models import HonorPost, Spend
from campaign.queries.honor_codes import Codes
from campaign.queries.honor_events import Deed
from campaign.sample.table import CAST, Table
from rules.calendar import Calendar, Date
from rules.honor_codes import PRINTED, Code, Event, Reason
from rules.honor_spending import Purchase

HONOR = CAST["honor"]


def introduce(table: Table) -> None:
    calendar.set_calendar(table.as_gm(), calendar=Calendar(start=Date(*HONOR["start"])))
    written = HONOR["own"]
    honor_codes.start_code(table.as_gm(), name=written["name"])
    key = _own_code(table).key
    honor_codes.write_code(
        table.as_gm(), key, **written | {"events": [Event("", **e) for e in written["events"]]}
    )
    for each in HONOR["followers"]:
        code = key if each["code"] == "own" else each["code"]
        honor.set_honor_terms(
            table.as_gm(),
            table.ids[each["who"]],
            code=code,
            institution=each["institution"],
            cr=each.get("cr", ""),
        )


def play_milestone(table: Table, number: int) -> None:
    own = {event.label: event.id for event in _own_code(table).events}
    for each in (deed for deed in HONOR["deeds"] if deed["milestone"] == number):
        reasons = [Reason(own.get(event, event)) for event in each["events"]]
        deed = Deed([table.ids[pc] for pc in each["pcs"]], reasons, text=each["text"])
        news = News(HonorPost.State(each.get("news", "landed")), each.get("days"))
        honor_events.record_honor(table.as_gm(), deed=deed, news=news)


def leave_waiting(table: Table) -> None:
    cleric = "Inez Tarrow"
    rests.call_rest(table.as_gm(), pc_ids=[table.ids[cleric]])
    condition = Condition(38, 17, 3, ["Wisdom"], {1: 1, 2: 1}, "Bless, and silence (she insisted)")
    rests.finish_rest(table.as_player(cleric), table.ids[cleric], condition=condition)

    loan, favor, claim = HONOR["loan"], HONOR["request"], HONOR["claim"]
    borrower = table.as_player(loan["pc"]), table.ids[loan["pc"]]
    honor_spending.ask_to_spend(*borrower, purchase=Purchase.LOAN, gp=loan["gp"], text=loan["text"])
    honor_spending.grant_purchase(table.as_gm(), Spend.objects.get(pc=borrower[1]).id, pricing=Pricing())
    honor_spending.ask_to_spend(
        table.as_player(favor["pc"]), table.ids[favor["pc"]], purchase=Purchase.FAVOR, text=favor["text"]
    )
    honor_events.claim_honor(
        table.as_player(claim["pc"]), table.ids[claim["pc"]], text=claim["text"], event=claim["event"]
    )


def _own_code(table: Table) -> Code:
    return next(code for key, code in Codes.of(table.look()).by_key.items() if key not in PRINTED)
