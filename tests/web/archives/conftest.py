import pytest

from tests.drivers.archives import exported, lived_in, unzipped


@pytest.fixture(scope="package")
def original(server):
    campaign = server.campaign('灰烬 "Tide"/2')
    campaign.player, campaign.battle = lived_in(campaign)
    return campaign


@pytest.fixture(scope="package")
def files(original):
    return unzipped(exported(original))
