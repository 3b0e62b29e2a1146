"""Lengths of time in words, for deadlines."""

from datetime import UTC, datetime

from app.locales.language import Message

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400


def duration(seconds: float) -> Message:
    """In two units at most, rounded down so that nobody is promised time that they lack."""
    whole = max(0, int(seconds))
    if whole < _MINUTE:
        return Message("%(seconds)s s", seconds=whole)
    if whole < _HOUR:
        return Message("%(minutes)s min", minutes=whole // _MINUTE)
    if whole < 2 * _DAY:
        hours, minutes = divmod(whole // _MINUTE, 60)
        words = Message("%(hours)s h %(minutes)s min") if minutes else Message("%(hours)s h")
        return words.fill(hours=hours, minutes=minutes)
    days, hours = divmod(whole // _HOUR, 24)
    words = Message("%(days)s days %(hours)s h") if hours else Message("%(days)s days")
    return words.fill(days=days, hours=hours)


def time_left(due: datetime) -> Message:
    return Message("%(time)s left", time=duration((due - datetime.now(UTC)).total_seconds()))
