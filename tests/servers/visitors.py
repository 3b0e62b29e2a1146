import json

import httpx
from websockets.sync.client import connect


class Visitor(httpx.Client):
    """What a browser sends, without the browser: cookies, forms and a page's socket."""

    def __init__(self, server, **options):
        # There is no TLS here, and loading certificates would be most of a test's time.
        super().__init__(base_url=server.url, trust_env=False, timeout=30, verify=False, **options)
        self.server = server

    def submit(self, battle, *commands, **fields):
        form = {"commands": json.dumps({"commands": commands}), **fields}
        return self.post(f"/b/{battle}/commands", data=form, headers={"HX-Request": "true"})

    def socket(self, path, origin=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return connect(
            f"ws://127.0.0.1:{self.server.port}{path}",
            origin=origin or self.server.url,
            additional_headers={"Cookie": cookies},
            proxy=None,
        )
