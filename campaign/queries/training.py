"""Lessons under way, and their checks (P2, P3)."""

from typing import NamedTuple

from campaign.access import Viewer
from campaign.models import Companion, Lesson
from campaign.prepared import Prepared
from rules import training
from rules.skills import Check

_LESSONS = Prepared(Lesson.objects.select_related("npc").order_by("npc__sort_name"))


class Teaching(NamedTuple):
    lesson: Lesson
    companion: Companion
    check_is_due: bool

    @property
    def lacking(self) -> list[Check]:
        return self.companion.pc.sheet.lacking([training.HANDLE_ANIMAL])


def teaching(viewer: Viewer, lesson: Lesson, companion: Companion) -> Teaching:
    due = lesson.state == Lesson.State.UNDER_WAY and lesson.check_on <= viewer.campaign.days.elapsed
    return Teaching(lesson, companion, due)


def of(viewer: Viewer, companion: Companion) -> Teaching | None:
    return next((teaching(viewer, row, companion) for row in _LESSONS.where(npc=companion.npc_id)), None)


def lessons(viewer: Viewer) -> list[Lesson]:
    return _LESSONS.where(campaign=viewer.campaign.id)


def can_learn(companion: Companion) -> list[training.Subject]:
    tricks = [training.Subject.TRICK, training.Subject.PURPOSE] if companion.is_handled else []
    return tricks + [training.Subject.LANGUAGE] * companion.nature.animal
