"""Which sockets are compressed."""

from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request

from app.web.protocols.stalls import ImpatientSocket

# Each frame stands alone, so a socket keeps no compressor between two of them.
_FRAME_BY_FRAME = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True,
    client_no_context_takeover=True,
    server_max_window_bits=13,
    compress_settings={"level": 3, "memLevel": 5},
)


class CompressingOnlyPages(ImpatientSocket):
    """A page is on a phone's line. A script is not, and its six whole views for each step would
    take longer to compress than the rules take to play it."""

    def handle_connect(self, event: Request) -> None:
        scripted = event.path.partition("?")[0].endswith("/stream")
        self.conn.available_extensions = None if scripted else [_FRAME_BY_FRAME]
        super().handle_connect(event)
