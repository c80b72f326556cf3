"""Throughput and memory when the events are spread over very many accounts, and while endpoints are edited."""

import asyncio
import random
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from itertools import cycle

import httpx
import sqlalchemy as sa

from bench import loads, report, strain, wire
from bench.stacks import Konsole
from konsole.base import ids
from konsole.base.runtime import runtime
from konsole.contracts.credentials import Credentials
from konsole.contracts.signing import new_secret
from konsole.models.accounts import Account
from konsole.models.base import table
from konsole.models.endpoints import Endpoint, EndpointState
from konsole.storage.transactions import transaction
from tests.support.postgres import Cluster

FEW, EACH = 20, 2
EDITS_A_SECOND = 10
MOST_EVENTS = 30_000


def add_accounts(stack: Konsole, receiver: wire.Receiver, numbers: range) -> list[str]:
    """Copy the first account and its endpoints, since the services would take minutes. Returns the endpoints' ids."""
    endpoint_ids = []
    with stack.app.app_context(), transaction() as connection:
        account, endpoint = (connection.execute(sa.select(table(one))).first()._asdict() for one in (Account, Endpoint))  # type: ignore[union-attr]
        for first in range(0, len(numbers), 1000):
            some = numbers[first : first + 1000]
            endpoints = [
                endpoint
                | {
                    "id": ids.new_id("we", time.time()),
                    "account_id": f"shop{number}",
                    "url": f"{receiver.url}/{number}/{other}",
                    "credentials": Credentials(new_secret()).seal(runtime().vault),
                }
                for number in some
                for other in range(EACH)
            ]
            connection.execute(sa.insert(table(Account)), [account | {"id": f"shop{number}"} for number in some])
            connection.execute(sa.insert(table(Endpoint)), endpoints)
            connection.execute(sa.insert(table(EndpointState)), [{"endpoint_id": one["id"]} for one in endpoints])
            endpoint_ids += [one["id"] for one in endpoints]
    return endpoint_ids


def publishes(stack: Konsole, count: int, accounts: int) -> Iterator[bytes]:
    """The accounts come in a random order, and none has a second event until each has had its first."""
    for number, account in zip(range(count), cycle(random.sample(range(accounts), accounts))):
        headers = {"Authorization": stack.key, "Konsole-Account": f"shop{account}"}
        yield wire.post("/api/v1/events", headers, loads.event(number))


async def carry(stack: Konsole, receiver: wire.Receiver, requests: list[bytes]) -> float:
    """Deliveries a second, from the first publish to the last arrival."""
    began = time.perf_counter()
    await wire.send_all(stack.port, requests)
    await receiver.wait_for(len(requests) * EACH)
    return len(requests) * EACH / (receiver.times[-1] - began)


async def edit(stack: Konsole, endpoint_ids: list[str], done: asyncio.Event) -> float:
    """Edit endpoints at a steady rate until `done`. Returns the edits made in a second."""
    began, edits = time.perf_counter(), list[asyncio.Task[httpx.Response]]()
    async with httpx.AsyncClient(headers={"Authorization": stack.key}, trust_env=False, timeout=60) as client:
        while not done.is_set():
            url = f"{stack.url}/api/v1/webhooks/{random.choice(endpoint_ids)}"
            edits.append(asyncio.create_task(client.put(url, json={"description": f"Edit {len(edits)}"})))
            await asyncio.sleep(began + len(edits) / EDITS_A_SECOND - time.perf_counter())
        for answer in await asyncio.gather(*edits):
            answer.raise_for_status()
    return len(edits) / (time.perf_counter() - began)


async def measure(cluster: Cluster | None, accounts: int, events: int, *, edited: bool) -> tuple[float, float]:
    """Deliveries a second and the peak memory in MB, on a new instance."""
    async with AsyncExitStack() as exits:
        receiver = await exits.enter_async_context(wire.receiving())
        stack = exits.enter_context(Konsole(loads.targets(receiver, FEW, EACH), cluster))
        endpoint_ids = stack.endpoint_ids + add_accounts(stack, receiver, range(FEW, accounts))
        requests, done = list(publishes(stack, events, accounts)), asyncio.Event()
        stack.start()
        await loads.warm(stack, receiver, FEW, EACH)
        editing = asyncio.create_task(edit(stack, endpoint_ids, done)) if edited else None
        try:
            return await strain.with_peak_memory(stack, carry(stack, receiver, requests))
        finally:
            done.set()
            if editing and await editing < EDITS_A_SECOND * 0.9:
                raise RuntimeError("The edits did not keep up.")


async def run(cluster: Cluster | None, accounts: int) -> None:
    """Every event but those of the first row is its account's first."""
    events = min(accounts, MOST_EVENTS)
    report.table(f"{'PostgreSQL' if cluster else 'SQLite'}, two endpoints each", "Deliveries/s", "Times slower", "MB")
    usual = None
    for count, edited in ((FEW, False), (accounts, False), (accounts, True)):
        rate, megabytes = await measure(cluster, count, events, edited=edited)
        usual = usual or rate
        name = f"{count:,} accounts" + (f", {EDITS_A_SECOND} edits a second" if edited else "")
        report.row(name, rate, usual / rate, megabytes)
