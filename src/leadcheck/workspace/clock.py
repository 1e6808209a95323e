"""The current time. It is always UTC, so that a day means the same in every clone."""

from datetime import UTC, date, datetime, timedelta


def now() -> datetime:
    """The current time in UTC."""
    return datetime.now(UTC)


def today() -> date:
    """The current day in UTC."""
    return now().date()


def days_ago(days: int) -> str:
    """The day that many days before today, as YYYY-MM-DD."""
    return (today() - timedelta(days=days)).isoformat()
