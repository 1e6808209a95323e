"""The ledger's time is UTC, so that a day means the same in every clone."""

from datetime import UTC, date, datetime, timedelta


def now() -> datetime:
    return datetime.now(UTC)


def today() -> date:
    return now().date()


def days_ago(days: int) -> str:
    return (today() - timedelta(days=days)).isoformat()
