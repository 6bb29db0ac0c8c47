import re
from logging import Formatter, LogRecord

_SECRETS = re.compile(r"(/(?:join|setup|accounts/reset|webhooks)/|troth_(?=[\w-]{43}))[\w/-]+")


class WithoutSecrets(Formatter):
    """An error names the address that was asked for, and some addresses are keys."""

    def format(self, record: LogRecord) -> str:
        return _SECRETS.sub(r"\1…", super().format(record))
