"""What the load really did. A check proves nothing about something that never happened."""

from enum import StrEnum

from tests.drivers.kills.processes import ARE_LISTED


class Count(StrEnum):
    KILLS = "kills under load"
    KILLS_IN_A_START = "further kills, as the server was starting"
    MESSAGES = "chat messages"
    COMMANDS = "commands"
    SINGLE_TRIGGERS = "once-only triggers fired"
    REPEATING_TRIGGERS = "repeating triggers fired"
    DEADLINES = "deadlines acted on"
    OVERDUE_DEADLINES = "of those were overdue at a start"
    PURCHASES = "purchases"
    RETURNS = "purchases taken back"
    IMPORTS = "imports finished"
    IMPORTS_CUT_OFF = "imports cut off"
    IMPORTS_PARTLY_STORED = "of those had stored some pieces"
    UNANSWERED = "requests stored but not answered, and sent again"
    WORKERS = "worker processes ended with their server"


def never_done(counts):
    unseen = () if ARE_LISTED else (Count.WORKERS,)
    return [kind for kind in Count if not counts[kind] and kind not in unseen]
