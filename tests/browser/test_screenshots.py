import os
import subprocess
import sys


def test_the_script_for_the_manuals_pictures_loads_without_the_tests_settings():
    plain = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    assert (
        subprocess.run([sys.executable, "-c", "import tests.browser.screenshots"], env=plain).returncode == 0
    )
