import subprocess
import sys

from tests.api.manual import example


def test_the_manuals_script_logs_a_gift_rates_it_and_reads_the_result(server, gm):
    env = {"TROTH_URL": server.url, "TROTH_TOKEN": gm.token, "PYTHONUTF8": "1"}
    printed = subprocess.check_output([sys.executable, "-c", example("python")], env=env, encoding="utf-8")
    assert "A brass compass." in printed
    assert "14 + 8 Diplomacy = 22 against DC 12 (Good)" in printed
