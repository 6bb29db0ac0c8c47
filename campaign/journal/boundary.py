import threading
from collections.abc import Callable, Generator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial, wraps
from random import Random, SystemRandom
from typing import Concatenate
from uuid import UUID, uuid4

from django.db import IntegrityError, connection, transaction

from campaign import access
from campaign.access import Viewer
from campaign.journal.change import Change
from campaign.models import Campaign, Entry, User
from campaign.prepared import Prepared, cursor_for
from rules.refusals import Refusal

_ENTRIES = Prepared(Entry.objects.all())
_RAISE_REVISION = f"UPDATE {Campaign._meta.db_table} SET revision = revision + 1 WHERE id = %s"

# SQLite's own wait polls with growing sleeps, so under load some writers starve without this.
_sqlite_writer = threading.RLock()


@dataclass(frozen=True)
class Act:
    """Who is acting, and where. Acts that share a key happen once."""

    user: User
    campaign_id: UUID
    key: UUID = field(default_factory=uuid4)
    random: Random = field(default_factory=SystemRandom)


@dataclass(frozen=True)
class Declared:
    label: str
    gm_only: bool
    player_may_undo: bool


ACTIONS: dict[str, Declared] = {}


class SpentKey(Refusal):
    def __init__(self) -> None:
        super().__init__("This form has been used for something else. Reload the page and try again.")


@contextmanager
def writing() -> Generator[None]:
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@contextmanager
def locked(act: Act) -> Generator[Viewer]:
    """Take the campaign for oneself by raising its revision, and only then read who one is in it."""
    stored_id = Campaign._meta.pk.get_db_prep_value(act.campaign_id, connection)
    with writing():
        with cursor_for(_RAISE_REVISION, connection) as cursor:
            cursor.execute(_RAISE_REVISION, [stored_id])
        yield Viewer.of(act.user.id, act.campaign_id)


def action[**P](
    label: str, *, gm_only: bool = False, player_may_undo: bool = False
) -> Callable[[Callable[Concatenate[Change, P], None]], Callable[Concatenate[Act, P], Entry | None]]:
    """Turn a function of an open Change into an action. `label` completes "Undid …"."""

    def declare(play: Callable[Concatenate[Change, P], None]) -> Callable[Concatenate[Act, P], Entry | None]:
        ACTIONS[play.__name__] = Declared(label, gm_only, player_may_undo)

        @wraps(play)
        def run(act: Act, /, *args: P.args, **kwargs: P.kwargs) -> Entry | None:
            try:
                with locked(act) as viewer:
                    if gm_only:
                        access.require_gm(viewer)
                    if not (entry := _first_result(act, play.__name__)):
                        change = Change(viewer, _new_entry(act, viewer, play.__name__), act.random)
                        play(change, *args, **kwargs)
                        if entry := change.commit():
                            return entry
                    transaction.set_rollback(True)
                    return entry
            except IntegrityError as error:
                raise Refusal("That clashes with something that has happened since.") from error

        return run

    return declare


gm_action = partial(action, gm_only=True)


def _first_result(act: Act, name: str) -> Entry | None:
    entry = next(iter(_ENTRIES.where(key=act.key)), None)
    if entry and (entry.campaign_id, entry.user_id, entry.action) != (act.campaign_id, act.user.id, name):
        raise SpentKey
    return entry


def _new_entry(act: Act, viewer: Viewer, name: str) -> Entry:
    return Entry(
        campaign_id=viewer.campaign.id,
        revision=viewer.campaign.revision,
        key=act.key,
        action=name,
        user_id=act.user.id,
        author=act.user.username,
        milestone=viewer.clock.number,
        chapter=viewer.clock.chapter,
        position=viewer.clock.position,
        session=viewer.campaign.session.label,
        day=viewer.campaign.days.elapsed,
    )
