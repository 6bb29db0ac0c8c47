"""Which tables and fields a campaign's file holds, and their reading as of one moment."""

from functools import cache
from typing import Any
from uuid import UUID

from django.db.models import Field, Model

from campaign import access
from campaign.journal.rows import journaled_models
from campaign.models import (
    Campaign,
    Entry,
    Invitation,
    Line,
    Member,
    Portrait,
    Token,
    Touch,
    User,
    Volume,
    Webhook,
)
from campaign.moment import one_moment

type AnyField = Field[Any, Any]
type Row = dict[str, Any]
type Tables = dict[type[Model], list[Row]]

# Accounts and rights belong to a server. A field that refers to one of these is left out as well.
LEFT_OUT = (User, Member, Invitation, Token, Webhook)
# An import works these out again.
DERIVED = (Volume,)
_OTHERS = [model for model in journaled_models().values() if model is not Campaign]
_MODELS: list[type[Model]] = [Campaign, *_OTHERS, Portrait, Entry, Line, Touch]
EXPORTED = {model.__name__: model for model in _MODELS}

_MADE_ANEW = {(Entry, "key"), (Touch, "id")}
# Undo goes by the order of an entry's touches, which the file keeps in place of their ids.
_ORDER: dict[type[Model], tuple[str, ...]] = {
    Entry: ("revision",),
    Line: ("revision", "position"),
    Touch: ("revision", "id"),
}
_OWNER: dict[type[Model], str] = {Campaign: "id", Touch: "entry__campaign"}


@cache
def columns(model: type[Model]) -> dict[str, AnyField]:
    """The fields that are written as JSON. Pictures are files of their own."""
    return {
        field.attname: field
        for field in model._meta.concrete_fields
        if field.related_model not in (Campaign, *LEFT_OUT)
        and (model, field.name) not in _MADE_ANEW
        and field.name not in pictures_of(model)
    }


def pictures_of(model: type[Model]) -> tuple[str, ...]:
    return ("small", "large") if model is Portrait else ()


def snapshot(campaign_id: UUID) -> dict[type[Model], list[tuple[Any, ...]]]:
    """Every row, as its columns and then its pictures."""
    with one_moment():
        tables = {model: _stored(model, campaign_id) for model in EXPORTED.values()}
    if not tables[Campaign]:
        raise access.NotFound
    return tables


def _stored(model: type[Model], campaign_id: UUID) -> list[tuple[Any, ...]]:
    own = model._default_manager.filter(**{_OWNER.get(model, "campaign"): campaign_id})
    return list(own.order_by(*_ORDER.get(model, ("id",))).values_list(*columns(model), *pictures_of(model)))
