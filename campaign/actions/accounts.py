from django.db import IntegrityError
from django.utils.crypto import salted_hmac

from campaign.journal import writing
from campaign.models import User
from rules.refusals import Refusal


def setup_token() -> str | None:
    """The secret in the link that makes the first account. None once that account exists."""
    if User.objects.filter(is_founder=True).exists():
        return None
    return salted_hmac("troth.setup", "", algorithm="sha256").hexdigest()[:32]


def register(user: User, *, founder: bool = False) -> User:
    user.is_founder = founder
    try:
        with writing():
            user.save()
    except IntegrityError:
        raise Refusal("That account has just been made. Try signing in.") from None
    return user
