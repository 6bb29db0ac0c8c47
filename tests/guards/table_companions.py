"""The routes of companions, written as in `table.py`."""

from dataclasses import replace

from tests.guards.roles import GM, OTHER_PLAYER, PLAYER, SPECTATOR
from tests.guards.routes import form, get, post
from tests.guards.scene import TODAY

WOLF, HAWK, SQUIRE, MULE = ({"npc_id": f"{{{name}}}"} for name in ("wolf", "hawk", "squire", "mule"))
VERSION = {"version": "{proposal.version}"}
NUMBERS = {"control": "player", "from_day": TODAY, "skills": "Swim 1", "n:Intelligence": 3, "level": ""}
REVIVAL = {"spell": "reincarnate", "remains": 2, "die": 40, "generous": "on"}
RESTED = {"max_hp": 20, "current_hp": 5, "bab": 2}


def handed(*calls):
    """For the hawk's handler and its master, and not for another player."""
    return [replace(call, stranger=OTHER_PLAYER) for call in calls]


# These need short rests too.
RESTING = [
    *handed(*form("companion_rest", SPECTATOR, RESTED, **HAWK)),
    post("join_rest", PLAYER, **WOLF),
    post("rests", GM, {"npc_ids": "{wolf}"}),
]

COMPANIONS = [
    get("companions", SPECTATOR),
    get("companion_cards", SPECTATOR),
    *(get("companion", PLAYER, npc_id=npc) for npc in ("{wolf}", "{cat}", "{squire}", "{follower}")),
    get("companion", OTHER_PLAYER, npc_id="{eidolon}"),
    *handed(get("companion", SPECTATOR, **HAWK)),
    *form("add_companion", GM, {"kind": "charmed", "npc_id": "{hesk}", "days": 2}),
    post("add_companion", GM, {"kind": "familiar", "name": "Ember", "waiver": "A gift."}),
    post("add_companion", GM, {"kind": "cohort", "npc_id": "{follower}", "waiver": "Loyal."}),
    post("add_companion", GM, {"kind": "cohort", "level": 9, "preview": ""}, writes=False),
    *form("edit_companion", PLAYER, {"name": "Cinder", "biography": "A runt.", **NUMBERS}, **HAWK),
    post("hand_companion", GM, {"member_id": "{member}"}, **WOLF),
    # Advancement and training
    *form("advance_companion", PLAYER, {"feat": "Run", "skill": "Swim", "ranks": 1}, **HAWK),
    post("put_off", PLAYER, **HAWK),
    post("approve_proposal", GM, VERSION, **WOLF),
    post("drop_proposal", PLAYER, VERSION | {"note": "Too quick."}, **WOLF),
    *form("handle_animal", PLAYER, {"trick": "come", "die": 9}, **HAWK),
    *form("teach", PLAYER, {"subject": "purpose", "purpose": "riding", "by_trainer": "on"}, **MULE),
    post("allow_lesson", GM, {"days": 10}),
    post("roll_lesson", PLAYER, {"die": 19}, lesson_id="{due_lesson}"),
    post("drop_lesson", PLAYER, {"note": "No time."}, lesson_id="{due_lesson}"),
    # Leadership
    get("leadership", PLAYER),
    post("grant_leadership", GM, {"waiver": "A title."}, pc_id="{isaude}"),
    post("set_modifiers", GM, {"ticks": ["renown", "cruel"], "alignment": "N"}),
    post("revoke_leadership", GM),
    get("followers", PLAYER),
    post("followers", PLAYER, {"text": "Mira, elf adept 1\nGuard ×2"}),
    post("followers", PLAYER, {"text": "Lars\nMira, elf adept 3", "preview": ""}, writes=False),
    post("move_followers", PLAYER, {"npc_ids": "{follower}", "base": "The mill"}),
    post("lose_followers", GM, {"npc_ids": "{follower}", "how": "dead", "blamed": "on"}),
    # Losses
    *form("record_loss", GM, {"how": "dead", "cause": "A trap."}, **HAWK),
    *form("revive", GM, REVIVAL, **SQUIRE),
    post("revive", GM, REVIVAL | {"preview": ""}, writes=False, **SQUIRE),
    post("refuse_to_return", GM, **SQUIRE),
    post("bring_back", GM, npc_id="{cat}"),
    # Plot hooks
    post("add_hook", GM, {"text": "It was a prince."}, **WOLF),
    *form("edit_hook", GM, {"text": "It knows a shortcut."}),
    post("use_hook", GM, {"used": "on"}),
    post("note_appearance", GM, **WOLF),
]
