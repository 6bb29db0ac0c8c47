from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError
from django.db.models import F
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from campaign.journal import writing
from campaign.models import Campaign, Entry, Role, Token, User
from rules.refusals import Refusal

GONE = "a former member"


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


def reset_path(user: User) -> str:
    """A link that works until it is used, the user signs in, or it expires."""
    return reverse(
        "reset", args=[urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    )


def reset_password(user: User, password: str) -> None:
    """Whoever had the old one could have made tokens, which would outlast it."""
    user.set_password(password)
    with writing():
        user.save(update_fields=["password"])
        Token.objects.filter(member__user=user).delete()


def set_email(user: User, *, email: str, password: str) -> None:
    """It can reset the password, so changing it takes the password."""
    _require_password(user, password)
    user.email = email
    with writing():
        user.save(update_fields=["email"])


def delete_account(user: User, *, typed_name: str, password: str) -> None:
    """Their PCs and what they played stay with each campaign, without their name."""
    _require_password(user, password)
    if typed_name.casefold() != user.username.casefold():
        raise Refusal("That is not your user name.", field="typed_name")
    with writing():
        # This locks each campaign, so that none is handed to them meanwhile, and ends their streams.
        Campaign.objects.filter(members__user=user).update(revision=F("revision") + 1)
        if owned := Campaign.objects.filter(members__user=user, members__role=Role.OWNER).first():
            raise Refusal(f"You own {owned.name}. Hand it over or delete it first.")
        Entry.objects.filter(user=user).update(author=GONE)
        User.objects.filter(id=user.id).delete()
        if user.is_founder and (heir := User.objects.order_by("id").first()):
            # Otherwise the first account's link would work again.
            User.objects.filter(id=heir.id).update(is_founder=True)


def _require_password(user: User, password: str) -> None:
    if not user.check_password(password):
        raise Refusal("That is not your password.", field="password")
