from enum import IntEnum


class Who(IntEnum):
    """Everyone who might call a route, from the fewest rights to the most."""

    ANONYMOUS = 0
    # Owns another campaign.
    OUTSIDER = 1
    SPECTATOR = 2
    # Plays Isaude. The guards' addresses are about Bren, unless a line says otherwise.
    OTHER_PLAYER = 3
    PLAYER = 4
    GM = 5
    OWNER = 6


ANONYMOUS, OUTSIDER, SPECTATOR, OTHER_PLAYER, PLAYER, GM, OWNER = Who


def from_up(least):
    return {who for who in Who if who >= least}
