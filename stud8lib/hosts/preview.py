"""Serving a built site to this computer only, for `stud8 book`."""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from stud8lib.game.errors import Stud8Error


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript"}  # noqa: RUF012  (Windows can say text/plain)

    def handle(self) -> None:
        with suppress(ConnectionError):  # the reader left the page before it had all loaded
            super().handle()

    def log_message(self, *_: object) -> None:
        """Log nothing, since a line for each file would bury the address."""


def site_server(site: Path, port: int) -> ThreadingHTTPServer:
    """A server on loopback, listening but not yet serving."""
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=site))
    except OSError as error:
        raise Stud8Error(
            f"Port {port} is busy or can't be used ({error.strerror}). Choose another with --port."
        ) from error
