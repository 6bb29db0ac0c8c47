"""The actions and pages that the search box offers."""

from collections.abc import Iterator
from typing import NamedTuple

from campaign.models.searching import folded
from campaign.queries import search
from campaign.queries.search import Found
from campaign.web.frame import Frame

MOST = 8
DIALOG, PAGE = True, False
_PAIR_WORDS = ("gift", "rank", "rank-up", "forecast", "contact", "to", "and")


class Command(NamedTuple):
    label: str
    address: str
    in_dialog: bool = False


# Each is a label, a route, the page that says whether its part is in use, and how it opens.
_FOR_THE_GM = (
    ("Record a deed", "record_deed", "pc", DIALOG),
    ("Record an honor event", "record_honor", "honor", DIALOG),
    ("Next milestone", "advance", "", DIALOG),
    ("Move the date on", "move_date", "", DIALOG),
    ("Call a short rest", "rests", "rests", PAGE),
    ("Level up", "level_up", "", DIALOG),
    ("Add a new NPC", "add_npc", "", PAGE),
    ("Start the next game session", "start_session", "", DIALOG),
    ("End the game session", "end_session", "", DIALOG),
    ("Paste a list of NPCs", "paste_npcs", "", PAGE),
    ("Import characters", "import", "", PAGE),
    ("Add a new PC", "add_pc", "", PAGE),
    ("Invite players and members", "members", "", PAGE),
    ("The table", "table", "", PAGE),
    ("Inbox: waiting for you", "inbox", "", PAGE),
    ("Spotlight", "spotlight", "", PAGE),
    ("Contacts", "contacts", "contacts", PAGE),
    ("Task board", "tasks", "contacts", PAGE),
    ("Honor", "honor", "honor", PAGE),
    ("Settings", "settings", "", PAGE),
)
_FOR_A_PC = (
    ("Give a gift or rank up", "pc", "pc", PAGE),
    ("Ask a contact for something", "pc_contacts", "contacts", PAGE),
    ("Propose an honor event", "claim_honor", "honor", DIALOG),
    ("Spend honor", "ask_to_spend", "honor", DIALOG),
    ("Ask for a short rest", "pc_rest", "rests", PAGE),
    ("Edit my sheet", "sheet", "", PAGE),
    ("Import my sheet", "import_pc", "", PAGE),
    ("Print my bonds, contacts and honor", "printed_sheet", "", PAGE),
)
_FOR_ANYONE = (
    ("Recap", "recap", "", PAGE),
    ("Web of relationships", "graph", "", PAGE),
    ("Companions", "companions", "companions", PAGE),
    ("NPCs", "npcs", "", PAGE),
    ("Party", "party", "", PAGE),
    ("Journal, and undo", "journal", "", PAGE),
    ("Discord", "discord", "", PAGE),
    ("API tokens", "tokens", "", PAGE),
    ("Export", "export", "", PAGE),
    ("Keyboard shortcuts", "shortcuts", "", DIALOG),
)


def offered(ui: Frame, q: str) -> list[Command]:
    words = folded(q).split()
    return [each for each in _fixed(ui) if all(word in folded(each.label) for word in words)][:MOST]


def about_a_pair(ui: Frame, q: str, found: Found) -> list[Command]:
    """A player's with the first NPC found. A GM names a PC and an NPC, as in “bren dray”."""
    assert ui.viewer
    if not ui.viewer.is_gm:
        pc, npcs = ui.home_pc, found.npcs[:1]
    else:
        words = [word for word in folded(q).split() if word not in _PAIR_WORDS]
        named = ((word, pc) for word in words for pc in ui.viewer.party if folded(pc.name).startswith(word))
        own, pc = next(named, ("", None))
        rest = " ".join(word for word in words if word != own)
        npcs = search.npcs_named(ui.viewer, rest, 2) if pc and rest else []
    if pc is None:
        return []
    routes: tuple[tuple[str, str, str, bool], ...] = (
        (
            ("{pc} → {npc}: gift or rank-up", "cell", "pc", DIALOG),
            ("{pc} → {npc}: forecast", "forecast", "pc", PAGE),
        )
        if ui.viewer.is_gm
        else (("Give {npc} a gift", "send_gift", "pc", DIALOG),)
    )
    return [
        Command(label.format(pc=pc.name, npc=npc.name), ui.url(route, pc.id, npc.id), in_dialog)
        for npc in search.within_reach(ui.viewer, pc, npcs)
        for label, route, part, in_dialog in (
            *routes,
            ("{pc} → {npc}: as a contact", "contact", "contacts", DIALOG),
        )
        if ui.offers(part)
    ]


def _fixed(ui: Frame) -> Iterator[Command]:
    assert ui.viewer
    gm, pc = ui.viewer.is_gm, ui.home_pc
    own, ids = (_FOR_THE_GM, ()) if gm else (_FOR_A_PC, (pc.id,)) if pc else ((), ())
    for routes, arguments in ((own, ids), (_FOR_ANYONE, ())):
        for label, route, part, in_dialog in routes:
            if ui.offers(part):
                yield Command(label, ui.url(route, *arguments), in_dialog)
    for each in ui.viewer.party if gm else ():
        yield Command(f"View as {each.name}’s player", ui.url("view_as", each.id, ""))
        yield Command(f"Print {each.name}’s sheet", ui.url("printed_sheet", each.id))
