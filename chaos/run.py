"""One run on one database: set up, alternate traffic and faults, let it settle, and check."""

import asyncio
import io
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, ExitStack, redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

import aiohttp
import uvloop

from chaos import checks, customers, faults
from chaos.ledger import Ledger
from chaos.receivers import Receivers
from chaos.recoveries import Backlog
from chaos.snapshot import Snapshot, unfinished
from chaos.traffic import Traffic
from konsole.base.settings import Settings
from konsole.models.base import db
from tests.support.postgres import Cluster
from tests.support.server import Server

NODES = 2
# Konsole has stalled if its backlog stays the same for this many seconds.
PATIENCE = 45


@dataclass(frozen=True)
class Options:
    database: str
    kills: int = 100
    events: int = 100_000
    seed: int = 1
    timeout: float = 1
    # A key of `sabotage.SABOTAGES`.
    sabotage: str | None = None
    # A folder for the servers' logs.
    logs: Path | None = None


@dataclass
class Outcome:
    options: Options
    ledger: Ledger
    snapshot: Snapshot
    breaches: dict[str, list[str]]
    seconds: float


def run(options: Options, progress: Callable[[str], None] = lambda line: None) -> Outcome:
    began, ledger = time.monotonic(), Ledger()
    with ExitStack() as stack:
        cluster = stack.enter_context(Cluster()) if options.database == "postgresql" else None
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="konsole-chaos-"))
        settings = Settings(instance=folder, database_url=cluster and cluster.url)
        program = ("chaos.sabotage", options.sabotage) if options.sabotage else ("konsole",)
        nodes: list[Server] = []
        stack.callback(_close, nodes, options)
        for _ in range(NODES):
            nodes.append(Server(settings, command=(sys.executable, "-m", *program, "serve", "--port", "{port}")))
        uvloop.run(_storm(options, nodes, cluster, ledger, progress))
        snapshot = Snapshot.take(nodes[0])
    return Outcome(options, ledger, snapshot, checks.breaches(ledger, snapshot), time.monotonic() - began)


def _close(nodes: list[Server], options: Options) -> None:
    # A server prints its log as it closes, for a failing test to show.
    with redirect_stdout(io.StringIO()), ExitStack() as stack:
        for node in nodes:
            stack.push(node)
        for number, node in enumerate(nodes if options.logs else ()):
            options.logs.mkdir(parents=True, exist_ok=True)
            (options.logs / f"{options.database}-{number}.log").write_text(node.output)


async def _storm(
    options: Options, nodes: list[Server], cluster: Cluster | None, ledger: Ledger, progress: Callable[[str], None]
) -> None:
    random, receivers = Random(options.seed), Receivers(ledger)
    steps = faults.plan(options.kills, cluster is not None, random)
    async with AsyncExitStack() as stack:
        await receivers.start(stack)
        api = nodes[0].platform_api(account=None)
        accounts = customers.set_up(api, receivers.urls, ledger, options.timeout, options.events)
        held = range(options.events, options.events + max(options.events // 20, 20 * len(steps)))
        backlog = Backlog(api, receivers.urls, ledger, held, len(steps))
        session = await stack.enter_async_context(aiohttp.ClientSession(timeout=aiohttp.ClientTimeout()))
        traffic = Traffic(session, [node.url for node in nodes], api.key, accounts, ledger)
        injector = faults.Faults(nodes, cluster, receivers, ledger, random, options.timeout)
        # The last tenth meets no fault, so nothing excuses a repeat of it.
        ledger.calm = range(options.events * 9 // 10, options.events)
        limit = 120 + 6 * len(steps) + options.events / 500
        try:
            async with asyncio.timeout(limit), asyncio.TaskGroup() as group:
                sending = group.create_task(traffic.run(options.seed))
                for done, step in enumerate(steps, 1):
                    share = ledger.calm.start * done // len(steps) - traffic.allowed
                    await backlog.recover_twice(traffic, done - 1)
                    fault = partial(_during_recovery, getattr(injector, step), backlog, traffic, ledger, done - 1)
                    await _strike(fault, traffic, ledger, share, random)
                    progress(f"{done}/{len(steps)} {step}: {len(ledger.promises):,} events acknowledged")
                traffic.allow(len(ledger.calm))
                traffic.ending = True
                await sending
                await _settle(nodes[0], backlog)
        except TimeoutError:
            ledger.surprises.append(f"the run had not ended after {limit:.0f} s")


async def _during_recovery(fault: Callable, backlog: Backlog, traffic: Traffic, ledger: Ledger, part: int) -> None:
    """The fault also meets a third recovery of the same part, which is just starting."""
    ledger.faults_in_recoveries += backlog.arrived(part) < 1
    await asyncio.gather(backlog.recover(traffic, part, part), fault())


async def _strike(fault: Callable, traffic: Traffic, ledger: Ledger, share: int, random: Random) -> None:
    """The fault begins in the middle of a burst of events, and the rest of `share` trickles in while it lasts."""
    burst = share // 2
    middle = traffic.allowed + burst * random.uniform(0.2, 0.8)
    traffic.allow(burst)
    while len(ledger.promises) < middle:
        await asyncio.sleep(0.002)

    async def trickle(count: int, parts: int = 10) -> None:
        for part in range(parts):
            traffic.allow((count + part) // parts)
            await asyncio.sleep(0.1)

    await asyncio.gather(fault(), trickle(share - burst))


async def _settle(node: Server, backlog: Backlog) -> None:
    # The harness's own connections may date from before a restart of the database.
    node.call(lambda: db.engine.dispose())
    least, since = float("inf"), time.monotonic()
    while (left := await asyncio.to_thread(unfinished, node)) and time.monotonic() < since + PATIENCE:
        if left < least:
            least, since = left, time.monotonic()
        await asyncio.to_thread(backlog.resume)
        await asyncio.sleep(0.25)
