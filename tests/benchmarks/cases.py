"""Every route, as it is really used. A new route needs a line here."""

from tests.benchmarks import (
    api_reads,
    api_writes,
    companions,
    contacts,
    discord,
    given,
    honor,
    insight,
    transfer,
)
from tests.benchmarks.case import BULK, NPC_LIST, ONE_NPC, PAGE, UNBUDGETED, both, get, post

TEXT = {"text": "I mend her nets by lamplight."}
GIFT = {"check": "Diplomacy", **TEXT}
REASON = {"reason": "We misread the die."}
PREVIEW = {"preview": "on"}
RANK = {
    "rank": 4,
    "scene": "A quiet word on the sea wall.",
    "reveal": "She never meant to stay.",
    "row": ["step", "check"] * 3,
    "line": ["Win her over."] * 3,
    "check": ["Diplomacy"] * 3,
    "detail": [""] * 3,
    "dc": [18] * 3,
}
CORRECTION = {"rank": 5, "points": 17, "failures": 2, "passed": 0, **REASON}

PAGES = [
    *both("npcs", budget=NPC_LIST),
    get("npcs", {"q": "ar"}, budget=NPC_LIST, note="searched"),
    *both("npc", budget=ONE_NPC),
    get("table"),
    get("inbox"),
    *both("pc"),
    get("pc", by="player", given=given.another_pc, note="another's"),
    get("pc", by="player", given=given.handed_dice, note="with the dice"),
    *both("bond"),
    *both("story"),
    *both("sheet"),
    *both("xp"),
    *both("picks"),
    *both("party"),
    *both("journal"),
    get("journal", {"topic": "story"}, by="player", note="one kind"),
    get("journal", given=given.a_filter, note="one bond"),
    get("undo", given=given.an_old_entry, budget=BULK, note="cascading"),
    get("add_pc"),
    get("add_npc"),
    get("edit_npc"),
    get("paste_npcs"),
    get("rank", {"rank": 4}),
    get("fate"),
    get("positions"),
    get("pc_positions"),
    get("members"),
    get("tokens"),
    get("invitation", given=given.an_invitation),
    get("settings"),
    get("portrait", by="player", given=given.a_portrait),
    get("home"),
    get("password"),
    get("account"),
    get("forgotten", by="stranger"),
    get("reset", {"uidb64": "MQ", "token": "spent"}, by="stranger"),
    get("login", by="stranger"),
    get("sign_up", by="stranger"),
    get("setup", by="stranger", given=given.the_setup_link),
    get("join", by="stranger", given=given.an_invitation),
]

DIALOGS = [
    get("cell", on="table", given=given.a_free_gift),
    get("send_gift", by="player", on="pc", given=given.a_free_gift),
    get("claim_deed", by="player", on="bond"),
    get("edit_request", by="player", on="pc", given=given.a_gift),
    get("record_deed", on="table"),
    get("level_up", on="table"),
    get("advance", on="table"),
    get("reply", on="journal", given=given.a_line),
    post("gift_odds", GIFT | PREVIEW, on="table", budget=PAGE),
    post("rank_up_odds", PREVIEW, on="table", given=given.a_ready_bond, budget=PAGE),
    post("paste_npcs", PREVIEW, on="paste_npcs", given=given.pasted_names(50), budget=PAGE, note="preview"),
    post("positions", PREVIEW, on="positions", given=given.pasted_positions(30), budget=PAGE, note="preview"),
]

PLAYER_ACTIONS = [
    post("send_gift", GIFT, by="player", on="pc", given=given.a_free_gift),
    post("ask_rank_up", by="player", on="pc", given=given.a_ready_bond),
    post("roll_step", by="player", on="pc", given=given.handed_dice),
    post("edit_request", GIFT, by="player", on="pc", given=given.a_gift),
    post("withdraw", by="player", on="pc", given=given.a_gift),
    post("claim_deed", TEXT, by="player", on="bond"),
    post("note", TEXT, by="player", on="bond"),
    post("label", {"text": "old friends"}, by="player", on="bond"),
    post("share", by="player", on="bond", given=given.a_passage),
    post("picks", by="player", on="picks", given=given.a_pick),
    post("sheet", {"n:Diplomacy": 21}, by="player", on="sheet", given=given.a_sheet),
    post("xp", {"total": 135}, by="player", on="xp"),
    post("leave", by="player", on="home", given=given.a_second_campaign),
]

GM_ACTIONS = [
    post("rate_gift", {"quality": 4}, on="table", given=given.a_gift),
    post("rate_gift", {"quality": 4}, on="inbox", given=given.a_gift),
    post("give_gift", GIFT | {"quality": 4}, on="table", given=given.a_free_gift),
    post("answer_rank_up", on="table", given=given.a_rank_up),
    post("start_rank_up", on="table", given=given.a_ready_bond),
    post("take_back", on="table", given=given.handed_dice),
    post("answer_deed", {"points": 2}, on="table", given=given.a_deed),
    post("send_back", {"note": "Which pie?"}, on="table", given=given.a_gift),
    post("record_deed", {"points": 2, **TEXT}, on="table", given=given.the_pair),
    post("answer_sheet_change", {"approve": "on"}, on="table", given=given.a_sheet_change),
    post("level_up", on="table", given=given.the_party, budget=BULK, note="the party"),
    post("advance", on="table", given=given.the_clock),
    post("advance", on="table", given=given.an_absence, budget=BULK, note="carrying tries over"),
    post("grant_try", {"kind": "gift", **REASON}, on="bond", given=given.a_gift),
    post("terms", {"affinity": -2}, on="bond"),
    post("correct_bond", CORRECTION, on="bond"),
    post("correct_picks", {"unspent": 9, **REASON}, on="picks"),
    post("reply", TEXT, on="journal", given=given.a_line),
    post("undo", on="journal", given=given.an_entry),
    post("undo", on="table", given=given.an_entry),
    post("undo", {"all": "on"}, on="undo", given=given.an_old_entry, budget=BULK, note="cascading"),
    post("redo", on="journal", given=given.an_undo),
    post("add_pc", {"name": "Wren"}, on="add_pc", given=given.a_sheet),
    post("add_npc", {"name": "Wren"}, on="add_npc", given=given.an_npc_form),
    post("edit_npc", {"title": "Retired"}, on="edit_npc", given=given.an_npc_form),
    post("switch_npc", {"set": "unavailable"}, on="npcs"),
    post("rank", RANK, on="rank"),
    post("fate", {"fate": "departed"}, on="fate"),
    post("archive", {"archived": "on"}, on="fate"),
    post("withdraw_requests", on="fate", given=given.a_gift),
    post("pc_positions", on="pc_positions", given=given.typed_positions, budget=BULK, note="40 rows"),
    post("set_milestone", {"chapter": 99, "position": 1}, on="settings"),
    post("settings", {"name": "Renamed"}, on="settings", given=given.the_settings),
    post("set_role", {"role": "player"}, on="members", given=given.a_member),
    post("assign_pc", on="members", given=given.a_member),
    post("remove_member", on="members", given=given.a_new_member),
    post("revoke", on="members", given=given.an_invitation),
    post("members", {"role": "player", "days": 1}, on="members"),
    post("tokens", {"name": "Macros"}, on="tokens", given=given.room_for_a_token),
    post("revoke_token", on="tokens", given=given.a_token),
    post("hand_campaign", on="settings", given=given.an_heir),
    post("home", {"name": "A new campaign"}, on="home"),
    post("delete_campaign", {"typed_name": "Brief"}, on="settings", given=given.a_new_campaign, budget=BULK),
    post("logout", by="stranger"),
]

SLOW_BY_NATURE = [
    post(route, on=route, given=make(size), budget=UNBUDGETED, note=f"{size:,} {unit}")
    for route, make, unit, sizes in (
        ("edit_npc", given.an_upload, "px portrait", (1_000, 4_000)),
        ("paste_npcs", given.pasted_names, "names", (50, 500)),
        ("positions", given.pasted_positions, "positions", (30, 300)),
    )
    for size in sizes
] + [
    *transfer.SLOW_BY_NATURE,
    post("open_sample", on="home", budget=UNBUDGETED),
    post("login", by="stranger", given=given.a_login, budget=UNBUDGETED),
    post("sign_up", by="stranger", given=given.a_new_account, budget=UNBUDGETED),
    post("join", by="stranger", given=given.a_newcomer, budget=UNBUDGETED),
    post("delete_account", by="leaver", given=given.a_leaver, budget=UNBUDGETED),
    post("password", by="player", given=given.a_password_change, budget=UNBUDGETED),
]

CASES = [
    *PAGES,
    *DIALOGS,
    *PLAYER_ACTIONS,
    *GM_ACTIONS,
    *honor.CASES,
    *contacts.CASES,
    *companions.CASES,
    *insight.CASES,
    *transfer.CASES,
    *discord.CASES,
    *api_reads.CASES,
    *api_writes.CASES,
    *SLOW_BY_NATURE,
]
FIRST_VISITS = [get("table"), get("pc", by="player"), get("login", by="stranger")]
LIVE = next(case for case in CASES if case.route == "rate_gift")
