from campaign.access import Viewer
from campaign.models import Token
from campaign.models.tokens import digest_of
from campaign.prepared import Key, Prepared

_CLOCKS = (f"member__campaign__{name}" for name in ("clock", "session", "days"))
_TOKENS = Prepared(
    Token.objects.filter(member__user__is_active=True).select_related("member__user", *_CLOCKS)
)


def own(viewer: Viewer) -> list[Token]:
    return list(Token.objects.filter(member=viewer.member.id).order_by("-made_at"))


def opened_by(secret: str) -> Token | None:
    return next(iter(_TOKENS.where(digest=Key(digest_of(secret)))), None)
