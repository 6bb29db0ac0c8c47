from uuid import UUID

from django.http import HttpRequest

from campaign.actions.positions import Position
from campaign.transfer import positions
from campaign.web.forms.fields import Several, Words, ids
from campaign.web.forms.parsing import Invalid, parse
from rules.refusals import Refusal

COLUMNS = ("rank", "points", "affinity", "failures", "step")
_GRID = {"npc_ids": ids(), **{column: Several(Words()) for column in COLUMNS}}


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
