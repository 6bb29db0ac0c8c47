"""A marker in every field of the scene, each with those who may read it."""

import re
from functools import partial

from campaign.models import NPC, PC
from tests.guards.database import game_models, rows_of
from tests.guards.fields import CLASSIFIED, GMS, id_readers, party
from tests.guards.roles import SPECTATOR
from tests.guards.routes import fill

# Markers that only a GM may read begin alike, so that one search asks for them all.
# The hyphen keeps a random CSRF token from ever spelling one.
SECRET, SHARED, UNUSED = "zqs-", "zqo-", "zqx-"
MARKER = re.compile(rf"(?:{SECRET}|{SHARED})\d+|[0-9a-f]{{8}}(?:-[0-9a-f]{{4}}){{3}}-[0-9a-f]{{12}}")


class Markers:
    def __init__(self, world):
        self.world, self.planted = world, {}
        for model in game_models():
            for row in rows_of(model, world.scene.campaign):
                self._plant(row)
        for character in (*PC.objects.all(), *NPC.objects.all()):
            self.planted[str(character.portrait_id)] = "a portrait’s id", party(character)

    def _plant(self, row):
        model, values = type(row), {}
        for (owner, name), marked in CLASSIFIED.items():
            if marked and owner == model.__name__:
                mark = partial(self._mark, f"{owner}.{name}", marked.readers(row))
                values[name] = marked.plant(row, getattr(row, name), mark)
        model.objects.filter(pk=row.pk).update(**values)
        if readers := id_readers(row):
            self.planted[str(row.pk)] = f"{model.__name__}.id", readers

    def _mark(self, field, usual_readers, readers=None):
        readers = readers or usual_readers
        marker = f"{SECRET if readers == GMS else SHARED}{len(self.planted)}"
        self.planted[marker] = field, readers
        return marker

    def found(self, call, reply):
        # A page may repeat what it was sent.
        sent = str(fill([call.arguments, call.data], self.world.scene))
        found = set(MARKER.findall(reply.text.lower())) - set(MARKER.findall(sent))
        return [self.planted[marker] for marker in found if marker in self.planted]

    def fields_in(self, replies):
        return {field for call, reply in replies for field, _ in self.found(call, reply)}

    def leaks(self, who, replies):
        return {
            f"{field} in {call.method} {call.name} for {who.name}"
            for call, reply in replies
            for field, readers in self.found(call, reply)
            # Whoever holds an invitation is told what a spectator would see by accepting it.
            if (max(who, SPECTATOR) if call.name == "join" else who) not in readers
        }
