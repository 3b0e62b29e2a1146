"""The Caddyfile that is shipped, run by a real Caddy that reaches nothing beyond loopback."""

import json
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress

from scripts.installation import ROOT
from tests.servers import PATIENCE, eventually

CADDY = shutil.which("caddy")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def _kept_local(config, port):
    """No admin port, no ACME, no port 80, and a certificate that only this test trusts."""
    config["admin"] = {"disabled": True, "config": {"persist": False}}
    [site] = config["apps"]["http"]["servers"].values()
    site["listen"], site["automatic_https"] = [f"127.0.0.1:{port}"], {"disable_redirects": True}
    site["protocols"] = ["h1", "h2"]
    config["apps"]["tls"] = {"automation": {"policies": [{"issuers": [{"module": "internal"}]}]}}
    config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
    return config


class Proxy:
    def __init__(self, folder, port, path, upstream):
        self.port, self._log = port, folder / "caddy.txt"
        environment = {
            "HOME": str(folder),
            "XDG_DATA_HOME": str(folder),
            "SORTIE_DOMAIN": f"localhost:{port}",
            "SORTIE_PATH": path,
            "SORTIE_UPSTREAM": f"127.0.0.1:{upstream}",
        }
        adapt = [CADDY, "adapt", "--config", ROOT / "Caddyfile"]
        adapted = json.loads(subprocess.check_output(adapt, env=environment))
        (folder / "caddy.json").write_text(json.dumps(_kept_local(adapted, port)))
        self._authority = folder / "caddy" / "pki" / "authorities" / "local" / "root.crt"
        with self._log.open("w") as log:
            command = [CADDY, "run", "--config", folder / "caddy.json"]
            self._process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)

    @property
    def log(self):
        return self._log.read_text("utf-8")

    def trust(self):
        """What trusts its certificate, once it has one."""
        return eventually(self._handshake)

    def _handshake(self):
        assert self._process.poll() is None, self.log
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as plain:
            trust = ssl.create_default_context(cafile=self._authority)
            trust.wrap_socket(plain, server_hostname="localhost").close()
            return trust
        return None

    def close(self):
        self._process.kill()
        self._process.wait(PATIENCE)
