from contextlib import contextmanager

from django.apps import apps
from django.db import connection, transaction

from campaign.models import Campaign, User


def game_models():
    return [model for model in apps.get_app_config("campaign").get_models() if model is not User]


def rows_of(model, campaign):
    fields = {field.name for field in model._meta.fields}
    path = "id" if model is Campaign else "campaign" if "campaign" in fields else "entry__campaign"
    return model.objects.filter(**{path: campaign.id})


def snapshot(models=None, without=()):
    """Every stored value, in a form whose differences are easy to read."""
    state = {}
    for model in models or apps.get_models():
        names = [
            f.attname for f in model._meta.concrete_fields if f"{model.__name__}.{f.name}" not in without
        ]
        for row in model._base_manager.values("pk", *names):
            state[model.__name__, row.pop("pk")] = row
    return state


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
