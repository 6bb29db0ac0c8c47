import re

from django.conf import settings


def example(language):
    return re.search(rf"```{language}\n(.*?)```", (settings.ROOT / "docs/api.md").read_text(), re.DOTALL)[1]
