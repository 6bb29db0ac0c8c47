"""A row for every write of the API."""

from rules.honor_codes import PRINTED
from tests.benchmarks import companions, contacts, given, honor, insight
from tests.benchmarks.api import write
from tests.benchmarks.case import BULK

TEXT, REASON = {"text": "I mend her nets by lamplight."}, {"reason": "We misread the die."}
GIFT, DICE = {"check": "Diplomacy", **TEXT}, {"die": 20, "their_die": 1}
RESTED = {"max_hp": 40, "current_hp": 12, "bab": 3}
EVENTS = [{"label": each.label, "points": each.points} for each in PRINTED["political"].events]
CALENDAR = {"months": [{"name": "Wet", "days": 90}], "start": {"year": 2, "month": 1, "day": 3}}


def players(name, fields=None, **details):
    return write(name, fields, by="player", **details)


def the_pc(stage):
    return {"character_id": stage.pc.id, "pc_ids": [stage.pc.id]}


def a_deed_by_the_party(stage):
    return given.the_party(stage) | {"points": {str(stage.npc.id): 2}}


def the_levels(stage):
    return {"from_levels": {str(pc.id): pc.level for pc in stage.look().party}}


def a_pick(stage):
    return {"npc_ids": [given.a_pick(stage)["npc_ids"]]}


def tomorrow(stage):
    today = honor.the_time(stage)["from_day"]
    return {"from_day": today, "to_day": today + 1}


CAMPAIGN = [
    write("change_settings", {"name": "Renamed"}),
    write("advance_milestone", given=given.the_clock),
    write("set_milestone", {"chapter": 99, "position": 1}),
    write("end_session", given=honor.the_time),
    write("start_session", given=honor.the_time),
    write("label_session", {"label": 9_999}),
    write("set_calendar", CALENDAR),
    write("move_date", given=tomorrow),
    write("add_pc", {"name": "Wren", "level": 4, "charisma": 16}),
    players("edit_sheet", {"numbers": {"Diplomacy": 21}}),
    write("answer_sheet_change", {"approve": True}, given=given.a_sheet_change),
    write("level_up", given=the_levels, budget=BULK, note="the party"),
    write("add_npc", {"name": "Wren"}),
    write("edit_npc", {"title": "Retired"}),
    write("edit_npcs", {"edit": "tag", "tags": ["docks"]}, given=insight.a_page_of_npcs, budget=BULK),
    write("add_tie", {"label": "cousin"}, given=insight.another_npc),
    write("edit_tie", {"label": "cousin", "secret_label": ""}, given=insight.a_tie),
    write("set_fate", {"fate": "departed"}),
    write("set_archived", {"archived": True}),
    write("withdraw_requests_of", given=given.a_gift),
    write("undo", given=given.an_entry),
    write("redo", given=given.an_undo),
    write("reply", TEXT, given=given.a_line),
    write("share_recap", {"clock": "session", "number": 7}),
]
BONDS = [
    write("set_terms", {"affinity": "great"}),
    write("correct_bond", {"rank": 5, "points": 17, **REASON}),
    players("set_label", {"text": "old friends"}),
    players("mark_copied", {"total": 135}),
    players("spend_picks", given=a_pick),
    write("correct_picks", {"unspent": 9, **REASON}),
    write("write_rank", {"rank": 4, "steps": [{"options": [{"check": "Bluff", "dc": 14}]}] * 3}),
    players("write_note", TEXT),
    players("share_passage", given=given.a_passage),
    players("edit_request", GIFT, given=given.a_gift),
    players("withdraw_request", given=given.a_gift),
    write("send_back", {"note": "Which pie?"}, given=given.a_gift),
    write("grant_try", {"kind": "gift", **REASON}, given=given.a_gift),
    players("send_gift", GIFT, given=given.a_free_gift),
    write("rate_gift", {"quality": "good"}, given=given.a_gift),
    write("give_gift", GIFT | {"quality": "good"}, given=given.a_free_gift),
    players("ask_rank_up", given=given.a_ready_bond),
    write("start_rank_up", given=given.a_ready_bond),
    write("answer_rank_up", given=given.a_rank_up),
    players("roll_step", given=given.handed_dice),
    write("take_back", given=given.handed_dice),
    players("claim_deed", TEXT),
    write("answer_deed", {"points": 2}, given=given.a_deed),
    write("record_deed", given=a_deed_by_the_party),
]
CONTACTS = [
    write("set_contact_types", {"types": [{"name": "Ferryman"}], "first_level_wealth": 150}),
    write("edit_profile", {"contact_type": "snitch", "level": 6}),
    write("grant_contact", {"trust": 2}),
    write("correct_contact", {"trust": 2, **REASON}, given=contacts.a_contact),
    write("end_contact", given=contacts.a_contact),
    players("log_interaction", TEXT),
    write("count_interaction", {"profound": False}, given=contacts.an_interaction),
    write("drop_interaction", given=contacts.an_interaction),
    players("raise_trust", given=contacts.an_attempt),
    write("settle_absences", {"roll": True}, given=contacts.a_year_apart, budget=BULK, note="roll all"),
    players("ask_task", TEXT, given=contacts.a_contact),
    write("negotiate", contacts.TERMS, given=contacts.a_request),
    write("raise_risk", {"risk": 4, **DICE}, given=contacts.a_task),
    write("correct_task", {"cr": "9", "dc_modifier": 1, "days_left": 3, **REASON}, given=contacts.a_task),
    write("roll_task", given=contacts.a_task),
    write("report_task", TEXT, given=contacts.a_result),
    write("call_off_task", given=contacts.a_task),
    write("put_right", given=contacts.trouble),
    write("let_fall", given=contacts.trouble, budget=BULK, note="every contact"),
    write("win_back", {"known": True}, given=contacts.a_loss, budget=BULK, note="every contact"),
    write("lift_penalty", {"dc": True}, given=contacts.a_loss),
]
HONOR = [
    write("adjust_honor", {"points": -1, **REASON}, given=the_pc),
    write("set_honor_terms", {"code": "tribal", "institution": ""}, given=the_pc),
    players("renounce_code"),
    write("settle_notice", given=honor.a_renunciation),
    write("start_code", {"name": "Ours", "copy_of": "samurai"}),
    write("write_code", {"key": "political", "name": "The Council’s code", "tenets": "", "events": EVENTS}),
    write("record_honor", {"points": 2, **TEXT}, given=the_pc),
    write("record_honor", {"points": 2, **TEXT}, given=given.the_party, budget=BULK, note="the party"),
    write("make_known", given=honor.a_secret_deed),
    write("forget_deed", given=honor.a_secret_deed),
    players("claim_honor", TEXT),
    write("drop_claim", given=honor.a_claim),
    players("ask_to_spend", honor.GIFT, given=honor.a_free_spend),
    write("grant_purchase", {"risk": 2}, given=honor.a_request_to_spend),
    write("drop_spend", given=honor.a_request_to_spend),
    write("return_loan", given=honor.a_loan),
    write("allow_spend", REASON, given=honor.a_loan),
]
RESTS = [
    write("call_rest", given=the_pc),
    players("finish_rest", RESTED, given=honor.a_rest),
    players("ask_for_rest"),
    write("drop_rest", given=honor.a_request_to_rest),
    write("interrupt_rest", given=honor.a_rest),
    write("take_long_rest"),
    write("allow_rest", REASON, given=honor.a_finished_rest),
    players("finish_companions_rest", RESTED, given=companions.a_resting_wolf),
    players("join_rest", given=companions.a_rest),
]
COMPANIONS = [
    write("add_companion", {"kind": "familiar", "name": "Soot"}),
    players("edit_companion", {"biography": "A runt."}, given=companions.a_wolf),
    write("edit_companions_numbers", {"skills": {"Swim": 1}}, given=companions.a_wolf),
    players("advance_companion", {"feats": ["Dodge"]}, given=companions.a_level),
    players("put_off", given=companions.a_level),
    write("approve_proposal", given=companions.a_proposal),
    write("drop_proposal", given=companions.a_proposal),
    players("handle_animal", {"command": "Jump.", "push": True}, given=companions.a_wolf),
    players("teach", {"subject": "trick", "name": "seek", "by_trainer": True}, given=companions.a_wolf),
    write("allow_lesson", given=companions.a_lesson("player")),
    players("roll_lesson", {"die": 20}, given=companions.a_lesson("gm")),
    players("drop_lesson", given=companions.a_lesson("gm")),
    write("grant_leadership", given=companions.no_leadership),
    write("set_leadership_modifiers", {"ticks": {"cruel": True}, "cohort_deaths": 0, "alignment": "N"}),
    write("revoke_leadership"),
    write("add_followers", {"followers": [{"name": "Mira"}]}),
    write("move_followers", {"base": "The mill"}, given=companions.twenty_followers, budget=BULK, note="20"),
    write("lose_followers", {"how": "dead"}, given=companions.twenty_followers, budget=BULK, note="20"),
    write("record_loss", {"how": "dead", "blamed": True}, given=companions.the_cohort),
    write("revive", {"spell": "raise_dead", "remains": "whole"}, given=companions.a_loss("dead")),
    write("refuse_to_return", given=companions.a_loss("dead")),
    write("bring_back", given=companions.a_loss("lost")),
    write("add_hook", TEXT, given=companions.the_cohort),
    write("edit_hook", TEXT, given=companions.a_hook),
    write("use_hook", given=companions.a_hook),
    write("note_appearance", given=companions.the_cohort),
]
CASES = [*CAMPAIGN, *BONDS, *CONTACTS, *HONOR, *RESTS, *COMPANIONS]
