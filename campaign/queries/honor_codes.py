from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from campaign import access
from campaign.access import Viewer
from campaign.models import HonorCode, HonorLedger, Part
from campaign.prepared import Prepared
from rules.honor_codes import GENERAL, PRINTED, Code, Event, in_force

_CODES = Prepared(HonorCode.objects.all())


@dataclass(frozen=True)
class Codes:
    """The printed codes, as this campaign has edited them, and its own. A player may read only theirs."""

    rows: dict[UUID, HonorCode]

    @classmethod
    def of(cls, viewer: Viewer) -> Codes:
        access.require_part(viewer, Part.HONOR)
        return cls({row.id: row for row in _CODES.where(campaign=viewer.campaign.id)})

    @cached_property
    def by_key(self) -> dict[str, Code]:
        return PRINTED | {row.key: row.code for row in sorted(self.rows.values(), key=lambda row: row.name)}

    @property
    def general(self) -> Code:
        return self.by_key[GENERAL]

    def get(self, key: str) -> Code:
        if key not in self.by_key:
            raise access.NotFound
        return self.by_key[key]

    def followed_by(self, ledger: HonorLedger) -> Code:
        return self.by_key[self.rows[ledger.code_id].key] if ledger.code_id else self.general

    def events_for(self, ledger: HonorLedger) -> dict[str, Event]:
        return in_force(self.followed_by(ledger), self.general)

    def event_list(self, ledger: HonorLedger) -> list[Event]:
        return list(dict.fromkeys(self.events_for(ledger).values()))
