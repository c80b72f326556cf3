"""A mail server on loopback that accepts the demo's alerts and notices, and keeps the latest to be read."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from email import message_from_bytes, policy
from email.message import EmailMessage
from socketserver import StreamRequestHandler, ThreadingTCPServer

_MOST_KEPT = 50


class MailServer(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Session)
        # The newest comes first.
        self.mails: deque[EmailMessage] = deque(maxlen=_MOST_KEPT)


class _Session(StreamRequestHandler):
    server: MailServer

    def handle(self) -> None:
        self.wfile.write(b"220 demo\r\n")
        for command in self.rfile:
            if command.upper() == b"DATA\r\n":
                self.wfile.write(b"354 Go on\r\n")
                lines = []
                while (line := self.rfile.readline()) not in (b".\r\n", b""):
                    lines.append(line.removeprefix(b"."))
                self.server.mails.appendleft(message_from_bytes(b"".join(lines), policy=policy.default))
            self.wfile.write(b"250 OK\r\n")


@contextmanager
def running() -> Iterator[MailServer]:
    with MailServer() as server:
        threading.Thread(target=server.serve_forever, args=[0.1], name="mail", daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
