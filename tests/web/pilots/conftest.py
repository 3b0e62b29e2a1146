import pytest

from tests.drivers.pilots import Desk


@pytest.fixture
def gm(campaign):
    return Desk(campaign, campaign.gm)


@pytest.fixture
def mei(campaign):
    return Desk(campaign, campaign.join("Mei"))


@pytest.fixture
def bo(campaign):
    return Desk(campaign, campaign.join("Bo"))
