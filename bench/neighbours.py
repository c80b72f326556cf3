"""What one account's trouble costs the others, and how the disk and the memory grow."""

import asyncio
import math
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from bench import accounts, growth, loads, report, troubles, wire
from bench.stacks import Konsole
from bench.strain import with_peak_memory
from tests.support.postgres import Cluster

SIZES = (1, 10)
PARTS = (*troubles.TROUBLES, "growth", "accounts")
# The other accounts publish 100 events a second for this long, and an event that takes LATE seconds has not arrived.
SECONDS, LATE = 12, 20


async def others_p99(stack: Konsole, receiver: wire.Receiver) -> float:
    sent = await wire.send_all(stack.port, loads.publishes(stack, 100 * SECONDS), rate=100)
    while len(receiver.arrivals) < len(sent) and time.perf_counter() < sent[-1] + LATE:
        await asyncio.sleep(0.05)
    return 1000 * report.percentile([receiver.arrivals.get(n, math.inf) - at for n, at in enumerate(sent)], 99)


async def slowest_health_check(stack: Konsole) -> float:
    slowest, until = 0.0, time.perf_counter() + SECONDS
    while (began := time.perf_counter()) < until:
        if await wire.status_of(stack.port, wire.get("/healthz", {})) != "200":
            return math.inf
        slowest = max(slowest, time.perf_counter() - began)
        await asyncio.sleep(0.1)
    return 1000 * slowest


async def beside(trouble: troubles.Trouble, cluster: Cluster | None, size: int) -> None:
    async with wire.receiving() as healthy, wire.receiving(delay=trouble.delay) as noisy:
        own = [(troubles.ACCOUNT, noisy.url)] * trouble.endpoints[SIZES.index(size)]
        # Another process makes the trouble. Filling sixty sockets would stall this one, which times the neighbours.
        with (
            Konsole(loads.targets(healthy) + own, cluster) as stack,
            ProcessPoolExecutor(1, get_context("spawn")) as other,
        ):
            send = partial(asyncio.get_running_loop().run_in_executor, other, wire.statuses_of, stack.port)
            stack.start()
            await send([])
            requests = await asyncio.to_thread(trouble.requests, stack, size)
            await loads.warm(stack, healthy)
            together = asyncio.gather(others_p99(stack, healthy), slowest_health_check(stack), send(requests))
            (p99, health, statuses), megabytes = await with_peak_memory(stack, together)
    answers = ", ".join(f"{count} × {status}" for status, count in sorted(statuses.items()))
    report.row(trouble.words, f"{size}x", p99, health, megabytes, answers)


async def run(cluster: Cluster | None, only: Sequence[str], sizes: Sequence[int]) -> None:
    heading = f"On {'PostgreSQL' if cluster else 'SQLite'}, one account"
    report.table(heading, "Size", "Others' p99 (ms)", "Slowest /healthz (ms)", "Peak memory (MB)", "Its answers")
    for name, trouble in troubles.TROUBLES.items():
        for size in sizes if name in only else ():
            await beside(trouble, cluster, size)
    for size in sizes:
        if "growth" in only:
            await growth.run(cluster, size)
        if "accounts" in only:
            await accounts.run(cluster, 30_000 * size)
