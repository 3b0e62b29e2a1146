from hashlib import sha256

from tests.battle_files import standoff
from tests.servers import socket_refusal


def test_a_token_is_stored_only_as_its_hash(server, campaign):
    ann = campaign.join("Ann")

    stored = server.sql("SELECT hash FROM token WHERE member_id = ?", ann.id)

    assert stored == [(sha256(ann.token.encode()).hexdigest(),)]
    on_disk = b"".join(file.read_bytes() for file in server.data.glob("sortie.db*"))
    assert ann.id.encode() in on_disk
    assert ann.token.encode() not in on_disk
    assert campaign.gm.token.encode() not in on_disk


def test_no_token_or_invite_reaches_the_output_of_the_server(start_server):
    server = start_server()
    campaign = server.campaign()
    ann, battle = campaign.join("Ann"), campaign.start(standoff())
    page = ann.visitor()
    page.get(f"/j/{campaign.invite}")
    page.get(f"/seat/{ann.token}")
    socket_refusal(lambda: page.socket(f"/seat/{ann.token}"))
    with ann.stream(battle):
        ann.send(battle, "end", unit="A")
    server.sql("DROP TABLE token")  # A database error would quote its statement's values.
    assert page.get(f"/seat/{ann.token}").status_code == 503

    server.kill()

    output = server.printed + server.errors
    assert "The database failed" in output
    assert not any(secret in output for secret in (ann.token, campaign.gm.token, campaign.invite))
