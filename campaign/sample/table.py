import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.resources import files
from random import Random
from typing import Any
from uuid import UUID

from campaign import access
from campaign.access import Viewer
from campaign.actions import calendar, clock, gifts, members, npcs, pcs, rank_ups, sessions
from campaign.journal import Act
from campaign.models import Campaign, Entry, Request, RequestKind, Role, User
from campaign.queries import tries
from campaign.queries.tries import Tries
from rules.skills import ABILITIES, SKILLS, Check


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files("campaign.sample") / f"{name}.toml").read_text("utf-8"))


CAST = (
    _read("cast")
    | _read("story")
    | _read("honor")
    | _read("contacts")
    | _read("companions")
    | _read("padding")
)


@dataclass
class Table:
    """The sample's GM and players, who know characters by name."""

    campaign: Campaign
    gm: User
    random: Random
    account_for: Callable[[str], User] | None
    ids: dict[str, UUID] = field(default_factory=dict)
    players: dict[str, User] = field(default_factory=dict)

    def as_gm(self) -> Act:
        return Act(self.gm, self.campaign.id, random=self.random)

    def as_player(self, pc: str) -> Act:
        return Act(self.players.get(pc, self.gm), self.campaign.id, random=self.random)

    def look(self) -> Viewer:
        return Viewer.of(self.gm.id, self.campaign.id)

    def add_pc(
        self, name: str, classes: str, level: int, abilities: dict[str, int], totals: dict[str, int]
    ) -> None:
        untrained = {skill: None for skill, details in SKILLS.items() if not details.has_specialties}
        numbers = {
            **untrained,
            **self._specialties(),
            **totals,
            **{each: abilities[each] for each in ABILITIES},
        }
        charisma = abilities["Charisma"]
        self.learn_names(
            pcs.add_pc(
                self.as_gm(), name=name, classes=classes, level=level, charisma=charisma, numbers=numbers
            )
        )
        if self.account_for:
            self.players[name] = self.account_for(name)
            invitation = members.invite(self.as_gm(), role=Role.PLAYER, days=1, pc_id=self.ids[name])
            members.accept(self.players[name], invitation.token)

    def add_npc(self, **values: Any) -> None:
        self.learn_names(npcs.add_npc(self.as_gm(), **values))

    def learn_names(self, entry: Entry | None) -> None:
        for line in entry.lines.filter(kind="added") if entry else ():
            if character_id := line.pc_id or line.npc_id:
                self.ids[line.data["name"]] = character_id

    def rank_of(self, pc: str, npc: str) -> int:
        return access.pair(self.look(), self.ids[pc], self.ids[npc]).rank

    def may(self, kind: RequestKind, pc: str, npc: str) -> bool:
        viewer = self.look()
        pair = access.pair(viewer, self.ids[pc], self.ids[npc])
        return not tries.why_no_try(viewer, pair, kind, Tries.of_pair(viewer, pair))

    def send_gift(self, pc: str, npc: str, text: str, check: str, *, then_rank_up: bool = False) -> Request:
        entry = gifts.send_gift(
            self.as_player(pc), self.ids[pc], self.ids[npc], text=text, check=check, then_rank_up=then_rank_up
        )
        return self._asked(entry, pc, npc)

    def ask_rank_up(self, pc: str, npc: str) -> Request:
        return self._asked(rank_ups.ask_rank_up(self.as_player(pc), self.ids[pc], self.ids[npc]), pc, npc)

    def rank_up_if_ready(self, pc: str, npc: str) -> None:
        if self.may(RequestKind.RANK_UP, pc, npc):
            self.answer_rank_up(self.ask_rank_up(pc, npc))

    def answer_rank_up(self, asked: Request) -> None:
        rank_ups.answer_rank_up(self.as_gm(), asked.id, version=asked.version, ruling=rank_ups.Ruling())

    def advance(self, name: str = "") -> None:
        clock.advance_milestone(self.as_gm(), from_number=self.look().clock.number, name=name)

    def pass_time(self, days: int) -> None:
        """On to the next game session, so many days later."""
        campaign = self.look().campaign
        sessions.start_session(self.as_gm(), after=campaign.session.number)
        calendar.move_date(self.as_gm(), from_day=campaign.days.elapsed, to_day=campaign.days.elapsed + days)

    def _asked(self, entry: Entry | None, pc: str, npc: str) -> Request:
        return Request.objects.get(
            pc=self.ids[pc], npc=self.ids[npc], sequence=entry.revision if entry else 0
        )

    @staticmethod
    def _specialties() -> dict[str, None]:
        steps = (step for npc in CAST["npcs"] for rank in npc.get("ranks", ()) for step in rank["steps"])
        names = (Check.named(check["name"]) for step in steps for check in step["checks"])
        return {check.name: None for check in names if check.skill}
