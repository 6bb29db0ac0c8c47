"""A member's API tokens."""

import secrets
from uuid import UUID

from django.utils import timezone

from campaign import access, limits
from campaign.journal import Act, locked, writing
from campaign.models import Token
from campaign.models.tokens import digest_of
from rules.refusals import Refusal


def make_token(act: Act, *, name: str, read_only: bool) -> str:
    """Gives the secret, which is not kept."""
    with locked(act) as viewer:
        if Token.objects.filter(id=act.key).exists():
            raise Refusal("That token is made already. If you missed it, revoke it and make another.")
        if viewer.member.tokens.count() >= limits.TOKENS:
            raise Refusal(f"You can have {limits.TOKENS} tokens in a campaign. Revoke one first.")
        secret = f"troth_{secrets.token_urlsafe(32)}"
        viewer.member.tokens.create(
            id=act.key, campaign=viewer.campaign, name=name, digest=digest_of(secret), read_only=read_only
        )
        return secret


def revoke_token(act: Act, token_id: UUID) -> None:
    with locked(act) as viewer:
        access.one(viewer.member.tokens.filter(id=token_id)).delete()


def note_use(token: Token) -> None:
    """Only the day is kept, so that reading seldom has to write."""
    if token.used_on != (today := timezone.now().date()):
        with writing():
            Token.objects.filter(id=token.id).update(used_on=today)
