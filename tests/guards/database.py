import re
from contextlib import contextmanager

from django.apps import apps
from django.db import connection, transaction

from campaign.models import Campaign, User

READS = ("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK", "COMMIT")
WRITE = re.compile(r'(?:INSERT INTO|UPDATE|DELETE FROM) "(\w+)"')


def game_models():
    return [model for model in apps.get_app_config("campaign").get_models() if model is not User]


def rows_of(model, campaign):
    fields = {field.name for field in model._meta.fields}
    path = "id" if model is Campaign else "campaign" if "campaign" in fields else "entry__campaign"
    return model.objects.filter(**{path: campaign.id})


def snapshot(models=None, without=()):
    """Every stored value, by model and key. It is read as plain SQL, since decoding took most of the time."""
    state, quoted = {}, connection.ops.quote_name
    with connection.cursor() as cursor:
        for model in models or apps.get_models():
            meta, name = model._meta, model.__name__
            columns = [f.column for f in meta.concrete_fields if f"{name}.{f.name}" not in without]
            listed = ", ".join(map(quoted, [meta.pk.column, *columns]))
            cursor.execute(f"SELECT {listed} FROM {quoted(meta.db_table)}")
            state |= {(name, row[0]): row[1:] for row in cursor.fetchall()}
    return state


def written_by(ran):
    """The models that these statements wrote to, or all of them if one is of an unknown shape."""
    matches = [WRITE.match(sql) for sql in ran if not sql.startswith(READS)]
    tables = {match[1] for match in matches if match}
    return [model for model in apps.get_models() if model._meta.db_table in tables or not all(matches)]


def changed_rows(before, after):
    return {row for row in before | after if before.get(row) != after.get(row)}


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def statements():
    """The SQL that runs inside the block, without its parameters."""
    ran = []

    def record(execute, sql, *rest):
        ran.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(record):
        yield ran
