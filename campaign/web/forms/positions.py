from collections.abc import Iterable
from uuid import UUID

from django.http import HttpRequest

from campaign.actions.honor import HonorPosition
from campaign.actions.positions import Position
from campaign.transfer import positions
from campaign.web.forms.contacts import MAYBE_TRUST
from campaign.web.forms.fields import ChallengeRating, Several, Words, ids
from campaign.web.forms.honor import SCORE
from campaign.web.forms.parsing import Invalid, parse
from rules.refusals import Refusal

COLUMNS = ("rank", "points", "affinity", "failures", "step")
_GRID = {"npc_ids": ids(), **{column: Several(Words()) for column in COLUMNS}}
_HONOR = {"character_ids": ids(), "score": Several(SCORE), "cr": Several(ChallengeRating())}


def typed_grid(request: HttpRequest, pc_id: UUID) -> list[Position]:
    found, problems = [], []
    for index, (npc_id, *cells) in enumerate(zip(*parse(request, _GRID).values(), strict=False)):
        values = {}
        for column, text in zip(COLUMNS, cells, strict=True):
            try:
                values[column] = positions.value(column, text)
            except Refusal as refusal:
                problems.append((f"{column}#{index}", refusal.message))
        if any(cells):
            found.append(positions.position(pc_id, npc_id, values))
    if problems:
        raise Invalid(problems)
    return found


def trusts(request: HttpRequest) -> dict[tuple[UUID, UUID], int]:
    values = parse(request, {"pc_ids": ids(), "npc_ids": ids(), "trust": Several(MAYBE_TRUST)})
    pairs = [(pc_id, npc_id) for npc_id in values["npc_ids"] for pc_id in values["pc_ids"]]
    if len(pairs) != len(values["trust"]):
        raise Invalid([("", "Reload the page and try again.")])
    return {pair: trust for pair, trust in zip(pairs, values["trust"], strict=True) if trust}


def scores(request: HttpRequest) -> list[HonorPosition]:
    rows: Iterable[tuple[UUID, int | None, str]] = zip(*parse(request, _HONOR).values(), strict=False)
    return [HonorPosition(*row) for row in rows if row[1] is not None or row[2]]
