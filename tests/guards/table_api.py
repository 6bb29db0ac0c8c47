"""Every endpoint of the API once, as in `table.py`: its least role, and a call that succeeds in the scene."""

from campaign.models import Part
from tests.guards.api_calls import Attribute, read, write
from tests.guards.roles import GM, OTHER_PLAYER, PLAYER, SPECTATOR
from tests.guards.scene import EVENT, TODAY
from tests.guards.table_companions import HAWK, MULE, SQUIRE, WOLF

GIFT = {"text": "A compass.", "check": "Diplomacy"}
REASON = {"reason": "From my notes."}
DICE = {"die": 20, "their_die": 1}
RESTED = {"max_hp": 30, "current_hp": 9, "bab": 2}
PROPOSAL = {"version": Attribute("proposal.version")}
RUNNING = {"task_id": "{running}"}
CALENDAR = {"months": [{"name": "Wet", "days": 90}], "start": {"year": 2, "month": 1, "day": 3}}


def about(request, **fields):
    return {"body": {"version": Attribute(f"{request}.version"), **fields}, "request_id": f"{{{request}}}"}


ALWAYS = [
    read("get_campaign", SPECTATOR),
    read("list_members", GM),
    read("count_waiting", SPECTATOR, {"seen": 0}),
    read("get_inbox", GM, {"size": 500}),
    write("change_settings", GM, {"name": "The Ash Road", "xp_mode": "split"}),
    # Time
    read("list_unused_tries", GM),
    write("advance_milestone", GM, {"from_number": 2, "carry_for": ["{bren}"]}),
    write("set_milestone", GM, {"chapter": 3, "position": 2}),
    read("get_turnover", GM),
    write("end_session", GM, {"number": 2}),
    write("start_session", GM, {"after": 2}),
    write("label_session", GM, {"label": 40}),
    read("get_calendar", SPECTATOR),
    write("set_calendar", GM, CALENDAR),
    read("look_ahead", GM, {"days": 60}),
    write("move_date", GM, {"from_day": TODAY, "to_day": TODAY + 9}),
    # Characters
    read("list_pcs", SPECTATOR),
    read("get_pc", SPECTATOR),
    read("get_sheet", PLAYER),
    write("add_pc", GM, {"name": "Brennic", "level": 4, "charisma": 16}),
    write("edit_sheet", PLAYER, {"numbers": {"Bluff": 3, "Swim": None}}),
    write("answer_sheet_change", GM, {"version": Attribute("sheet_change.version"), "approve": True}),
    write("level_up", GM, {"from_levels": {"{bren}": 4}}),
    read("list_npcs", SPECTATOR),
    read("get_npc", SPECTATOR),
    read("get_portrait", SPECTATOR),
    write("add_npc", GM, {"name": "Harbormaster", "tags": ["docks"]}),
    write("edit_npc", GM, {"title": "Retired"}),
    write("edit_npcs", GM, {"npc_ids": ["{hesk}"], "edit": "introduce"}),
    write("add_tie", GM, {"other_id": "{orrin}", "label": "cousin"}),
    write("edit_tie", GM, {"label": "", "secret_label": ""}),
    read("get_loose_ends", GM, character_id="{bren}"),
    write("set_fate", GM, {"fate": "dead"}, character_id="{tam}"),
    write("set_archived", GM, {"archived": True}),
    write("withdraw_requests_of", GM, character_id="{vey}"),
    # The journal, and insight
    read("read_journal", SPECTATOR),
    read("follow_journal", SPECTATOR),
    read("list_dependents", GM),
    write("undo", PLAYER),
    write("redo", GM, entry_id="{undoing}"),
    read("find", SPECTATOR, {"q": "e"}),
    read("get_graph", SPECTATOR),
    read("get_spotlight", GM),
    read("get_recap", SPECTATOR, {"number": 1}),
    read("get_recap", GM, {"number": 1, "reader": "{bren}"}),
    write("share_recap", GM, {"clock": "session", "number": 1}),
]
BONDS = [
    read("get_bond_grid", GM),
    read("list_bonds", PLAYER),
    read("get_bond", PLAYER),
    read("get_forecast", GM, {"length": 5, "quality": "poor"}),
    write("set_terms", GM, {"affinity": "great", "available": False}),
    write("correct_bond", GM, {"rank": 3, "pay_xp": True, **REASON}),
    write("set_label", PLAYER, {"text": "romance"}),
    read("get_xp", PLAYER),
    write("mark_copied", PLAYER, {"total": 999}),
    read("get_picks", PLAYER),
    write("spend_picks", PLAYER, {"npc_ids": ["{dray}"]}),
    write("correct_picks", GM, {"unspent": 0, **REASON}),
    read("list_stories", PLAYER),
    read("list_ranks", GM),
    write("write_rank", GM, {"steps": [{"options": [{"check": "Bluff", "dc": 14}]}]}),
    write("write_note", PLAYER, {"text": "Ask about the brother."}),
    write("share_passage", PLAYER, {"rank": 1, "with_ids": ["{isaude}"]}),
    write("reply", GM, {"text": "It was my father’s."}),
    # Requests
    read("get_request", PLAYER),
    write("edit_request", PLAYER, **about("gift", **GIFT)),
    write("withdraw_request", PLAYER, **about("gift")),
    write("send_back", GM, **about("gift", note="Which map?")),
    write("grant_try", GM, {"kind": "gift", **REASON}, npc_id="{maelis}"),
    write("send_gift", PLAYER, GIFT | {"die": 11}),
    write("rate_gift", GM, **about("gift", quality="perfect", die=15)),
    write("give_gift", GM, {"check": "Bluff", "numbers": {"Bluff": 3}, "quality": "good", "die": 15}),
    read("get_gift_odds", GM),
    write("ask_rank_up", PLAYER),
    write("start_rank_up", GM, {"dice": [20, 20]}),
    write("answer_rank_up", GM, **about("rank_up", dice=[20, 1])),
    write("roll_step", PLAYER, **about("handed", option=0, seen_check="Diplomacy", die=1)),
    write("take_back", GM, **about("handed")),
    read("get_rank_up_odds", GM),
    write("claim_deed", PLAYER, {"text": "Held the bridge."}),
    write("answer_deed", GM, **about("deed", points=2)),
    write("record_deed", GM, {"pc_ids": ["{bren}"], "points": {"{orrin}": 2}}),
]
CONTACTS = [
    read("get_contact_grid", GM),
    read("list_contacts", PLAYER),
    read("get_contact", PLAYER),
    read("get_fallout", GM, npc_id="{tam}"),
    read("list_contact_types", GM),
    write("set_contact_types", GM, {"types": [{"name": "Smuggler"}], "first_level_wealth": 150}),
    write("edit_profile", GM, {"contact_type": "fence", "numbers": {"Bluff": 9}}),
    write("grant_contact", GM, {"trust": 3}, npc_id="{hesk}"),
    write("correct_contact", GM, {"trust": 5, "cadence": "yearly", **REASON}),
    write("end_contact", GM, {"others_lose": 1}),
    write("log_interaction", PLAYER, {"text": "Bailed the boat."}),
    write("count_interaction", GM, {"profound": False, "die": 20}),
    write("drop_interaction", PLAYER),
    write("raise_trust", PLAYER, {"die": 20}),
    read("list_absences", GM),
    write("settle_absences", GM, {"day": TODAY, "roll": True, "only": ["{absent}"], "dice": {"{absent}": 1}}),
    read("get_task_board", GM),
    read("get_task", GM, {"risk": 2, "cr": "1/2", "check": "Bluff"}),
    write("ask_task", PLAYER, {"text": "Carry a letter.", "enticement": True}),
    write("negotiate", GM, {"risk": 2, "cr": "4", "check": "Climb", "their": {"Climb": 9}, **DICE}),
    write("raise_risk", GM, {"risk": 3, **DICE}, **RUNNING),
    write("correct_task", GM, {"cr": "9", "dc_modifier": 1, "days_left": 3, **REASON}, **RUNNING),
    write("roll_task", GM, {"die": 12}, **RUNNING),
    write("report_task", GM, task_id="{decided}"),
    write("call_off_task", PLAYER),
    write("put_right", GM),
    write("let_fall", GM),
    write("win_back", GM, {"known": True}, trouble_id="{fallen}"),
    write("lift_penalty", GM, {"dc": True}, trouble_id="{fallen}"),
]
HONOR = [
    read("get_honor_overview", GM),
    read("get_honor", PLAYER),
    read("get_ledger", GM),
    write("adjust_honor", GM, {"points": -2, **REASON}),
    write("set_honor_terms", GM, {"code": "{code.key}", "institution": "The Guild", "cr": "6"}),
    write("renounce_code", PLAYER),
    read("list_affected", GM, pc_id="{retired}"),
    write("settle_notice", GM, {"avoiding": ["{dray}"]}, pc_id="{retired}"),
    read("list_codes", GM),
    write("start_code", GM, {"name": "The Vow", "copy_of": "{code.key}"}),
    write(
        "write_code", GM, {"name": "The Old Oath", "tenets": "", "events": [{"label": "Lying", "points": -2}]}
    ),
    write("record_honor", GM, {"pc_ids": ["{bren}"], "events": [{"event": EVENT}], "claim_id": "{claim}"}),
    write("make_known", GM, {"news": "traveling", "days": 2}),
    write("forget_deed", GM),
    write("claim_honor", PLAYER, {"text": "Kept my word.", "event": EVENT}),
    write("drop_claim", PLAYER),
    read("list_quotes", PLAYER, {"purchase": "gift", "gp": 9000}),
    write("ask_to_spend", PLAYER, {"purchase": "skill", "skill": "Bluff"}),
    write("grant_purchase", GM, {"risk": 2, "total": 7}),
    write("drop_spend", PLAYER),
    write("return_loan", GM, spend_id="{loan}"),
    write("allow_spend", GM, REASON, pc_id="{isaude}"),
]
RESTS = [
    read("list_rests", GM),
    read("get_rest", PLAYER),
    write("call_rest", GM, {"pc_ids": ["{isaude}"]}),
    write("finish_rest", PLAYER, RESTED | {"casts_with": ["Charisma"], "slots": [2]}),
    write("ask_for_rest", OTHER_PLAYER, pc_id="{isaude}"),
    write("drop_rest", PLAYER, pc_id="{pip}"),
    write("interrupt_rest", GM, {"call": Attribute("rest.revision")}),
    write("take_long_rest", GM),
    write("allow_rest", GM, REASON, pc_id="{retired}"),
]
RESTING = [
    read("get_companions_rest", SPECTATOR, stranger=OTHER_PLAYER, **HAWK),
    write("finish_companions_rest", SPECTATOR, RESTED, stranger=OTHER_PLAYER, **HAWK),
    write("join_rest", PLAYER, **WOLF),
]
COMPANIONS = [
    read("list_companions", SPECTATOR),
    *(read("get_companion", PLAYER, npc_id=npc) for npc in ("{wolf}", "{squire}")),
    read("get_companion", SPECTATOR, stranger=OTHER_PLAYER, **HAWK),
    write("add_companion", GM, {"kind": "familiar", "name": "Ember", "race": "bat", "waiver": "A gift."}),
    write("edit_companion", PLAYER, {"biography": "A runt."}, **HAWK),
    write("edit_companions_numbers", GM, {"skills": {"Swim": 1}, "numbers": {"Wisdom": 3}}, **HAWK),
    write("advance_companion", PLAYER, {"feats": ["Run"], "skills": {"Swim": 1}}, **HAWK),
    write("put_off", PLAYER, **HAWK),
    write("approve_proposal", GM, PROPOSAL, **WOLF),
    write("drop_proposal", PLAYER, PROPOSAL, **WOLF),
    write("handle_animal", PLAYER, {"command": "come", "die": 9}, **HAWK),
    write("teach", PLAYER, {"subject": "purpose", "name": "riding", "by_trainer": True}, **MULE),
    write("allow_lesson", GM, {"days": 10}),
    write("roll_lesson", PLAYER, {"die": 19}, lesson_id="{due_lesson}"),
    write("drop_lesson", PLAYER),
    read("get_leadership", PLAYER),
    write("grant_leadership", GM, {"waiver": "A title."}, pc_id="{isaude}"),
    write("set_leadership_modifiers", GM, {"ticks": {"cruel": True}, "cohort_deaths": 0, "alignment": "N"}),
    write("revoke_leadership", GM),
    read("list_followers", PLAYER),
    write("add_followers", PLAYER, {"followers": [{"name": "Mira"}]}),
    write("move_followers", PLAYER, {"npc_ids": ["{follower}"], "base": "The mill"}),
    write("lose_followers", GM, {"npc_ids": ["{follower}"], "how": "dead"}),
    write("record_loss", GM, {"how": "lost", "cause": "A trap."}, **HAWK),
    read("list_revivals", GM, **SQUIRE),
    write("revive", GM, {"spell": "reincarnate", "die": 40}, **SQUIRE),
    write("refuse_to_return", GM, **SQUIRE),
    write("bring_back", GM, npc_id="{cat}"),
    write("add_hook", GM, {"text": "It was a prince."}, **WOLF),
    write("edit_hook", GM, {"text": "It knows a shortcut."}),
    write("use_hook", GM),
    write("note_appearance", GM, **WOLF),
]

PARTS = {
    Part.BONDS: BONDS,
    Part.CONTACTS: CONTACTS,
    Part.HONOR: HONOR,
    Part.RESTS: [*RESTS, *RESTING],
    Part.COMPANIONS: [*COMPANIONS, *RESTING],
}
API = [*ALWAYS, *BONDS, *CONTACTS, *HONOR, *RESTS, *COMPANIONS, *RESTING]
READS = [call for call in API if call.method == "GET"]
WRITES = [call for call in API if call.method == "POST"]
