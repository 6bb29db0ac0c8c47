"""A file's checked rows, stored as a new campaign under new ids."""

import json
from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from django.db import DEFAULT_DB_ALIAS, IntegrityError, connections, models
from django.db.models import Model

from campaign import inserts
from campaign.journal import volumes, writing
from campaign.journal.boundary import SpentKey
from campaign.models import Campaign, Entry, Member, Role, Touch, User
from campaign.prepared import cursor_for
from campaign.transfer.campaign_tables import AnyField, Row, Tables, columns
from campaign.transfer.campaign_values import ID, Damaged, holds_ids


def stored_already(user: User, key: UUID) -> Campaign | None:
    """The key is the id, so a double click finds the first campaign instead of importing a second."""
    campaign = Campaign.objects.filter(id=key).first()
    if campaign and not campaign.members.filter(user=user, role=Role.OWNER).exists():
        raise SpentKey
    return campaign


def store(user: User, tables: Tables, key: UUID) -> Campaign:
    new_ids = _minted(tables) | {tables[Campaign][0]["id"]: str(key)}
    for model, rows in tables.items():
        _rename(model, rows, new_ids)
        _complete(model, rows, key)
    statements = [_insert(model, rows) for model, rows in tables.items() if rows]
    try:
        with writing():
            for sql, values in statements:
                with cursor_for(sql, connections[DEFAULT_DB_ALIAS]) as cursor:
                    cursor.executemany(sql, values)
            campaign = Campaign.objects.get(id=key)
            Member.objects.create(campaign=campaign, user=user, role=Role.OWNER, read_to=campaign.revision)
            volumes.bind(campaign)
    except IntegrityError:
        if first := stored_already(user, key):
            return first
        raise Damaged("some of its rows contradict each other") from None
    return campaign


def _minted(tables: Tables) -> dict[str, str]:
    """The new ids sort as the old ones did, since some lists break their ties by id."""
    old = {row["row" if model is Touch else "id"] for model, rows in tables.items() for row in rows}
    return dict(zip(sorted(old), sorted(str(uuid4()) for _ in old), strict=True))


def _rename(model: type[Model], rows: list[Row], new_ids: dict[str, str]) -> None:
    for name, field in columns(model).items():
        if holds_ids(field):
            for row in rows:
                row[name] = row[name] and new_ids[row[name]]
        elif isinstance(field, models.CharField | models.TextField | models.JSONField):
            for row, value in zip(rows, _renamed([row[name] for row in rows], new_ids), strict=True):
                row[name] = value


def _renamed(values: list[Any], new_ids: dict[str, str]) -> list[Any]:
    """An id that is no row's stays as it is: it may be part of a link to another site."""
    text = json.dumps(values, ensure_ascii=False)
    text, found = ID.subn(lambda match: new_ids.get(match[0], match[0]), text)
    return json.loads(text) if found else values


def _complete(model: type[Model], rows: list[Row], key: UUID) -> None:
    """Add what the file leaves out, and work out again what a row derives from its other fields."""
    for row in rows:
        if model.clean is not Model.clean:
            (instance := model(**row)).clean()
            row.update({name: getattr(instance, name) for name in row})
        if model is Entry:
            row["key"] = uuid4()
        row["campaign_id"] = key


def _insert(model: type[Model], rows: list[Row]) -> tuple[str, list[tuple[Any, ...]]]:
    """Every value is prepared here, before the other writers have to wait."""
    fields = [field for field in model._meta.concrete_fields if field.attname in rows[0]]
    values = (_prepared(field, [row[field.attname] for row in rows]) for field in fields)
    return inserts.sql(model, tuple(field.attname for field in fields)), list(zip(*values, strict=True))


def _prepared(field: AnyField, values: list[Any]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    if isinstance(field, models.JSONField):
        return [field.get_db_prep_save(value, database) for value in values]
    if isinstance(field, models.DateTimeField):
        values = [value and datetime.fromisoformat(value) for value in values]
    distinct = {value: field.get_db_prep_save(value, database) for value in set(values)}
    return [distinct[value] for value in values]
