import pytest

from tests.drivers.intermissions import Squad


@pytest.fixture
def squad(campaign):
    return Squad(campaign)
