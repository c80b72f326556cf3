"""`konsole demo`."""

import signal

import click

from konsole.base import logs
from konsole.demo import instance, shops, staff
from konsole.server import run

_WELCOME = """\
The Konsole demo is running at {url}

  Admin         {admin}
  Support       {support}
  A customer    {customer}
  Password      {access.password}

  Platform key  {access.platform_key}
  Account key   {access.account_key} ({account})

Sign in and search for {reference}, or see the other tickets at {url}/demo
A merchant's dashboard, with the portal in it, is at {url}/demo/dashboard
Ctrl-C stops it, and nothing is kept."""


@click.command("demo")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
def command(port: int) -> None:
    """Run a throwaway instance with made-up shops, a week of history and live traffic."""
    logs.configure("warning")
    address = run.claim_port("127.0.0.1", port)
    url = f"http://{address}:{port}"
    # Treat SIGTERM like Ctrl-C until the server handles signals, so that the temporary folder is still removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with instance.opened(url) as demo:

        def announce() -> None:
            people = {"admin": staff.ADMIN.name, "support": staff.SUPPORT.name, "customer": staff.CUSTOMER.name}
            first = {"account": staff.CUSTOMER.account_id, "reference": shops.TICKETS[0].reference}
            click.echo(_WELCOME.format(url=url, access=demo.access, **people, **first))
            demo.traffic.start()

        run.when_listening(address, port, announce)
        code = run.serve(demo.app, address, port)
    run.exit_now(code)
