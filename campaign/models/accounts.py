from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models


class Users(UserManager["User"]):
    use_in_migrations = False

    def get_by_natural_key(self, username: str | None) -> User:
        # Phones capitalize the first letter of whatever is typed.
        return self.filter(username=username).first() or self.get(username__iexact=username)


class User(AbstractUser):
    is_founder = models.BooleanField(default=False)

    objects: ClassVar[Users] = Users()

    class Meta:
        constraints = [
            # The link printed at start makes the founder, so this is what makes it work only once.
            models.UniqueConstraint(
                fields=["is_founder"], condition=models.Q(is_founder=True), name="one_founder"
            )
        ]
