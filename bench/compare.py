"""Konsole beside the baseline, their runs alternating."""

from collections.abc import Awaitable, Callable
from functools import partial
from statistics import median

from bench import loads, report
from bench.stacks import Baseline, Konsole, Workers
from tests.support.postgres import Cluster

CANDIDATES = [
    Workers(1, 4, 2),
    Workers(1, 8, 4),
    Workers(2, 1, 2),
    Workers(2, 1, 4),
    Workers(2, 4, 2),
    Workers(2, 4, 4),
    Workers(4, 1, 8),
]
# Each measure, with the events in one run of the baseline and of Konsole (seconds, for the latency).
MEASURES: list[tuple[str, Callable[[loads.Make, int], Awaitable[float]], int, int]] = [
    ("End to end, one event a request (events/s)", loads.end_to_end, 2000, 20_000),
    ("End to end, batches of 100 (events/s)", partial(loads.end_to_end, batch=100), 3000, 40_000),
    ("Draining a backlog (deliveries/s)", loads.drain_quickly, 3000, 40_000),
    ("Publish to arrival, p99 at 100 events/s (ms)", loads.quiet_latency, loads.LATENCY_SECONDS, loads.LATENCY_SECONDS),
]


async def run(cluster: Cluster, rounds: int) -> None:
    report.table("Baseline's workers", "End to end (events/s)", "Draining (deliveries/s)")
    carried, drained = {}, {}
    for workers in CANDIDATES:
        make = partial(Baseline, cluster=cluster, workers=workers)
        carried[workers] = await loads.end_to_end(make, 1000)
        if workers.celery not in {one.celery for one in drained}:
            drained[workers] = await loads.drain_quickly(make, 1500)
        report.row(workers, carried[workers], drained.get(workers, ""))

    report.table("Measure", "Baseline", "Konsole, SQLite", "Ratio", "Konsole, PostgreSQL", "Ratio")
    for name, measure, theirs, ours in MEASURES:
        trials = drained if measure is loads.drain_quickly else carried
        baseline = partial(Baseline, cluster=cluster, workers=max(trials, key=trials.__getitem__))
        runs = [(baseline, theirs), (Konsole, ours), (partial(Konsole, cluster=cluster), ours)]
        results = [[await measure(make, size) for make, size in runs] for _ in range(rounds)]
        base, *konsoles = zip(*results, strict=True)
        cells = [cell for one in konsoles for cell in (report.spread(one), f"{median(one) / median(base):.2f}x")]
        report.row(name, report.spread(base), *cells)
