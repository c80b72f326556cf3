"""`konsole recover`."""

import time
from typing import Any
from urllib.parse import quote

import click
import httpx

from konsole.cli._client import Client, Unreachable, url_option
from konsole.cli._words import counted

Recovery = dict[str, Any]
_POLL = 0.5
# A recovery survives a restart of the server, so the command waits this many seconds for one.
_PATIENCE = 120
# Listing a million deliveries takes longer than other requests.
_START_TIMEOUT = 600
_LISTED = 10
# These are left out because a filter with no status does not ask for them.
_NOT_ASKED_FOR = ("pending", "retrying", "doubtful")


@click.command("recover")
@click.option("--account", metavar="ID")
@click.option("--endpoint", metavar="ID")
@click.option("--status", help="By default undelivered: failed, abandoned or held.")
@click.option("--cause", help="Such as timeout.")
@click.option("--type", help="An event type, such as payment.succeeded or payment.*")
@click.option("--since", metavar="TIME", help="Created at or after this ISO 8601 time, in UTC unless it has an offset.")
@click.option("--until", metavar="TIME", help="Created before this time.")
@click.option("--charge/--no-charge", default=True, help="--no-charge leaves quotas alone, and needs --reason.")
@click.option("--reason", help="For the audit trail.")
@click.option("--rate", type=click.FloatRange(0.01, 100_000), help="The most deliveries a second for each endpoint.")
@click.option("--dry-run", is_flag=True, help="Only say what would be sent.")
@click.option("--follow", metavar="ID", help="Start nothing, and follow this recovery.")
@url_option
@click.option("--api-key", envvar="KONSOLE_API_KEY", metavar="KEY", show_envvar=True, help="A platform key.")
def command(
    charge: bool,
    reason: str | None,
    rate: float | None,
    dry_run: bool,
    follow: str | None,
    url: httpx.URL,
    api_key: str | None,
    **filters: str | None,
) -> None:
    """Replay everything that matches the filters, and follow it to the end.

    The exit status is 1 unless every delivery has arrived. Ctrl-C stops this command, and the recovery goes on.
    """
    wanted = {name: value for name, value in filters.items() if value is not None}
    # An unset shell variable must not widen the recovery to every account.
    if empty := next((name for name, value in {**wanted, "follow": follow}.items() if value == ""), None):
        raise click.UsageError(f"--{empty} is empty.")
    if follow and (wanted or reason or rate or dry_run or not charge):
        raise click.UsageError("--follow takes no filter and no terms.")
    if not (charge or reason or dry_run):
        raise click.UsageError("--no-charge needs --reason.")
    if not api_key:
        raise click.UsageError("Set KONSOLE_API_KEY to a platform key: `konsole key create` makes one.")
    with Client(url, api_key, None) as client:
        if follow:
            recovery = client.call("GET", f"/recoveries/{quote(follow, safe='')}")["recovery"]
        else:
            asked = {"filter": wanted, "charge": charge, "reason": reason, "rate": rate, "dry_run": dry_run}
            recovery = client.call("POST", "/recoveries", json=asked, timeout=_START_TIMEOUT)["recovery"]
        if dry_run:
            _show_preview(recovery)
            return
        recovery = _follow(client, recovery)
    _show_result(recovery)
    stayed_behind = any(one["reason"] not in _NOT_ASKED_FOR for one in recovery["left_out"])
    if recovery["succeeded"] < recovery["total"] or stayed_behind:
        raise SystemExit(1)


def _follow(client: Client, recovery: Recovery) -> Recovery:
    """Wait until nothing is queued. Retries may take days, so they are not waited for."""
    id, total, answered_at = recovery["id"], recovery["total"], time.monotonic()
    click.echo(f"Recovery {id}: {_deliveries(total)}.")
    try:
        with click.progressbar(length=total, show_pos=True, show_percent=True, hidden=not total) as bar:
            while True:
                bar.update(total - recovery["queued"] - bar.pos)
                if recovery["state"] != "running" or not recovery["queued"]:
                    return recovery
                time.sleep(_POLL)
                try:
                    recovery, answered_at = client.call("GET", f"/recoveries/{id}")["recovery"], time.monotonic()
                except Unreachable:
                    if time.monotonic() > answered_at + _PATIENCE:
                        raise
    except (KeyboardInterrupt, Unreachable):
        click.echo(f"The recovery goes on in the server. To follow it: konsole recover --follow {id}", err=True)
        raise


def _show_preview(preview: Recovery) -> None:
    click.echo(f"{_deliveries(preview['total'])} would be recovered, {_cost(preview)}.")
    for account in preview["accounts"][:_LISTED]:
        click.echo(f"  {account['account']}: {account['total']:,}")
    if others := preview["total"] - sum(one["total"] for one in preview["accounts"][:_LISTED]):
        click.echo(f"  Other accounts: {others:,}")
    if preview["over_quota"]:
        click.echo(f"{preview['over_quota']:,} of them would not fit in the quota.")
    _show_left_out(preview)
    minutes = round(preview["estimated_seconds"] / 60)
    length = f"about {counted(minutes, 'minute')}" if minutes else "under a minute"
    click.echo(f"It should take {length}. Nothing was sent.")


def _show_result(recovery: Recovery) -> None:
    arrived = f"{recovery['succeeded']:,} of {_deliveries(recovery['total'])} arrived"
    click.echo(f"{arrived}, {_cost(recovery)}. The recovery is {recovery['state']}.")
    for one in recovery["troubles"]:
        click.echo(f"  {one['count']:,} {one['outcome']}: {one['message']}")
    if recovery["retrying"]:
        click.echo(f"  {recovery['retrying']:,} failed again, and will be retried on their schedule")
    if recovery["queued"]:
        click.echo(f"  {recovery['queued']:,} not delivered yet. Resume the recovery in the console or the API.")
    for one in [one for one in recovery["endpoints"] if one["paused"]][:_LISTED]:
        click.echo(f"  {one['endpoint_id']} of {one['account']} is paused ({one['paused']}): {one['queued']:,} left")
    _show_left_out(recovery)


def _show_left_out(recovery: Recovery) -> None:
    for one in recovery["left_out"]:
        click.echo(f"  {one['count']:,} left out: {one['message']}")


def _cost(recovery: Recovery) -> str:
    return f"for {counted(recovery['cost'], 'replay')}" if recovery["charge"] else "for free"


def _deliveries(count: int) -> str:
    return f"{count:,} {'delivery' if count == 1 else 'deliveries'}"
