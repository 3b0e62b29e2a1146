"""Which sockets are compressed."""

from websockets.http11 import Request

from app.web.stalls import ImpatientSocket


class CompressingOnlyPages(ImpatientSocket):
    """A page is on a phone's line. A script is not, and its six whole views for each step would
    take longer to compress than the rules take to play it."""

    def handle_connect(self, event: Request) -> None:
        if event.path.partition("?")[0].endswith("/stream"):
            self.conn.available_extensions = None
        super().handle_connect(event)
