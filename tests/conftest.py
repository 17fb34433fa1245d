import pytest
from hypothesis import settings

from serpentina.server.site import Site
from tests.serpentina.screens.phones import Phone

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "data", key=None)


@pytest.fixture
def phone(site):
    return Phone(site)


@pytest.fixture
def other_phone(site):
    return Phone(site)
