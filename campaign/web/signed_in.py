"""Django's own session store and login backend, with the two reads that start every request prepared."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaign.models import User
from campaign.prepared import Key, Prepared

BACKEND = f"{__name__}.Backend"
_SESSIONS = Prepared(Session.objects.values_list("session_data", "expire_date"))
_USERS = Prepared(User.objects.all())


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for data, expires in _SESSIONS.where(session_key=Key(self.session_key)):
            if expires > timezone.now():
                return self.decode(data)
        # Django knows what to do with a key that is unknown or has expired.
        return super().load()


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _USERS.where(id=user_id)), None)
