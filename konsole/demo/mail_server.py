"""A mail server on loopback that accepts the demo's alerts and notices, and drops them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from socketserver import StreamRequestHandler, ThreadingTCPServer


class _Session(StreamRequestHandler):
    def handle(self) -> None:
        self.wfile.write(b"220 demo\r\n")
        for command in self.rfile:
            if command.upper() == b"DATA\r\n":
                self.wfile.write(b"354 Go on\r\n")
                while self.rfile.readline() not in (b".\r\n", b""):
                    pass
            self.wfile.write(b"250 OK\r\n")


@contextmanager
def running() -> Iterator[int]:
    """Yields its port."""
    with ThreadingTCPServer(("127.0.0.1", 0), _Session) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=[0.1], name="mail", daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
