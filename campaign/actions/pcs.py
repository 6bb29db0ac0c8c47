from collections.abc import Mapping
from typing import Any
from uuid import UUID

from campaign import access, limits
from campaign.actions import ledgers, portraits
from campaign.journal import Basis, Change, action, gm_action
from campaign.journal.merge import merge
from campaign.models import PC, Audience, HonorLedger, SheetChange, Topic
from campaign.models.searching import folded
from rules.refusals import Refusal
from rules.sheets import UNTRAINED, checked_number

Numbers = Mapping[str, int | None]
GUARDED = ("level", "charisma")


@gm_action("adding a PC")
def add_pc(
    change: Change,
    *,
    name: str,
    level: int,
    charisma: int,
    classes: str = "",
    numbers: Numbers | None = None,
    portrait: portraits.Picture | None = None,
) -> None:
    require_room(change, 1, "name")
    pc = PC(name=name, level=level, charisma=charisma, classes=classes, numbers=numbers or {})
    welcome(change, pc)
    portraits.hang(change, pc, portrait)


def welcome(change: Change, pc: PC) -> None:
    _require_free(change, pc.name)
    change.add(pc).numbers = _checked(pc.numbers)
    change.tell("added", Topic.CHARACTERS, Audience.PARTY, pc, name=pc.name)
    ledgers.start(change, change.add(HonorLedger(pc=pc)), pc)


def require_room(change: Change, more: int, field: str) -> None:
    if len(change.viewer.pcs) + more > limits.PCS:
        raise Refusal(f"A campaign holds at most {limits.PCS} PCs.", field=field)


def update(change: Change, pc: PC, values: Mapping[str, Any]) -> None:
    """Anything but the level and Charisma."""
    checked = {name: _checked(value) if name == "numbers" else value for name, value in values.items()}
    if changes := _write(change, pc, checked):
        change.tell("sheet_edited", Topic.CHARACTERS, Audience.PC, pc, changes=changes)


@action("editing a sheet", player_may_undo=True)
def edit_sheet(
    change: Change,
    /,
    pc_id: UUID,
    *,
    basis: Basis | None = None,
    portrait: portraits.Picture | None = None,
    remove_portrait: bool = False,
    reading: ledgers.Reading | None = None,
    more_numbers: Numbers | None = None,
    **values: Any,
) -> None:
    """A GM's edit of level or Charisma is a correction and gives no picks. A player's waits for the GM."""
    pc = access.own_pc(change.viewer, pc_id)
    if more_numbers:
        if any(name.title() == "Charisma" for name in more_numbers):
            raise Refusal("Charisma is not among the numbers, and has a field of its own.", field="charisma")
        values["numbers"] = {**pc.numbers, **more_numbers}
    if "numbers" in values:
        values["numbers"] = _checked(values["numbers"])
    merged = merge(change, pc, values, basis)
    if "name" in merged:
        _require_free(change, merged["name"], pc)
    if not change.viewer.is_gm and (wishes := {name: merged.get(name) for name in GUARDED if name in values}):
        ask(change, pc, wishes)
    allowed = ("name", "classes", "numbers", *(GUARDED if change.viewer.is_gm else ()))
    before = {name: getattr(pc, name) for name in GUARDED}
    changes = _write(change, pc, {name: merged[name] for name in allowed if name in merged})
    if portraits.hang(change, pc, portrait, remove=remove_portrait):
        changes.append(["portrait", "", ""])
    if changes:
        change.tell("sheet_edited", Topic.CHARACTERS, Audience.PC, pc, changes=changes)
    ledgers.follow_sheet(change, pc, reading=reading, **before)


def remember(change: Change, pc: PC, numbers: Numbers | None) -> None:
    """Keep the numbers that a roll had to ask for (K3). One that is on the sheet by now stands."""
    if numbers:
        update(change, pc, {"numbers": {**numbers, **pc.numbers}})


def _require_free(change: Change, name: str, own: PC | None = None) -> None:
    if any(folded(pc.name) == folded(name) for pc in change.viewer.party if pc != own):
        raise Refusal("Another PC has that name. Add something that tells them apart.", field="name")


def ask(change: Change, pc: PC, wishes: Mapping[str, int | None]) -> None:
    asked = SheetChange.objects.filter(pc=pc).first() or SheetChange(pc=pc)
    level, charisma = wishes.get("level", asked.level), wishes.get("charisma", asked.charisma)
    if (asked.level, asked.charisma) == (level, charisma):
        return
    if level is None and charisma is None:
        change.remove(asked)
    else:
        change.edit(asked)
        asked.level, asked.charisma, asked.version = level, charisma, change.revision
    change.tell("sheet_change_asked", Topic.LEVELS, Audience.PC, pc, level=level, charisma=charisma)


def _write(change: Change, pc: PC, values: Mapping[str, Any]) -> list[list[Any]]:
    """Set these fields, and list what changed as name, old and new."""
    change.edit(pc)
    changes = []
    for name, value in values.items():
        old = getattr(pc, name)
        if name == "numbers":
            changes += [[key, _shown(old, key), _shown(value, key)] for key in old | value]
        else:
            changes.append(["Charisma" if name == "charisma" else name, old, value])
        setattr(pc, name, value)
    return [each for each in changes if each[1] != each[2]]


def _shown(numbers: Numbers, name: str) -> int | str:
    number = numbers.get(name, "")
    return "untrained" if number is UNTRAINED else number


def _checked(numbers: Numbers) -> dict[str, int | None]:
    if len(numbers) > limits.SHEET_NUMBERS:
        raise Refusal(f"A sheet holds at most {limits.SHEET_NUMBERS} numbers.")
    checked = dict(checked_number(name, number) for name, number in numbers.items())
    # Charisma has a column of its own, which a player cannot write.
    return {name: number for name, number in checked.items() if name != "Charisma"}
