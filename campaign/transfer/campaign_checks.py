"""Whether a file's rows make a whole campaign. Nothing here asks the database."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import Model

from campaign import limits
from campaign.journal.rows import fields_of, journaled_models
from campaign.models import (
    NPC,
    PC,
    Campaign,
    DayClock,
    HonorCode,
    HonorLedger,
    Line,
    MilestoneClock,
    NPCTie,
    PlotHook,
    SessionClock,
    Touch,
)
from campaign.transfer.campaign_tables import EXPORTED, Row, Tables, columns
from campaign.transfer.campaign_values import Damaged, Unknown, require_fit, require_known
from rules.refusals import Refusal

type Ids = dict[Any, set[str]]
Effect = Touch.Effect

_SINGLE = (Campaign, MilestoneClock, SessionClock, DayClock)
_MOST = (
    (PC, limits.PCS, "PCs"),
    (NPC, limits.NPCS, "NPCs"),
    (NPCTie, limits.TIES, "ties"),
    (HonorCode, limits.CODES, "codes"),
)
# Whether a touch has values before, and after.
_SIDES = {
    Effect.ADDED.value: (False, True),
    Effect.EDITED.value: (True, True),
    Effect.REMOVED.value: (True, False),
    Effect.REFERRED.value: (False, False),
}


def require_whole(tables: Tables) -> None:
    _require_counts(tables)
    present = _present(tables)
    ever = _ever(tables[Touch], present)
    for model, rows in tables.items():
        for name in columns(model):
            _require_targets(model, name, (row[name] for row in rows), ever if model is Line else present)
    _require_touches(tables[Touch], ever)
    if present[PC] - {ledger["pc_id"] for ledger in tables[HonorLedger]}:
        raise Damaged("a PC has no honor ledger")
    try:
        _ = Campaign(**tables[Campaign][0]).calendar
    except Refusal:
        raise Damaged("its calendar is impossible") from None


def _require_counts(tables: Tables) -> None:
    for single in _SINGLE:
        if len(tables[single]) != 1:
            raise Damaged(f"it needs one {single.__name__}, and has {len(tables[single])}")
    for model, most, plural in _MOST:
        if len(tables[model]) > most:
            raise Refusal(f"A campaign holds at most {most:,} {plural}.", field="file")
    if max(Counter(hook["npc_id"] for hook in tables[PlotHook]).values(), default=0) > limits.PLOT_HOOKS:
        raise Refusal(f"A companion has at most {limits.PLOT_HOOKS} plot hooks.", field="file")


def _present(tables: Tables) -> Ids:
    ids = {model: {row["id"] for row in rows} for model, rows in tables.items() if model is not Touch}
    if len(set().union(*ids.values())) != sum(len(tables[model]) for model in ids):
        raise Damaged("two rows have one id")
    return ids


def _ever(touches: list[Row], present: Ids) -> Ids:
    """With the rows that the journal saw come or go, which its history may still name."""
    ever = {model: set(ids) for model, ids in present.items()}
    for touch in touches:
        if not (model := journaled_models().get(touch["model"])):
            raise Unknown("a table", touch["model"])
        if touch["effect"] in (Effect.ADDED, Effect.REMOVED):
            if model in _SINGLE:
                raise Damaged(f"its journal adds or removes a {touch['model']}")
            ever[model].add(touch["row"])
    if len(set().union(*ever.values())) != sum(map(len, ever.values())):
        raise Damaged("two rows have one id")
    return ever


def _require_targets(model: type[Model], name: str, values: Iterable[Any], ids: Ids) -> None:
    target = columns(model)[name].related_model
    if target and not ids[target].issuperset(filter(None, values)):
        raise Damaged(f"{model.__name__}.{name} names a row that is not in the file")


def _require_touches(touches: list[Row], ever: Ids) -> None:
    """Undo writes these values back, so they are held to what their rows are."""
    values: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for touch in touches:
        if (touch["before"] is not None, touch["after"] is not None) != _SIDES[touch["effect"]]:
            raise Damaged("its journal has a change that cannot be undone")
        if touch["effect"] == Effect.EDITED and touch["row"] not in ever[EXPORTED[touch["model"]]]:
            raise Damaged("Touch.row names a row that is not in the file")
        for side in filter(None, (touch["before"], touch["after"])):
            for name, value in side.items():
                values[touch["model"]][name].append(value)
    for table, by_name in values.items():
        model = journaled_models()[table]
        require_known(model, by_name, fields_of(model))
        for name, each in by_name.items():
            require_fit(model, name, each)
            _require_targets(model, name, each, ever)
