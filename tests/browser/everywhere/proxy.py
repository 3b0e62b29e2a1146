"""A reverse proxy on loopback that serves one server under a sub-path, as nginx would."""

import socket
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

SUB_PATH = "/games/sortie"


class Proxy(ThreadingTCPServer):
    """It passes requests on to `server_port`, which is set once that server has started."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.url = f"http://table.test:{self.server_address[1]}{SUB_PATH}"
        self.server_port = None
        Thread(target=self.serve_forever, daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class _Relay(StreamRequestHandler):
    def handle(self):
        with suppress(OSError):
            if request_line := self.rfile.readline():
                self._relay(*request_line.decode().split())

    def _relay(self, method, target, version):
        headers = []
        while line := self.rfile.readline().decode("latin-1").strip():
            headers.append(line)
        if not target.startswith(f"{SUB_PATH}/"):
            self.wfile.write(b"HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n")
            return
        upgrading = any(line.lower().startswith("upgrade:") for line in headers)
        head = [
            f"{method} {target.removeprefix(SUB_PATH)} {version}",
            f"Host: 127.0.0.1:{self.server.server_port}",
            f"Connection: {'upgrade' if upgrading else 'close'}",
            *(line for line in headers if not line.lower().startswith(("host:", "connection:"))),
        ]
        with socket.create_connection(("127.0.0.1", self.server.server_port)) as upstream:
            upstream.sendall("\r\n".join([*head, "", ""]).encode("latin-1"))
            Thread(target=_pump, args=(self.rfile.read1, upstream), daemon=True).start()
            _pump(upstream.recv, self.connection)


def _pump(read, destination):
    with suppress(OSError, ValueError):  # Either end may hang up.
        while data := read(65536):
            destination.sendall(data)
    with suppress(OSError):
        destination.shutdown(socket.SHUT_RDWR)
