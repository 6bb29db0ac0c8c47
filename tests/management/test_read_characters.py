import json

import pytest
from django.core.management import CommandError, call_command


def test_it_prints_each_character_with_null_for_what_is_unknown(tmp_path, capsys):
    (file := tmp_path / "npcs.csv").write_text("Name,CR,Cha,Bluff\nAnwen,0.5,14,7\n")
    call_command("read_characters", file)
    [anwen] = json.loads(capsys.readouterr().out)
    assert [anwen[key] for key in ("name", "level", "cr", "hp", "bab")] == ["Anwen", None, "1/2", None, None]
    assert anwen["abilities"] == dict.fromkeys(("str", "dex", "con", "int", "wis")) | {"cha": 14}
    assert anwen["skills"] == {"Bluff": 7}


def test_a_refusal_is_an_error(tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("read_characters", file := tmp_path / "missing")
    file.write_text("Dear diary")
    with pytest.raises(CommandError, match="no Pathfinder stat block"):
        call_command("read_characters", file)
