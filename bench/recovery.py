"""Recoveries: the preview's time, the rate beside plain draining, and what they cost new events and memory."""

import asyncio
import time
from functools import partial
from statistics import median
from typing import Any

import httpx

from bench import history, loads, report, wire
from bench.stacks import Konsole
from bench.strain import with_peak_memory
from tests.support.postgres import Cluster

FAILED = "status = 'failed', cause = 'timeout', next_attempt_at = NULL, due_at = NULL"
# One merchant's backlog, and an outage's.
ACCOUNTS = (1, 150)
# New events come at 100 a second for this long. Their numbers begin above those of any backlog.
SECONDS, FIRST_NEW = 10, 100_000_000


async def start(stack: Konsole, **fields: object) -> dict[str, Any]:
    post = partial(httpx.post, trust_env=False, headers={"Authorization": stack.key}, timeout=wire.LONGEST_RUN)
    answer = await asyncio.to_thread(post, f"{stack.url}/api/v1/recoveries", json={"filter": {}, **fields})
    return answer.raise_for_status().json()["recovery"]


async def with_backlog(stack: Konsole, receiver: wire.Receiver, count: int, accounts: int) -> None:
    history.load(stack, count, [f"shop{number}" for number in range(accounts)], FAILED)
    await asyncio.to_thread(stack.start)
    await loads.warm(stack, receiver, accounts)


async def rate(cluster: Cluster | None, count: int, accounts: int) -> float:
    """Deliveries a second, from the first arrival to the last, as draining is measured."""
    async with wire.receiving() as receiver:
        with Konsole(loads.targets(receiver, accounts), cluster) as stack:
            await with_backlog(stack, receiver, count, accounts)
            await start(stack)
            await receiver.wait_for(count)
    if len(receiver.arrivals) != len(receiver.times):
        raise RuntimeError("A delivery arrived twice.")
    return (count - 1) / (receiver.times[-1] - receiver.times[0])


async def draining_rate(cluster: Cluster | None, count: int, accounts: int) -> float:
    async with wire.receiving() as receiver:
        return await loads.drain(partial(Konsole, cluster=cluster), count, receiver, accounts)


async def new_events_p99(stack: Konsole, receiver: wire.Receiver, accounts: int) -> float:
    """Milliseconds from publish to arrival at the same endpoints, from a recovery's start for as long as it sends."""
    starting = asyncio.create_task(start(stack))
    await asyncio.sleep(0.05)
    requests = loads.publishes(stack, 100 * SECONDS, accounts=accounts, first=FIRST_NEW)
    sent = dict(enumerate(await wire.send_all(stack.port, requests, rate=100), FIRST_NEW))
    async with asyncio.timeout(wire.LONGEST_RUN):
        await starting
        while not (all(number in receiver.arrivals for number in sent) and len(receiver.arrivals) > len(sent)):
            await asyncio.sleep(0.1)
    # A very large recovery has only begun to send by now, and its memory must be measured while it does.
    await asyncio.sleep(2)
    until = max(at for number, at in receiver.arrivals.items() if number < FIRST_NEW)
    return 1000 * report.percentile([receiver.arrivals[number] - at for number, at in sent.items() if at < until], 99)


async def meanwhile(cluster: Cluster | None, count: int, accounts: int, rounds: int) -> None:
    async with wire.receiving() as receiver:
        with Konsole(loads.targets(receiver, accounts), cluster) as stack:
            await with_backlog(stack, receiver, count, accounts)
            previews = []
            for _ in range(rounds):
                began = time.perf_counter()
                if (await start(stack, dry_run=True))["total"] != count:
                    raise RuntimeError("The preview did not count the whole backlog.")
                previews.append(time.perf_counter() - began)
            p99, megabytes = await with_peak_memory(stack, new_events_p99(stack, receiver, accounts))
    report.row(f"{count:,}", accounts, report.spread(previews), p99, megabytes)


async def run(cluster: Cluster | None, rounds: int, rows: int) -> None:
    """With the usual million `rows`, the recoveries that run to their end have 40,000 deliveries."""
    count, name = rows // 25, "PostgreSQL" if cluster else "SQLite"
    report.table(f"Recovering {count:,} on {name}: accounts", "Deliveries/s", "Plain draining", "Share")
    for accounts in ACCOUNTS:
        pairs = [[await one(cluster, count, accounts) for one in (rate, draining_rate)] for _ in range(rounds)]
        recovering, draining = zip(*pairs, strict=True)
        share = f"{median(recovering) / median(draining):.0%}"
        report.row(accounts, report.spread(recovering), report.spread(draining), share)
    report.table(f"Backlog on {name}", "Accounts", "Preview (s)", "New events' p99 (ms)", "Peak memory (MB)")
    for size, accounts in (*((count, one) for one in ACCOUNTS), (rows, ACCOUNTS[-1])):
        await meanwhile(cluster, size, accounts, rounds)
