"""What must be so before a request. Each returns values for its address and its form."""

from functools import cache
from io import BytesIO
from itertools import islice, product
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.actions import (
    accounts,
    bonds,
    campaigns,
    deeds,
    gifts,
    journal,
    levels,
    members,
    npcs,
    pcs,
    tokens,
)
from campaign.actions import rank_ups as ranks
from campaign.models import NPC, Member, Part, Request, RequestKind, Role, Token, User
from campaign.queries import scripts
from campaign.transfer import pictures
from tests.benchmarks.browser import Browser

PASSWORD = "a long enough password"


def _request(stage, entry):
    asked = Request.objects.get(pc=stage.pc, npc=stage.npc, sequence=entry.revision)
    return {"request_id": asked.id, "version": asked.version}


def a_free_gift(stage):
    stage.free_try(RequestKind.GIFT)


def a_gift(stage):
    a_free_gift(stage)
    entry = gifts.send_gift(stage.act("player"), *stage.pair, text="A pie.", check="Diplomacy")
    return _request(stage, entry)


def a_deed(stage):
    return _request(stage, deeds.claim_deed(stage.act("player"), *stage.pair, text="I held the gate."))


def a_ready_bond(stage):
    """Ready for the first breakthrough, which has several steps."""
    bonds.correct_bond(stage.act(), *stage.pair, rank=3, points=20, failures=1, passed=0, reason="Ready.")
    stage.free_try(RequestKind.RANK_UP)


def a_rank_up(stage):
    a_ready_bond(stage)
    return _request(stage, ranks.ask_rank_up(stage.act("player"), *stage.pair))


def handed_dice(stage):
    a_ready_bond(stage)
    entry = ranks.start_rank_up(stage.act(), *stage.pair, ruling=ranks.Ruling(hand_over=True))
    check = scripts.one(stage.npc.id, 4).written_steps[0].options[0].check
    return _request(stage, entry) | {"option": 0, "seen_check": check.name}


def a_pick(stage):
    levels.level_up(stage.act(), from_levels={stage.pc.id: stage.pc.level})
    return {"npc_ids": stage.npc.id}


def a_sheet(stage):
    pc = stage.pc
    numbers = {f"{'u' if total is None else 'n'}:{name}": total or 0 for name, total in pc.numbers.items()}
    return {"name": pc.name, "classes": pc.classes, "level": pc.level, "charisma": pc.charisma, **numbers}


def a_sheet_change(stage):
    asked = {"level": stage.pc.level + 1, "charisma": stage.pc.charisma}
    return {"version": pcs.edit_sheet(stage.act("player"), stage.pc.id, **asked).revision}


def an_npc_form(stage):
    written = ("name", "description", "track", "notes", "likes", "dislikes", "met", "available")
    return {name: getattr(stage.npc, name) for name in written}


def another_pc(stage):
    return {"pc_id": stage.others[0].id}


def a_passage(stage):
    a_ready_bond(stage)
    return {"rank": 1, "with_ids": [pc.id for pc in stage.others]}


def the_party(stage):
    values = {"pc_ids": [pc.id for pc in stage.look().party]}
    for pc in stage.look().party:
        values |= {f"level:{pc.id}": pc.level, f"charisma:{pc.id}": pc.charisma}
    return values


def the_pair(stage):
    return {"pc_ids": stage.pc.id, "npc_ids": stage.npc.id}


def a_filter(stage):
    return {"pc": stage.pc.id, "npc": stage.npc.id}


def the_clock(stage):
    return {"from_number": stage.look().clock.number}


def an_absence(stage):
    return the_clock(stage) | {"carry_for": stage.pc.id}


def the_settings(stage):
    campaign = stage.look().campaign
    kept = (*Part, "milestones_per_chapter", "default_dc_base", "default_dc_per_rank", "xp_mode")
    return {name: getattr(campaign, name) for name in kept} | {
        "figures": " ".join(map(str, campaign.figures))
    }


def a_line(stage):
    return {"line_id": stage.lines().filter(kind="gift").last().id}


def an_entry(stage):
    return {"entry_id": stage.freshen().id}


def an_undo(stage):
    return {"entry_id": journal.undo(stage.act(), an_entry(stage)["entry_id"]).id}


def an_old_entry(stage):
    """The NPC's creation, on which rest her ten ranks and all that the party has played with her."""
    return {"entry_id": stage.lines().first().entry_id}


def typed_positions(stage):
    ids = [npc.id for npc in stage.npcs[:40]]
    columns = {"rank": 2, "points": 7, "affinity": "", "failures": "", "step": ""}
    return {"npc_ids": ids} | {name: [value] * len(ids) for name, value in columns.items()}


def pasted_names(count):
    return lambda stage: {"names": "\n".join(f"Extra {number} - a bystander" for number in range(count))}


def pasted_positions(count):
    def given(stage):
        pairs = islice(product(stage.npcs, stage.look().party), count)
        return {
            "text": "\n".join(["PC,NPC,Rank,Points", *(f"{pc.name},{npc.name},2,7" for npc, pc in pairs)])
        }

    return given


@cache
def _photo(width):
    size, saved = (width, width * 3 // 4), BytesIO()
    Image.merge("RGB", [Image.effect_noise(size, 12) for _ in "RGB"]).save(saved, "JPEG", quality=85)
    return saved.getvalue()


def an_upload(width):
    return lambda stage: an_npc_form(stage) | {"portrait": SimpleUploadedFile("face.jpg", _photo(width))}


def a_portrait(stage):
    npcs.edit_npc(stage.act(), stage.npc.id, portrait=pictures.read(BytesIO(_photo(400))))
    return {"portrait_id": NPC.objects.get(id=stage.npc.id).portrait_id, "size": "small"}


def an_invitation(stage):
    invitation = members.invite(stage.act(), role=Role.PLAYER, days=1)
    return {"invitation_id": invitation.id, "token": invitation.token}


def room_for_a_token(stage):
    Token.objects.filter(name="Macros").delete()


def a_token(stage):
    room_for_a_token(stage)
    tokens.make_token(act := stage.act(), name="Macros", read_only=True)
    return {"token_id": act.key}


def a_member(stage):
    return {"member_id": stage.look("player").member.id}


def a_new_member(stage):
    user = User.objects.create_user(uuid4().hex)
    members.accept(user, an_invitation(stage)["token"])
    return {"member_id": Member.objects.get(user=user).id}


def a_new_campaign(stage):
    return {"campaign_id": campaigns.start_campaign(stage.users["gm"], uuid4(), name="Brief").id}


def a_second_campaign(stage):
    values = a_new_campaign(stage)
    Member.objects.create(user=stage.users["player"], role=Role.PLAYER, **values)
    return values


def an_heir(stage):
    values = a_second_campaign(stage)
    return values | {"member_id": Member.objects.get(role=Role.PLAYER, **values).id}


def a_leaver(stage):
    name = User.objects.create_user(uuid4().hex, password=PASSWORD).username
    stage.browsers["leaver"] = Browser(stage.port).sign_in(name, PASSWORD)
    return {"typed_name": name, "password": PASSWORD}


def a_login(stage):
    return stage.logins["player"]


def a_new_account(stage):
    return {"username": uuid4().hex[:12], "password1": PASSWORD, "password2": PASSWORD}


def a_newcomer(stage):
    return an_invitation(stage) | a_new_account(stage)


def a_password_change(stage):
    same = stage.logins["player"]["password"]
    return dict.fromkeys(("old_password", "new_password1", "new_password2"), same)


def the_setup_link(stage):
    return {"token": accounts.setup_token()}
