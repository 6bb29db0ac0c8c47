"""Every route once: the least role that may call it, and a call that succeeds in the scene.

`get` is a page, `post` an action, and `form` both. Keywords replace the URL's usual ARGUMENTS.
The roles are stated here, not read from the views, so that opening a view by mistake fails.
A route of a part that a table can switch off goes in that part's list. Some have files of their own.
"""

from dataclasses import replace
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.actions.accounts import setup_token
from campaign.models import Part
from tests.guards.roles import ANONYMOUS, GM, OTHER_PLAYER, OUTSIDER, OWNER, PLAYER, SPECTATOR
from tests.guards.routes import OWN_NAME, form, get, post
from tests.guards.scene import EVENT, TODAY
from tests.guards.table_companions import COMPANIONS, RESTING
from tests.guards.table_contacts import CONTACTS, FAVOR
from tests.guards.table_discord import DISCORD
from tests.guards.table_insight import INSIGHT
from tests.guards.table_transfer import TRANSFER, csv_of
from tests.password import PASSWORD


def picture():
    Image.new("RGB", (4, 4)).save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("face.png", file.getvalue())


NEW = "seven gulls at dawn"
ACCOUNT = {"username": "newcomer", "password1": NEW, "password2": NEW}
GIFT = {"text": "A compass.", "check": "Diplomacy"}
SHEET = {"name": "Brennic", "level": 4, "charisma": 16, "n:Diplomacy": 9, "portrait": picture}
NPC = {"name": "Harbormaster", "track": "open", "met": "on", "tags": "docks", "portrait": picture}
RANK = {"reveal": "A letter.", "row": ["step", "check"], "line": "", "check": "Bluff", "detail": "", "dc": 14}
GRID = {"npc_ids": "{hesk}", "rank": 4, "points": 13, "affinity": "Good", "failures": 1, "step": 1}
BOND = {"rank": 3, "points": 9, "failures": 1, "passed": 0, "pay_xp": "on", "reason": "From my notes."}
DATE = {"year": 2, "month": 2, "day": 3}
DEED = {"pc_ids": ["{bren}", "{isaude}"], "events": EVENT, "points": 1, "text": "Held the gate."}
EVENT_ROW = {
    "id": "",
    "label": "Lying",
    "points": -2,
    "scope": "one",
    "once_per": "",
    "per_gp": "",
    "condition": "",
}
RESTED = {"max_hp": 30, "current_hp": 9, "bab": 2, "casts_with": "Wisdom", "n:Wisdom": 16, "slots": [1, 1]}
SETTINGS = {
    "name": "The Ash Road",
    "milestones_per_chapter": 4,
    "figures": "1 2 3 4 5 6 7 8 9 10",
    "default_dc_base": 12,
    "default_dc_per_rank": 2,
    "xp_mode": "split",
}


def about(request, **fields):
    """The arguments of a call about one of the scene's open requests."""
    return {"form": {"version": f"{{{request}.version}}", **fields}, "request_id": f"{{{request}}}"}


ALWAYS = [
    # Accounts
    get("healthz", ANONYMOUS),
    post("healthz", ANONYMOUS, writes=False),
    *form("login", ANONYMOUS, {"username": "outsider", "password": PASSWORD}),
    get("logout", ANONYMOUS),
    post("logout", ANONYMOUS, writes=False),
    *form("setup", ANONYMOUS, ACCOUNT, token=setup_token),
    *form("sign_up", ANONYMOUS, ACCOUNT),
    *form("join", ANONYMOUS, ACCOUNT),
    *form("password", OUTSIDER, {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}),
    get("forgotten", ANONYMOUS),
    post("forgotten", ANONYMOUS, {"name": "outsider"}, writes=False),
    get("reset", ANONYMOUS, uidb64="MQ", token="spent"),
    post("reset", ANONYMOUS, writes=False, uidb64="MQ", token="spent"),
    *form("account", OUTSIDER, {"email": "me@example.org", "password": PASSWORD}),
    post("delete_account", OUTSIDER, {"typed_name": OWN_NAME, "password": PASSWORD}, but=(OUTSIDER, OWNER)),
    # Campaigns and members
    post("hand_campaign", OWNER, {"member_id": "{member}"}),
    *form("home", OUTSIDER, {"name": "The Ash Road"}),
    post("open_sample", OUTSIDER),
    *form("settings", GM, SETTINGS),
    post("delete_campaign", OWNER, {"typed_name": "{campaign.name}"}),
    *form("members", GM, {"role": "player", "pc_id": "{bren}", "days": 7}),
    get("invitation", GM),
    post("revoke", GM),
    post("set_role", GM, {"role": "spectator"}),
    post("remove_member", GM),
    post("assign_pc", GM, {"member_id": "{member}"}),
    *form("tokens", SPECTATOR, {"name": "A bot", "may_act": "on"}),
    replace(post("revoke_token", PLAYER), only=True),
    post("leave", SPECTATOR, but=OWNER),
    # The table and the clock
    get("table", SPECTATOR),
    get("inbox", GM, {"size": 999}),
    *form("advance", GM, {"from_number": 2, "name": "The gate", "carry_for": ["{bren}", "{isaude}"]}),
    post("set_milestone", GM, {"chapter": 3, "position": 2}),
    *form("end_session", GM, {"number": 2}),
    *form("start_session", GM, {"after": 2}),
    post("label_session", GM, {"label": 40}),
    get("move_date", GM, {"days": 9}),
    post("move_date", GM, {"from_day": TODAY, "days": 9}),
    post("move_date", GM, {"from_day": TODAY, "by": "date", **DATE, "preview": ""}, writes=False),
    *form("calendar", GM, {"month_name": ["Wet", "Dry"], "month_days": [90, 60], "leap_every": 4, **DATE}),
    # PCs
    get("party", SPECTATOR),
    get("pc", SPECTATOR),
    *form("add_pc", GM, SHEET),
    *form("sheet", PLAYER, SHEET),
    post("answer_sheet_change", GM, {"version": "{sheet_change.version}", "approve": "on"}),
    *form("level_up", GM, {"pc_ids": "{bren}", "level:{bren}": 4, "charisma:{bren}": 14}),
    # NPCs and fates
    get("npcs", SPECTATOR),
    get("npc", SPECTATOR),
    get("portrait", SPECTATOR),
    *form("add_npc", GM, NPC),
    *form("edit_npc", GM, NPC),
    *form("paste_npcs", GM, {"names": "Anwen\nBerrit", "met": "on"}),
    post("switch_npc", GM, {"set": "met"}, npc_id="{hesk}"),
    *form("fate", GM, {"fate": "dead"}, character_id="{tam}"),
    post("fate", GM, {"fate": "hostile", "announced": "on"}, character_id="{vey}"),
    post("archive", GM, {"archived": "on"}, character_id="{bren}"),
    post("withdraw_requests", GM, character_id="{vey}"),
    *INSIGHT,
    *TRANSFER,
    *DISCORD,
    # The journal
    get("journal", SPECTATOR),
    get("undo", GM),
    post("undo", PLAYER),
    post("redo", GM, entry_id="{undoing}"),
]

BONDS = [
    get("cell", GM),
    csv_of("bonds"),
    get("forecast", GM, {"length": 5}),
    *form("positions", GM, {"text": "PC,NPC,Rank\nBren,Dray,5\nIsaude,Hesk,2"}),
    *form("pc_positions", GM, GRID),
    *form("picks", PLAYER, {"npc_ids": "{dray}"}),
    post("correct_picks", GM, {"unspent": 0, "reason": "Spent on paper."}),
    *form("xp", PLAYER, {"total": 999}),
    get("story", PLAYER),
    *form("rank", GM, RANK),
    get("bond", PLAYER),
    post("terms", GM, {"affinity": 5, "affinity_hidden": "on", "available": "false"}),
    post("correct_bond", GM, BOND),
    post("label", PLAYER, {"text": "romance"}),
    post("note", PLAYER, {"text": "Ask about the brother."}),
    post("share", PLAYER, {"rank": 1, "with_ids": "{isaude}"}),
    post("grant_try", GM, {"kind": "gift", "reason": "A feast day."}, npc_id="{maelis}"),
    # Gifts, rank-ups and deeds
    *form("send_gift", PLAYER, GIFT | {"die": 11, "then_rank_up": "on"}),
    post("give_gift", GM, GIFT | {"check": "Bluff", "n:Bluff": 3, "quality": 4, "die": 15, "reply": "Oh!"}),
    post("gift_odds", GM, GIFT, writes=False),
    post("rate_gift", GM, **about("gift", quality=5, die=15, interaction="on")),
    post("ask_rank_up", PLAYER, {"text": "On the quay."}),
    post("start_rank_up", GM, {"dice": [20, 20]}),
    post("rank_up_odds", GM, writes=False),
    post("answer_rank_up", GM, **about("rank_up", dice=[20, 1], reply="Not yet.")),
    post("roll_step", PLAYER, **about("handed", option=0, seen_check="Diplomacy", die=1)),
    post("take_back", GM, **about("handed")),
    *form("claim_deed", PLAYER, {"text": "Held the bridge."}),
    post("answer_deed", GM, **about("deed", points=2, reply="I owe you.", interaction="on")),
    *form("record_deed", GM, {"pc_ids": ["{bren}", "{isaude}"], "npc_ids": "{orrin}", "points": 2}),
    get("edit_request", PLAYER),
    post("edit_request", PLAYER, **about("gift", **GIFT)),
    post("edit_request", PLAYER, **about("sent_back", text="Last night.")),
    post("withdraw", PLAYER, **about("gift")),
    post("send_back", GM, **about("gift", note="Which map?")),
    *form("reply", GM, {"text": "It was my father’s."}),
    *form("reply", GM, {"text": "So you remembered me."}, line_id="{pick_line}"),
]

HONOR = [
    # Ledgers and codes
    get("honor", GM),
    csv_of("honor"),
    get("pc_honor", PLAYER),
    get("npc_honor", GM),
    *form("honor_positions", GM, {"character_ids": ["{bren}", "{hesk}"], "score": [40, ""], "cr": ["", "½"]}),
    post("adjust_honor", GM, {"points": -2, "reason": "A slight."}),
    post("adjust_honor", GM, {"score": 0, "reason": "Disgraced."}, character_id="{bren}"),
    post("honor_terms", GM, {"code": "{code.key}", "institution": "The Guild", "cr": "6"}),
    post("honor_terms", GM, {"code": "general"}, character_id="{retired}"),
    *form("renounce", PLAYER, {}),
    *form("settle_notice", GM, {"text": "Cast out.", "avoiding": "{dray}"}, pc_id="{retired}"),
    post("start_code", GM, {"name": "The Vow", "copy_of": "{code.key}"}),
    *form("code", GM, {"name": "The Old Oath", "tenets": "Never lie.", **EVENT_ROW}),
    post("code", GM, {"name": "Decency", **EVENT_ROW}, code_key="general"),
    # Events
    get("record_honor", GM, {"claim_id": "{claim}"}),
    post("record_honor", GM, DEED | {"claim_id": "{claim}"}),
    post("record_honor", GM, DEED | {"news": "traveling"}),
    post("record_honor", GM, DEED | {"preview": ""}, writes=False),
    post("make_known", GM),
    post("forget_deed", GM),
    *form("claim_honor", PLAYER, {"text": "Kept my word.", "event": EVENT}),
    post("drop_claim", PLAYER, {"note": "Nobody saw."}),
    # Spending
    *form("ask_to_spend", PLAYER, {"purchase": "skill", "skill": "Bluff"}),
    post("ask_to_spend", PLAYER, {"purchase": "gift", "gp": 9000, "preview": ""}, writes=False),
    post("grant_purchase", GM, {"risk": 2, "total": 7, "reply": "Stay the night."}),
    post("drop_spend", PLAYER, {"note": "The inn is full."}),
    post("return_loan", GM, spend_id="{loan}"),
    post("allow_spend", GM, {"reason": "A long evening."}, pc_id="{isaude}"),
]

RESTS = [
    *form("rests", GM, {"pc_ids": ["{isaude}", "{pip}"]}),
    *form("pc_rest", PLAYER, RESTED),
    post("pc_rest", PLAYER, RESTED | {"preview": ""}, writes=False),
    post("ask_for_rest", OTHER_PLAYER, pc_id="{isaude}"),
    post("drop_rest", PLAYER, pc_id="{pip}"),
    post("interrupt_rest", GM, {"call": "{rest.revision}"}),
    post("long_rest", GM),
    post("allow_rest", GM, {"reason": "A safe house."}, pc_id="{retired}"),
]

PARTS = {
    Part.BONDS: BONDS,
    Part.CONTACTS: CONTACTS,
    Part.HONOR: [*HONOR, FAVOR],
    Part.RESTS: [*RESTS, *RESTING],
    Part.COMPANIONS: [*COMPANIONS, *RESTING],
}
CALLS = [*ALWAYS, *BONDS, *CONTACTS, *HONOR, *RESTS, *COMPANIONS, *RESTING]
PAGES = [call for call in CALLS if call.method == "GET"]
POSTS = [call for call in CALLS if call.method == "POST"]
