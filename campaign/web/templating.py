import re
from functools import cache, lru_cache
from typing import Any
from uuid import uuid4
from zlib import crc32

import jinja2
from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.urls.converters import UUIDConverter
from markdown_it import MarkdownIt
from markupsafe import Markup

from campaign import limits, models
from campaign.transfer import columns
from campaign.web.jinja import QuickEnvironment
from campaign.web.memo import memoized, memoized_json
from campaign.wording import as_markdown, in_full
from rules import (
    advancement,
    bonds,
    companions,
    contact_tables,
    contacts,
    gifts,
    honor_codes,
    honor_spending,
    leadership,
    levels,
    losses,
    rank_ups,
    rest,
    skills,
    training,
)

HUES = 8
_ID, _ANY_ID = re.compile(UUIDConverter.regex), str(uuid4())

# Images are off: the content security policy would block them anyway.
_markdown = MarkdownIt("js-default", {"breaks": True}).disable("image")


@lru_cache(maxsize=1024)
def markdown(text: str) -> Markup:
    return Markup(_markdown.render(text))


@lru_cache(maxsize=8_192)
def url(name: str, *args: Any) -> str:
    """reverse() for each cell would double the time that the grid takes, so ids are filled in afterward."""
    texts = [str(each) for each in args]
    blanked = [_ANY_ID if _ID.fullmatch(each) else each for each in texts]
    ids = [text for text, blank in zip(texts, blanked, strict=True) if blank is _ANY_ID]
    return Markup(_address(name, *blanked).format(*ids))


@lru_cache(maxsize=4_096)
def _address(name: str, *args: str) -> str:
    return reverse(name, args=args).replace(_ANY_ID, "{}")


def absolute(request: HttpRequest, path: str) -> str:
    """For a link that is followed from outside Troth."""
    return f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(str(path))


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def numeral(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def percent(chance: float) -> str:
    """Never rounds a possible thing to 0% or an uncertain one to 100%."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{numeral(number)} {noun if abs(number) == 1 else plural or noun + 's'}"


def hue(name: str) -> int:
    return crc32(name.encode()) % HUES


def environment(**options: Any) -> jinja2.Environment:
    options.update(undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    env = QuickEnvironment(**options, extensions=["jinja2.ext.do"])
    env.filters.update(
        {each.__name__: each for each in (signed, numeral, percent, counted, hue)}, markdown=markdown
    )
    env.filters.update(
        memoized=memoized, memoized_json=memoized_json, as_markdown=as_markdown, in_full=in_full
    )
    env.globals.update(
        url=url,
        zip=zip,
        static=cache(static),
        limits=limits,
        Fate=models.Fate,
        Role=models.Role,
        Topic=models.Topic,
        Track=models.Track,
        Quality=gifts.Quality,
        COLUMN_TARGETS=columns.TARGETS,
        Affinity=bonds.Affinity,
        BREAKTHROUGHS=bonds.BREAKTHROUGHS,
        POINTS_PER_PICK=levels.POINTS_PER_PICK,
        REWARD_KINDS=rank_ups.REWARD_KINDS,
        ABILITIES=skills.ABILITIES,
        SAVES=skills.SAVES,
        SKILLS=skills.SKILLS,
        BONUS_SKILLS=honor_spending.BONUS_SKILLS,
        TRUST=contact_tables.TRUST,
        RISK=contact_tables.RISK,
        INTERACTIONS_NEEDED=contacts.INTERACTIONS_NEEDED,
        NATURES=companions.NATURES,
        ALIGNMENTS=companions.ALIGNMENTS,
        ANIMAL_FEATS=tuple(advancement.ANIMAL_FEATS),
        SKILL_NAMES=tuple(skills.SKILLS),
        TRICK_NAMES=tuple(training.TRICKS),
        ANIMAL_SKILLS=tuple(advancement.ANIMAL_SKILLS),
        RESTORATION_GP=losses.RESTORATION_GP,
        leadership=leadership,
        training=training,
        Event=honor_codes.Event,
        CASTING_ABILITIES=rest.CASTING_ABILITIES,
        SPELL_LEVELS=rest.SPELL_LEVELS,
    )
    return env
