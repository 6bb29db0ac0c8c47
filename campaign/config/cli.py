import gc
import os

from django.core.management import execute_from_command_line


def main() -> None:
    # Each ORM query leaves reference cycles, and by default the collector would run several times in a
    # request, and thousands of times in the import of a large campaign.
    gc.set_threshold(20_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
    execute_from_command_line()
