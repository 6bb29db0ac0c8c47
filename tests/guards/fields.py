"""Who may read every text and JSON field, worked out here afresh and not by asking `campaign.access`."""

from collections.abc import Callable
from dataclasses import dataclass

from campaign.models import (
    NPC,
    PC,
    Audience,
    Campaign,
    Companion,
    Contact,
    Entry,
    HonorClaim,
    HonorCode,
    HonorLedger,
    HonorPost,
    Interaction,
    Lesson,
    Line,
    NPCTie,
    PlotHook,
    Relationship,
    Reply,
    Request,
    Share,
    ShortRest,
    Spend,
    Status,
    Task,
    Trouble,
)
from tests.guards.roles import GM, SPECTATOR, Who, from_up

GMS, MEMBERS = from_up(GM), from_up(SPECTATOR)


def player_of(pc):
    return {Who[pc.player.user.username.upper()]} if pc.player else set()


def has_met(pc, npc):
    pair = Relationship.objects.filter(pc=pc, npc=npc).first()
    return not npc.archived and (npc.met if pair is None or pair.met is None else pair.met)


def handler_of(npc):
    roles = Companion.objects.filter(npc=npc, handler__isnull=False)
    return {Who[role.handler.user.username.upper()] for role in roles}


def knowers(npc):
    readers = GMS | handler_of(npc) | ({SPECTATOR} if npc.met and not npc.archived else set())
    return readers.union(*(player_of(pc) for pc in PC.objects.all() if has_met(pc, npc)))


def party(row):
    """Every member who may know that this row exists."""
    if isinstance(row, NPC):
        return knowers(row)
    return GMS if isinstance(row, PC) and row.archived else MEMBERS


def nobody(row):
    return set()


def maker(token):
    return {Who[token.member.user.username.upper()]}


def gm(row):
    return GMS


def player(row):
    """The player of the row's PC, once that PC has met the row's NPC."""
    pc, npc = row if isinstance(row, PC) else row.pc, getattr(row, "npc", None)
    return GMS | (player_of(pc) if npc is None or has_met(pc, npc) else set())


def whoever_plays(row):
    """The player, and anyone who has been handed the row's companion."""
    return player(row) | handler_of(row.npc)


def know_both(tie):
    return knowers(tie.npc) & knowers(tie.other)


def earned(script):
    pairs = Relationship.objects.filter(npc=script.npc, rank__gte=script.rank)
    return GMS.union(*map(player, pairs))


def earned_or_told(script):
    return earned(script).union(*map(player, Share.objects.filter(npc=script.npc, rank=script.rank)))


def agreed(task):
    return player(task) if task.due_on else GMS


def keeper(ledger):
    """An NPC's honor is the GM's alone, however well they are known."""
    return player(ledger.pc) if ledger.pc else GMS


def landed(post):
    return keeper(post.ledger) if post.state == HonorPost.State.LANDED else GMS


def followers(code):
    return GMS.union(*map(keeper, HonorLedger.objects.filter(code=code)))


def audience(row):
    """Those who may read a line of the journal, or what belongs to one."""
    if isinstance(row, Entry):
        return GMS.union(*map(audience, row.lines.all()))
    if isinstance(row, Reply):
        return audience(row.line)
    line = row
    if line.audience == Audience.GM:
        return GMS
    if line.audience == Audience.PARTY or (
        line.audience == Audience.STANDING and line.campaign.party_sees_ranks
    ):
        return MEMBERS.intersection(*(party(each) for each in (line.pc, line.npc) if each))
    if line.audience == Audience.COMPANION:
        return whoever_plays(line)
    hidden = Relationship.objects.filter(pc=line.pc, npc=line.npc, affinity_hidden=True)
    return GMS if line.audience == Audience.AFFINITY and hidden.exists() else player(line)


def rating(line):
    return audience(line) if line.campaign.players_see_dcs else GMS


def in_text(row, text, mark):
    # In front, where shortening a long text does not cut it off.
    return f"{mark()} {text}".strip()


def if_any(row, text, mark):
    return text and in_text(row, text, mark)


def in_list(row, items, mark):
    return [*items, mark()]


def in_keys(row, values, mark):
    return values | {mark(): 1}


def under(*keys):
    def plant(row, values, mark):
        if not isinstance(values, dict):
            return values
        return {
            key: in_text(row, value, mark)
            if key in keys and isinstance(value, str)
            else plant(row, value, mark)
            for key, value in values.items()
        }

    return plant


def in_each(*keys):
    return lambda row, items, mark: [under(*keys)(row, item, mark) for item in items]


def in_feats(proposal, choices, mark):
    return choices | {"feats": [mark()]}


def in_months(campaign, months, mark):
    return [[in_text(campaign, name, mark), days] for name, days in months]


def in_types(campaign, types, mark):
    return [[name, minimum, in_text(campaign, line, mark)] for name, minimum, line in types] + [
        [mark(), 1, ""]
    ]


def as_own_type(npc, name, mark):
    """A form only offers the types that exist, so the marker has to be one."""
    if not name:
        return name
    campaign = Campaign.objects.get(id=npc.campaign_id)
    campaign.contact_types.append([marker := mark(), 1, ""])
    campaign.save(update_fields=["contact_types"])
    return marker


def in_steps(script, steps, mark):
    """A player reads the one step that they have been handed the dice for."""
    for index, step in enumerate(steps):
        at_it = Relationship.objects.filter(npc=script.npc, rank=script.rank - 1, passed=index).values("pc")
        handed = Request.objects.filter(npc=script.npc, pc__in=at_it, status=Status.HANDED)
        step["line"] = mark(GMS.union(*map(player, handed)))
    return steps


@dataclass(frozen=True)
class Marked:
    readers: Callable
    plant: Callable = in_text
    # False for what is only searched or replayed, and so reaches nobody.
    shown: bool = True


# One of a fixed set of values, or numbers, where no marker fits. For a secret one, see test_traces.py.
CODED = None

FIELDS = {
    "Campaign": {
        "name": Marked(party),
        "months": Marked(party, in_months),
        "contact_types": Marked(gm, in_types),
        "figures xp_mode start": CODED,
    },
    "MilestoneClock": {"name": Marked(party)},
    "Member": {"role": CODED},
    "Invitation": {"token": Marked(gm, lambda row, token, mark: mark()), "role": CODED},
    "Token": {"name": Marked(maker), "digest": CODED},
    "Webhook": {
        "address": Marked(nobody, lambda row, address, mark: f"{address}&{mark()}", shown=False),
        "link": Marked(party, shown=False),
        "off": CODED,
    },
    "PC": {
        "name classes": Marked(party),
        "origin": Marked(gm, shown=False),
        "numbers": Marked(player, in_keys),
        "fate casts_with": CODED,
    },
    "NPC": {
        "name title description": Marked(party),
        "notes likes dislikes link": Marked(gm),
        "imported_notes": Marked(gm, lambda row, notes, mark: [*notes, [mark(), mark()]]),
        "tags": Marked(gm, in_list),
        "contact_type pariah_aid": Marked(gm, as_own_type),
        "numbers": Marked(gm, in_keys),
        "sort_name public_terms": Marked(party, shown=False),
        "tag_terms prose_terms origin": Marked(gm, shown=False),
        "fate track figures cr": CODED,
    },
    "NPCTie": {"label": Marked(know_both, if_any), "secret_label": Marked(gm)},
    "Relationship": {"label": Marked(player)},
    "BondNote": {"text": Marked(player)},
    "RankScript": {
        "scene": Marked(gm),
        "terms": Marked(gm, shown=False),
        "steps": Marked(gm, in_steps),
        "reveal": Marked(earned_or_told),
        "reward_name reward": Marked(earned),
    },
    "Request": {"text note reason": Marked(player), "kind status check_name": CODED},
    "CarriedTry": {"kind": CODED},
    "Contact": {"state earned cadence": CODED},
    "Interaction": {"text": Marked(player)},
    "Task": {
        "text report": Marked(player),
        "terms": Marked(player, shown=False),
        "price": Marked(agreed),
        "state cr check_name outcome": CODED,
    },
    "Trouble": {"state": CODED},
    "Companion": {
        "biography gender race classes profession base cause": Marked(whoever_plays),
        "feats increases tricks bonus_tricks languages": Marked(whoever_plays, in_list),
        "skills evolutions": Marked(whoever_plays, in_keys),
        "kind state control alignment numbers casts_with manner": CODED,
    },
    "Proposal": {"text": Marked(player), "choices": Marked(player, in_feats), "classes": CODED},
    "Lesson": {"name": Marked(player), "state subject": CODED},
    "PlotHook": {"text": Marked(gm)},
    "Leadership": {"alignment ticks": CODED},
    "HonorCode": {
        "name tenets": Marked(followers),
        "events": Marked(followers, in_each("label", "condition")),
        "key": CODED,
    },
    "HonorLedger": {"institution": Marked(keeper), "bonus_skill notice": CODED},
    "HonorPost": {
        "label text": Marked(landed),
        "subject": Marked(gm, shown=False),
        "kind state event family": CODED,
    },
    "HonorClaim": {"text": Marked(player), "event": CODED},
    "Spend": {"text": Marked(player), "purchase state skill": CODED},
    "ShortRest": {"prepared": Marked(whoever_plays), "state slots": CODED},
    "Entry": {"author": Marked(audience), "action": CODED},
    "Line": {
        "data": Marked(
            audience,
            under("text", "label", "name", "affinity", "code", "institution", "reply", "task", "price"),
        ),
        "secret": Marked(rating, under("quality")),
        "terms": Marked(audience, shown=False),
        "kind topic audience": CODED,
    },
    "Reply": {"text": Marked(audience), "terms": Marked(audience, shown=False)},
    "Volume": {"terms": Marked(nobody, shown=False), "characters": CODED},
    "Touch": {"before after": Marked(gm, under("notes"), shown=False), "model effect": CODED},
}
CLASSIFIED = {
    (model, name): marked
    for model, groups in FIELDS.items()
    for names, marked in groups.items()
    for name in names.split()
}

ID_READERS = {
    **dict.fromkeys((Line, Entry), audience),
    **dict.fromkeys((NPC, PC), party),
    **dict.fromkeys(
        (Request, HonorClaim, Spend, ShortRest, Contact, Interaction, Task, Trouble, Lesson), player
    ),
    PlotHook: gm,
    NPCTie: gm,
    HonorCode: followers,
    HonorLedger: keeper,
    HonorPost: landed,
}


def id_readers(row):
    """An id is a secret too: it shows that something exists."""
    readers = ID_READERS.get(type(row))
    return readers and readers(row)
