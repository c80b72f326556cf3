"""How much the whole database grows, indexes included, for a delivered event and for a failed attempt."""

import asyncio
import random
import secrets
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from email.utils import formatdate
from statistics import median

from bench import report
from bench.stacks import Stack
from konsole.base.settings import Settings
from konsole.services.overview import aggregation
from tests.support.client import ok
from tests.support.instance import Instance
from tests.support.postgres import Cluster
from tests.support.receiver import Receiver

PAGE_SIZE, LONG_RUN = 16 * 1024, 3000
_NAMES = ("Awa", "Diop", "Koffi", "Mensah", "Chloé", "Martin", "Ibrahim", "Traoré", "Grace", "Okafor", "Lucas", "Fatou")
_WORDS = (
    "we are sorry but the shop is closed for scheduled work please try again in a few minutes or write to our team "
    "cotton shirt leather sandals blue green large small printed handmade basket coffee beans cocoa butter soap gift"
)
# SQLite lists a table's pages, and those of its indexes, in `dbstat`.
_SIZES = {
    "sqlite": "SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) GROUP BY 1",
    "postgresql": "SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables",
}
Answer = tuple[int, bytes, dict[str, str]]


def _words(most: int) -> str:
    return " ".join(random.choices(_WORDS.split(), k=most))


def payment() -> dict[str, object]:
    """About 1 KB of JSON, with four references and no padding."""
    first, last = random.sample(_NAMES, 2)
    stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() - random.randrange(9000)))
    return {
        "id": f"pay_{secrets.token_urlsafe(15)}",
        "reference": f"CMD-{random.randrange(10**8):08}",
        "amount": random.randrange(500, 900_000),
        "fee": random.randrange(9000),
        "currency": random.choice(["XOF", "XAF", "EUR"]),
        "status": "succeeded",
        "description": _words(6),
        "customer": {
            "id": f"cus_{secrets.token_urlsafe(10)}",
            "name": f"{first} {last}",
            "email": f"{first}.{last}{random.randrange(99)}@example.com".lower(),
            "phone": f"+2376{random.randrange(10**8):08}",
            "address": {"line1": f"{random.randrange(200)} rue {last}", "city": "Douala", "country": "CM"},
        },
        "payment_method": {"type": "mobile_money", "operator": "mtn", "transaction_id": str(uuid.uuid4())},
        "items": [
            {"sku": secrets.token_hex(4), "name": _words(3), "quantity": 1, "unit_price": random.randrange(90_000)}
            for _ in range(3)
        ],
        "metadata": {"order_id": str(random.randrange(10**6)), "cart": secrets.token_hex(6)},
        "receipt_url": f"http://127.0.0.1/receipts/{secrets.token_urlsafe(16)}",
        "created_at": stamp,
        "paid_at": stamp,
    }


def _headers(content_type: str) -> dict[str, str]:
    varying = {"Date": formatdate(usegmt=True), "X-Request-Id": str(uuid.uuid4())}
    return {"Server": "nginx", "Content-Type": content_type, "Cache-Control": "no-cache, private", **varying}


def _error_page() -> bytes:
    style = "".join(f".c{secrets.token_hex(3)}{{margin:{n % 40}px;color:#{secrets.token_hex(3)}}}" for n in range(250))
    text = "".join(f"<p>{_words(14)}</p>\n" for _ in range(120))
    return f"<!DOCTYPE html><html><head><style>{style}</style></head><body>{text}".encode()[:PAGE_SIZE]


def _failure(page: bytes, *, with_id: bool) -> Callable[[object], Answer]:
    def answer(_request: object) -> Answer:
        marked = page[:9000] + str(uuid.uuid4()).encode() + page[9036:]
        return 502, marked if with_id else page, _headers("text/html")

    return answer


@contextmanager
def _instance(cluster: Cluster | None) -> Iterator[Instance]:
    with Stack() as stack:
        settings = Settings(instance=str(stack.folder), database_url=cluster and stack.new_database(cluster))
        with Instance(settings) as konsole:
            yield konsole


def _settle(konsole: Instance) -> None:
    """Do what the periodic jobs and PostgreSQL's autovacuum would."""
    konsole.call(aggregation.aggregate)
    if konsole.runtime.settings.database_url:
        konsole.execute("VACUUM")


def _sizes(konsole: Instance) -> Counter[str]:
    _settle(konsole)
    sizes = konsole.query(_SIZES["postgresql" if konsole.runtime.settings.database_url else "sqlite"])
    return Counter({name: int(size) for name, size in sizes})


def _report(what: str, grown: Counter[str], times: int) -> None:
    parts = ", ".join(f"{name} {size / times:,.0f}" for name, size in grown.most_common() if size / times >= 10)
    report.row(f"{what} (bytes)", f"{grown.total() / times:,.0f}: {parts}")


def _publish(konsole: Instance, events: int, account: str = "acme") -> None:
    batch = [{"event": "payment.succeeded", "data": payment()} for _ in range(events)]
    ok(konsole.api.post("/events/batch", json={"events": batch}, headers={"Konsole-Account": account}), 202)


def delivered_event(cluster: Cluster | None, events: int) -> None:
    with _instance(cluster) as konsole, Receiver() as receiver:
        receiver.answer = lambda _request: (200, b'{"received":true}', _headers("application/json"))
        accounts = [konsole.api.add_account(f"shop-{number}")["id"] for number in range(10)]
        for account in accounts:
            konsole.api.add_endpoint(receiver.url, account)
        before = _sizes(konsole)
        for turn in range(events // 100):
            for account in accounts:
                _publish(konsole, 10, account)
            konsole.deliver()
            receiver.requests.clear()
            if turn % (events // 1000) == 0:
                _settle(konsole)
        _report("A delivered event with 1 KB of data", _sizes(konsole) - before, events)


def failed_attempt(cluster: Cluster | None, what: str, answer: Callable[[object], Answer], events: int) -> None:
    with _instance(cluster) as konsole, Receiver(answer) as receiver:
        konsole.api.add_endpoint(receiver.url, profile=konsole.api.add_profile(max_attempts=10))
        for _ in range(events // 100):
            _publish(konsole, 100)
        before = _sizes(konsole)
        for _ in range(10):
            konsole.deliver()
            konsole.clock.advance(60)
            _settle(konsole)
        _report(f"A failed attempt, {what}", _sizes(konsole) - before, len(receiver.requests))


def long_run(cluster: Cluster | None) -> None:
    with _instance(cluster) as konsole, Receiver(_failure(_error_page(), with_id=True)) as receiver:
        konsole.api.add_endpoint(receiver.url, profile=konsole.api.add_profile(factor=1, max_attempts=LONG_RUN))
        _publish(konsole, 1)
        konsole.run_schedules()
        (delivery,), times = konsole.api.deliveries(), []
        for _ in range(5):
            began = time.perf_counter()
            answer = konsole.api.get(f"/deliveries/{delivery['id']}")
            times.append(1000 * (time.perf_counter() - began))
        figures = f"{median(times):.0f}; {len(answer.content) / 1e6:.1f}"
        report.row(f"`GET /deliveries/{{id}}` at {delivery['attempt_count']:,} attempts (ms; MB)", figures)


def _measure(cluster: Cluster | None, scale: int) -> None:
    report.table(f"Growth, {scale}×", "PostgreSQL" if cluster else "SQLite")
    delivered_event(cluster, 3000 * scale)
    for kind, page in (("HTML", _error_page()), ("random bytes", random.randbytes(PAGE_SIZE))):
        for with_id in (False, True):
            what = f"16 KiB of {kind}, {'with a request id' if with_id else 'always the same'}"
            failed_attempt(cluster, what, _failure(page, with_id=with_id), 300 * scale)
    long_run(cluster)


async def run(cluster: Cluster | None, scale: int) -> None:
    await asyncio.to_thread(_measure, cluster, scale)
