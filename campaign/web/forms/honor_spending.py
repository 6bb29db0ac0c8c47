from campaign import limits
from campaign.actions.honor_spending import MOST_DICE
from campaign.web.forms.fields import Number, Prose, Words, gp, one_of
from rules.contacts import LEAST_RISK, MOST_RISK
from rules.honor_spending import SIDES, Purchase

PURCHASE = {"purchase": one_of(Purchase, coerce=Purchase), "gp": gp()}
ASKING = {**PURCHASE, "skill": Words(), "text": Words(limits.LINE)}
PRICING = {
    "risk": Number(LEAST_RISK, MOST_RISK, required=False),
    "dice": Number(1, MOST_DICE, required=False),
    "total": Number(1, MOST_DICE * SIDES, required=False),
    "cost": Number(0, limits.POINTS, required=False),
    "reply": Prose(),
}
