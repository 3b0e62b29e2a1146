"""Headers and encodings that no page of ours would send."""

import pytest

from tests.web.guards.world import World

ODD = [b"", b"[", b"a:b:c", b"[::1", b"\xff\xfe", b"%", b'"', b"a/b?c#d", b";=;,q=", b"x" * 5000]
HEADERS = [
    *("Host", "Origin", "Cookie", "Authorization", "Accept-Language", "Accept-Encoding"),
    *("Content-Type", "X-Forwarded-Host", "X-Forwarded-For", "X-Forwarded-Proto"),
]


@pytest.fixture(scope="module")
def world(quiet_server):
    return World(quiet_server)


@pytest.mark.parametrize("header", HEADERS)
def test_no_header_breaks_a_page(world, header):
    http, members = world.server.http, f"/c/{world.campaign_id}/members"
    for value in ODD:
        headers = world.credentials("gm") | {header: value}
        for path in ("/", "/j/wrong", "/api/battles/wrong", members):
            assert http.get(path, headers=headers).status_code < 500, (value, path)
        assert http.post(members, data={"name": ""}, headers=headers).status_code < 500, value


@pytest.mark.parametrize(
    ("charset", "text"),
    [
        ("utf-7", b"+2AA-"),
        ("unicode_escape", rb"\ud800"),
        ("none", b"\xff"),
        ("hex", b"a"),
        ("idna", b"xn--"),
    ],
)
def test_no_charset_brings_half_a_character_into_a_form(world, charset, text):
    def part(name, value):
        return b'--x\r\nContent-Disposition: form-data; name="%s"\r\n\r\n%s\r\n' % (name, value)

    body = part(b"once", text) + part(b"text", text) + part(b"name", text) + b"--x--\r\n"
    content_type = {"Content-Type": f"multipart/form-data; boundary=x; charset={charset}"}
    for path, who in (
        (f"/c/{world.campaign_id}/journal", "gm"),
        (f"/j/{world.invite}", "stranger"),
    ):
        headers = world.credentials(who) | content_type
        assert world.server.http.post(path, content=body, headers=headers).status_code < 500
