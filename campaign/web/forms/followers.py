from campaign import limits
from campaign.web.forms.fields import Number, Pasted, Tick, Words, ids

FOLLOWERS = {"text": Pasted(), "base": Words()}
FINDING = {"q": Words(limits.LINE), "gone": Tick(), "page": Number(1, 9_999, blank=1)}
TICKED = {"npc_ids": ids()}
