"""`python -m bench [SUITE]...`"""

import os
import platform
from contextlib import ExitStack

import click
import uvloop

from bench import compare, neighbours, pages, recovery, strain, troubles, wide
from tests.support.postgres import Cluster

SUITES = ("compare", "strain", "pages", "wide", "neighbours", "recovery")
PARTS = tuple(troubles.TROUBLES)


@click.command()
@click.argument("suites", nargs=-1, type=click.Choice(SUITES))
@click.option("--rounds", default=3, show_default=True, type=click.IntRange(1, 9), help="Runs behind each median.")
@click.option("--rows", default=1_000_000, show_default=True, type=click.IntRange(10_000, 10_000_000))
@click.option("--postgresql", is_flag=True, help="Run on PostgreSQL. compare and recovery always use both.")
@click.option("--only", multiple=True, type=click.Choice(PARTS), help="Run only this part of neighbours.")
@click.option("--size", multiple=True, type=click.Choice(neighbours.SIZES), help="Run neighbours at this size only.")
def main(
    suites: tuple[str, ...], rounds: int, rows: int, postgresql: bool, only: tuple[str, ...], size: tuple[int, ...]
) -> None:
    """Run the suites named, or all of them. compare needs PostgreSQL's and Redis's server programs."""
    suites = suites or SUITES
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    with ExitStack() as exits:
        cluster = exits.enter_context(Cluster()) if postgresql or {"compare", "recovery"} & set(suites) else None
        chosen = cluster if postgresql else None
        runs = {
            "compare": lambda: compare.run(cluster, rounds),
            "strain": lambda: strain.run(chosen, rounds, rows),
            "pages": lambda: pages.run(chosen, rows),
            "wide": lambda: wide.run(chosen),
            "neighbours": lambda: neighbours.run(chosen, only or PARTS, size or neighbours.SIZES),
            "recovery": lambda: recovery.run(cluster, rounds, rows),
        }
        for suite in suites:
            uvloop.run(runs[suite]())


main()
