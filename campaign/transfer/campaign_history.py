"""Whether a file's journal is in order, and is one that this Troth can tell and undo."""

import pkgutil
from functools import cache
from importlib import import_module

from jinja2.runtime import Macro

from campaign import actions
from campaign.journal import ACTIONS
from campaign.journal.words import macros
from campaign.models import Audience, Campaign, Entry, Line, Touch
from campaign.queries.journal import WITH_AFFINITY, Told
from campaign.transfer.campaign_tables import Row, Tables
from campaign.transfer.campaign_values import Damaged, Unknown


def require_history(tables: Tables) -> None:
    if unknown := {entry["action"] for entry in tables[Entry]} - _actions():
        raise Unknown("an action", min(unknown))
    if not _in_order(tables):
        raise Damaged("its journal is out of order")
    words, draw = vars(macros("journal/lines.html")), macros("journal/entries.html").line
    for line in tables[Line]:
        if not isinstance(words.get(line["kind"]), Macro):
            raise Unknown("a kind of line", line["kind"])
        if not _can_be_told(line, draw):
            raise Damaged(f"a “{line['kind']}” line of its journal cannot be read")


@cache
def _actions() -> set[str]:
    # An action is declared when its module is imported, and a command imports few of them.
    for module in pkgutil.walk_packages(actions.__path__, f"{actions.__name__}."):
        import_module(module.name)
    return set(ACTIONS)


def _in_order(tables: Tables) -> bool:
    revisions = {entry["id"]: entry["revision"] for entry in tables[Entry]}
    undone = (entry for entry in tables[Entry] if entry["undone_by_id"])
    return (
        max(revisions.values(), default=0) <= tables[Campaign][0]["revision"]
        and all(revisions[entry["undone_by_id"]] > entry["revision"] for entry in undone)
        and all(row["revision"] == revisions[row["entry_id"]] for row in (*tables[Line], *tables[Touch]))
    )


def _can_be_told(line: Row, draw: Macro) -> bool:
    """Only its macro knows what a line must hold, so it is drawn for the GM and for its audience."""
    data, secret = line["data"], line["secret"]
    # Hiding an affinity rewrites both the roll and its rating.
    rewritten = "rating" in secret and line["kind"] in WITH_AFFINITY
    if rewritten and not (isinstance(data.get("roll"), dict) and isinstance(secret["rating"], dict)):
        return False
    pc, npc = line["pc_id"], line["npc_id"]
    told = Told(
        line["id"], line["kind"], line["topic"], pc, pc or "", npc, npc or "", data | secret, "", False
    )
    try:
        draw(None, told)
        if secret and line["audience"] != Audience.GM:
            draw(None, told._replace(data=data))
    # A template fails in as many ways as Python does.
    except Exception:
        return False
    return True
