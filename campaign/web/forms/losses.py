from django.http import HttpRequest

from campaign.actions.losses import WAYS, Casting, Loss
from campaign.models import Companion
from campaign.web.forms.companions import WAIVER
from campaign.web.forms.fields import Names, Number, Prose, Tick, one_of
from campaign.web.forms.parsing import parse
from rules.losses import SPELLS, Manner, Remains

BODY = {
    "remains": one_of(map(int, Remains), coerce=lambda value: Remains(int(value))),
    "caster_level": Number(1, 99, required=False),
    "constitution": Number(1, 99, required=False),
}
_LOSS = {
    "how": one_of([way.value for way in WAYS], coerce=Companion.State, asking="Choose what happened."),
    "cause": Prose(),
    "manner": one_of(Manner, required=False),
    "blamed": Tick(),
    "ends_contact": Tick(),
}
_CASTING = {
    "spell": one_of(SPELLS, asking="Choose a spell."),
    **BODY,
    "forms": Names(apart_by="[,;/]| or "),
    "die": Number(1, 100, required=False),
    "generous": Tick(),
    **WAIVER,
}


def loss(request: HttpRequest) -> Loss:
    values = parse(request, _LOSS)
    return Loss(manner=Manner(values.pop("manner")), **values)


def casting(request: HttpRequest) -> Casting:
    return Casting(**parse(request, _CASTING))
