"""The sample's companions and followers: companions.toml, played through."""

from typing import Any

from campaign.actions import advancement, companions, followers, leadership, plot_hooks, training
from campaign.actions.advancement import Step
from campaign.actions.followers import NewFollower
from campaign.models import Companion
from campaign.queries.recruiting import Recruit
from campaign.sample.table import CAST, Table
from rules.advancement import Choices
from rules.companions import Kind
from rules.training import Subject

WRITTEN = CAST["companions"]


def introduce(table: Table) -> None:
    for each in WRITTEN["early"]:
        _add(table, **each)


def play(table: Table) -> None:
    leader, waiting = WRITTEN["leader"], WRITTEN["waiting"]
    pc_id, alignment = table.ids[leader["pc"]], leader["alignment"]
    leadership.grant_leadership(table.as_gm(), pc_id, alignment=alignment)
    ticks = dict.fromkeys(leader["ticks"], True)
    leadership.set_modifiers(table.as_gm(), pc_id, ticks=ticks, cohort_deaths=0, alignment=alignment)
    choir = [NewFollower(*each) for each in leader["followers"]]
    followers.add_followers(table.as_player(leader["pc"]), pc_id, followers=choir)
    for each in WRITTEN["late"]:
        _add(table, **each)
    training.teach(table.as_gm(), table.ids[waiting["pupil"]], subject=Subject.TRICK, name=waiting["trick"])
    master = next(each["pc"] for each in WRITTEN["early"] if each["name"] == waiting["growing"])
    step = Step(Choices(**waiting["choices"]))
    advancement.advance(
        table.as_player(master), table.ids[waiting["growing"]], step=step, text=waiting["text"]
    )


def _add(table: Table, pc: str, kind: str, edits: dict[str, Any], hooks: list[str], **written: Any) -> None:
    recruit = Recruit(Kind(kind), **written)
    companions.add_companion(table.as_gm(), table.ids[pc], recruit=recruit)
    npc_id = table.ids[recruit.name] = Companion.objects.get(pc=table.ids[pc], kind=kind).npc_id
    companions.edit_companion(table.as_gm(), npc_id, **edits)
    for text in hooks:
        plot_hooks.add_hook(table.as_gm(), npc_id, text=text)
