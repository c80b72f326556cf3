"""The shops' servers: one listener on loopback with a path for each, and the conditions that they can be in."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from typing import NamedTuple
from urllib.parse import urlsplit

from konsole.base.language import N_
from konsole.demo.shops import SITES, STRIPE_HANDLER, Site

# The seconds that a hanging receiver waits. This is longer than the built-in profiles' timeout.
_HANG = 12


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: str = ""


class Condition(NamedTuple):
    label: str
    # None means that the receiver never answers.
    answer: Answer | None


WORKING = "working"
FLAP_SHARE = 0.25
_JSON = {"Server": "nginx", "Content-Type": "application/json"}
_HTML = {"Server": "nginx", "Content-Type": "text/html; charset=utf-8"}
_ACCEPTED = Answer(200, _JSON, '{"received":true}')


def _page(title: str, text: str = "") -> str:
    return f"<html>\n<head><title>{title}</title></head>\n<body>\n<h1>{title}</h1>\n{text}\n</body>\n</html>\n"


CONDITIONS = {
    WORKING: Condition(N_("Works"), _ACCEPTED),
    "flapping": Condition(N_("Fails one time in four"), Answer(502, _HTML, _page("502 Bad Gateway", "<hr>nginx"))),
    "timeout": Condition(N_("Never answers"), None),
    "redirect": Condition(N_("Redirects to add a slash"), Answer(301, _HTML)),
    "no_content": Condition(N_("Answers 204"), Answer(204, {"Server": "nginx"})),
    "maintenance": Condition(
        N_("Shows a maintenance page"),
        Answer(
            503,
            _HTML | {"Retry-After": "60"},
            _page("Down for maintenance", "<p>We are carrying out scheduled maintenance, and will be back soon.</p>"),
        ),
    ),
    "firewall": Condition(
        N_("Is behind a firewall"),
        Answer(
            403,
            _HTML | {"Server": "cloudflare", "CF-RAY": "0000000000000000-CDG", "cf-mitigated": "challenge"},
            _page("Just a moment...", "<p>Enable JavaScript and cookies to continue</p>"),
        ),
    ),
    "wrong_secret": Condition(N_("Has the wrong secret"), Answer(401, _JSON, '{"error":"Invalid signature"}')),
    "crash": Condition(
        N_("Crashes, and still answers 200"),
        Answer(200, _HTML, "<br />\n<b>Fatal error</b>: Uncaught PDOException: gone away in <b>/srv/orders.php:31</b>"),
    ),
    "gone": Condition(N_("Has no such page"), Answer(404, _HTML, _page("404 Not Found", "<hr>nginx"))),
    "bug": Condition(N_("Has a bug"), Answer(500, _JSON, '{"error":"KeyError: \'customer\'"}')),
}


class Receivers(ThreadingHTTPServer):
    # A bulk replay opens many connections at once.
    request_queue_size = 256

    def __init__(self, stopping: threading.Event) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.stopping = stopping
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.sites = {site.path: site for site in (*SITES, STRIPE_HANDLER)}
        self.conditions = dict.fromkeys(self.sites.values(), WORKING)
        # The id of the endpoint that was created for each site.
        self.endpoints: dict[Site, str] = {}
        # False while the platform's own network is cut, when no request gets an answer.
        self.reachable = True
        self._random = Random(1)

    def url_of(self, site: Site) -> str:
        return f"{self.origin}/{site.path}"

    def answer(self, url: str) -> tuple[Answer | None, float]:
        """The answer to a request, and its delay in seconds. Unknown paths work, for endpoints that users add."""
        site = self.sites.get(urlsplit(url).path.strip("/"))
        seconds = (site.usual_ms if site else 20) / 1000 * self._random.lognormvariate(0, 0.4)
        condition = self.conditions[site] if site else WORKING
        found = CONDITIONS[condition].answer
        if found and condition == "redirect":
            # A URL with the slash is accepted, so correcting the endpoint's URL fixes this, as it would in real life.
            found = _ACCEPTED if url.endswith("/") else found._replace(headers=found.headers | {"Location": f"{url}/"})
        elif condition == "flapping" and self._random.random() >= FLAP_SHARE:
            found = _ACCEPTED
        return found if self.reachable else None, seconds


class _Handler(BaseHTTPRequestHandler):
    server: Receivers

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer, seconds = self.server.answer(self.server.origin + self.path)
        # Konsole waits for running attempts when it stops, so a hanging receiver stops waiting then.
        self.server.stopping.wait(seconds if answer else _HANG)
        if answer:
            body = answer.body.encode()
            with contextlib.suppress(ConnectionError):
                self.send_response_only(answer.status)
                for name, value in answer.headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

    def log_message(self, format: str, *arguments: object) -> None:
        """Log nothing, because Konsole records each request itself."""
