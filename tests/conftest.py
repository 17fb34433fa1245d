from datetime import timedelta

import pytest
from hypothesis import settings

from serpentina.storage import clock
from serpentina.storage.database import Database
from tests.serpentina.phones import Phone

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def database(tmp_path):
    return Database(tmp_path / "data" / "serpentina.sqlite")


@pytest.fixture
def phone(database):
    return Phone(database)


@pytest.fixture
def other_phone(database):
    return Phone(database)


@pytest.fixture
def wait(monkeypatch):
    """Lets time go by: `wait(days=8)`."""

    def waited(**span):
        later = clock.now() + timedelta(**span)
        monkeypatch.setattr(clock, "now", lambda: later)

    return waited


@pytest.fixture
def few_samples(monkeypatch):
    """Fewer guesses at the hidden cards early in a deal, where each takes long."""
    monkeypatch.setattr("scoring.advice.WORK_BUDGET", 12_000)
