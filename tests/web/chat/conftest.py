import pytest


@pytest.fixture
def ann(campaign):
    return campaign.join("Ann")


@pytest.fixture
def bo(campaign, ann):
    return campaign.join("Bo")
