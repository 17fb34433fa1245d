"""The time, in one place, so that tests can let days go by."""

from datetime import UTC, datetime


def now() -> datetime:
    return datetime.now(UTC)
