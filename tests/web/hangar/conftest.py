import pytest

from tests.drivers.hangars import Bay


@pytest.fixture
def bay(campaign):
    return Bay(campaign)


@pytest.fixture
def player(campaign):
    return campaign.join("Mei").visitor()
