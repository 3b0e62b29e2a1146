import pytest

from tests.drivers.bots import ANN_QQ, BO_QQ, GM_QQ, bot_at, new_token
from tests.servers import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"), post_delay="0.05")
    yield server
    server.close()


@pytest.fixture
def ann(campaign):
    return campaign.join("Ann")


@pytest.fixture
def bo(campaign):
    return campaign.join("Bo")


@pytest.fixture
def access(campaign):
    return new_token(campaign)


@pytest.fixture
def bot(campaign, access, ann, bo):
    """With the group and everyone linked."""
    with bot_at(access) as bot:
        for member, number in ((campaign.gm, GM_QQ), (ann, ANN_QQ), (bo, BO_QQ)):
            bot.link(campaign, member, number)
        yield bot
