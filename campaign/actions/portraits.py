from dataclasses import dataclass

from campaign.journal import Change
from campaign.models import Character, Portrait


@dataclass(frozen=True)
class Picture:
    """A portrait that has been re-encoded already, outside the campaign's lock."""

    small: bytes
    large: bytes


def hang(change: Change, character: Character, picture: Picture | None, *, remove: bool = False) -> bool:
    """Give a character this picture, or take theirs down. Says whether anything changed."""
    if picture:
        portrait = Portrait.objects.create(campaign=change.campaign, small=picture.small, large=picture.large)
        change.edit(character).portrait = portrait
    elif remove and character.portrait_id:
        change.edit(character).portrait = None
    else:
        return False
    return True
