"""Hero Lab Classic: a zipped portfolio, an XML export, or version 4's portfolio of plain XML."""

import re
from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from campaign import limits
from campaign.models.imported import Imported
from campaign.transfer import archives, hero_lab_characters, stat_blocks, stat_limits
from campaign.transfer.typed import plain
from rules.refusals import Refusal

_DAMAGED = "This Hero Lab file is damaged. Save or export it again."
_NOT_HERO_LAB = "This is not a Hero Lab portfolio or XML export."
_OTHER_GAME = "This Hero Lab file is for another game, such as D&D 3.5. Troth reads Pathfinder 1e."


def read(data: bytes) -> list[Imported]:
    characters = _from_zip(data) if data.startswith(b"PK") else _from_xml(data)
    found = list(islice(characters, limits.NPCS + 1))
    if len(found) > limits.NPCS:
        raise stat_limits.too_many()
    if not found:
        raise Refusal("This Hero Lab file has no characters that can be read.", field="file")
    return found


def _parsed(data: bytes) -> Element:
    archives.require_few_values(data, archives.XML_MARKS)
    try:
        return ElementTree.fromstring(data)
    # defusedxml's own refusals are ValueErrors, and an unknown encoding is a LookupError.
    except ParseError, ValueError, LookupError:
        raise Refusal(_DAMAGED if b"<document" in data[:1_000] else _NOT_HERO_LAB, field="file") from None


def _from_zip(data: bytes) -> Iterator[Imported]:
    with archives.opened(data) as archive:
        index = _parsed(archive.read("index.xml"))
        _require_pathfinder(index)
        # A minion's numbers are in their master's file.
        blocks = index.findall("characters/character/statblocks/statblock[@format='xml']")
        paths = dict.fromkeys(f"{block.get('folder')}/{block.get('filename')}" for block in blocks)
        if len(blocks) < len(index.findall("characters/character")) or paths.keys() - set(archive.namelist()):
            raise Refusal(_DAMAGED, field="file")
        for path in paths:
            yield from _exported(_parsed(archive.read(path)))


def _from_xml(data: bytes) -> Iterator[Imported]:
    root = _parsed(data)
    old = root.get("signature") == "Hero Lab Portfolio"
    if not old and root.find("public") is None:
        raise Refusal(_NOT_HERO_LAB, field="file")
    _require_pathfinder(root)
    return _from_stat_blocks(root) if old else _exported(root)


def _require_pathfinder(root: Element) -> None:
    game, credits_ = root.find(".//game"), root.findtext(".//programinfo", "")
    named = plain(game.get("folder") or game.get("name", "") if game is not None else credits_).lower()
    if named and ("pathfinder" not in named or re.search("starfinder|pathfinder ?2", named)):
        raise Refusal(_OTHER_GAME, field="file")


def _exported(root: Element) -> Iterator[Imported]:
    for character in root.iterfind("public/character"):
        yield from hero_lab_characters.with_companions(character)


def _from_stat_blocks(root: Element) -> Iterator[Imported]:
    for hero in root.iterfind(".//hero"):
        master = _from_stat_block(hero)
        yield master
        # A minion sits inside whatever granted it, such as the class feature "cArcFamil".
        for grant in hero.iter():
            for minion in grant.iterfind("minion"):
                found = _from_stat_block(minion)
                hero_lab_characters.attach(found, master, grant.get("thing", ""))
                yield found


def _from_stat_block(hero: Element) -> Imported:
    found = stat_blocks.read(hero.findtext("statblock", ""))[0]
    # The block has the name in capitals.
    found.name = plain(hero.get("heroname", ""))[: limits.NAME] or found.name
    return found
