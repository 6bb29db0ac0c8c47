from collections.abc import Iterator
from random import Random
from typing import Any
from uuid import UUID

from campaign.access import Viewer
from campaign.inserts import store
from campaign.journal import rows, volumes, words
from campaign.models import (
    NPC,
    PC,
    Audience,
    Entry,
    GameRow,
    Journaled,
    Line,
    PairRow,
    Relationship,
    Topic,
    Touch,
)
from rules.dice import Die
from rules.refusals import Refusal


class Change:
    """One open action. It gathers what is written and told, and commits them as one entry."""

    def __init__(self, viewer: Viewer, entry: Entry, random: Random) -> None:
        self.viewer = viewer
        self.campaign = viewer.campaign
        self.entry = entry
        self.revision = entry.revision
        # Entries that cancel each other out are undone without any row changing.
        self.reverses_entries = False
        self._random = random
        self._open: dict[UUID, tuple[Journaled, rows.Values | None]] = {}
        self._removed: list[Journaled] = []
        self._relied_on: set[UUID] = set()
        self._referred: set[tuple[str, str]] = set()
        self._lines: list[Line] = []

    def edit[R: Journaled](self, row: R) -> R:
        """Call before changing a row. One that is not stored yet is added."""
        if row.id not in self._open:
            if row._state.adding and isinstance(row, GameRow):
                row.campaign = self.campaign
            self._open[row.id] = row, None if row._state.adding else rows.values_of(row)
        elif self._open[row.id][0] is not row:
            raise RuntimeError(f"Two copies of one {type(row).__name__} are being edited.")
        return row

    add = edit

    def rely_on(self, row: Journaled) -> None:
        """Count a row as touched, so that undoing what made it so takes this action along."""
        self._relied_on.add(self.edit(row).id)

    def refer_to(self, row: Journaled) -> None:
        """Keep this action in the journal though it changes no row, until this row's creation is undone."""
        self._referred.add((type(row).__name__, str(row.id)))

    def remove(self, row: Journaled) -> None:
        self._removed.append(row)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)

    def d20(self, typed: int | None = None) -> Die:
        if typed is None:
            return Die(self.roll(20))
        if not self.viewer.may_type_dice:
            raise Refusal("In this campaign, Troth or the GM rolls the dice.", rule="K5", field="die")
        return Die(typed, typed=True)

    def tell(
        self,
        kind: str,
        topic: Topic,
        audience: Audience,
        about: Relationship | PairRow | PC | NPC | None = None,
        *,
        secret: dict[str, Any] | None = None,
        **data: Any,
    ) -> Line:
        """Add a line to the story. Its audience reads `data`; only a GM reads `secret`."""
        line = Line(
            campaign_id=self.campaign.id,
            entry=self.entry,
            revision=self.revision,
            position=len(self._lines),
            kind=kind,
            topic=topic,
            audience=audience,
            data=data,
            secret=secret or {},
        )
        if isinstance(about, Relationship | PairRow):
            line.pc_id, line.npc_id = about.pc_id, about.npc_id
        elif isinstance(about, PC):
            line.pc_id = about.id
        elif about:
            line.npc_id = about.id
        self._lines.append(line)
        return line

    def commit(self) -> Entry | None:
        """Write everything. An action that changed nothing leaves no entry."""
        added, edited = list[Journaled](), list[Journaled]()
        touches = [self._touch(row, Touch.Effect.REMOVED, rows.values_of(row), None) for row in self._removed]
        for row, before in self._open.values():
            row.clean()
            after = rows.values_of(row)
            if before is None:
                added.append(row)
                touches.append(self._touch(row, Touch.Effect.ADDED, None, after))
            elif after := {name: value for name, value in after.items() if value != before[name]}:
                edited.append(row)
                touches.append(self._touch(row, Touch.Effect.EDITED, {n: before[n] for n in after}, after))
            elif row.id in self._relied_on:
                touches.append(self._touch(row, Touch.Effect.EDITED, {}, {}))
            rows.validate(row, after)
        if not (touches or self._referred or self.reverses_entries):
            return None
        for line in self._lines:
            line.terms = words.terms(line)
        store(Entry, [self.entry])
        store(Line, self._lines)
        store(Touch, [*touches, *self._references(touches)])
        rows.write(self._removed, edited, added)
        if self.revision % volumes.REVISIONS == 0:
            volumes.bind(self.campaign)
        return self.entry

    def _touch(
        self, row: Journaled, effect: str, before: rows.Values | None, after: rows.Values | None
    ) -> Touch:
        return Touch(
            entry_id=self.entry.id,
            revision=self.revision,
            model=type(row).__name__,
            row=row.id,
            effect=effect,
            before=before,
            after=after,
        )

    def _references(self, touches: list[Touch]) -> Iterator[Touch]:
        models = rows.journaled_models()
        referred = {
            each for touch in touches for each in rows.references(models[touch.model], touch.after or {})
        }
        for model, row in referred | self._referred:
            yield Touch(
                entry_id=self.entry.id,
                revision=self.revision,
                model=model,
                row=row,
                effect=Touch.Effect.REFERRED,
            )
