"""`konsole recover`."""

from click.testing import CliRunner

from konsole.cli import main


def test_it_previews_recovers_and_says_what_is_left(server, receiver, make_receiver):
    api, down = server.api, make_receiver(503)
    api.change_account(plan="payg")
    good, bad = (api.add_endpoint(one.url, active=False) for one in (receiver, down))
    api.publish_many(30)
    for endpoint in (good, bad):
        api.change_endpoint(endpoint, active=True)

    def recover(*arguments):
        result = CliRunner().invoke(main, ["recover", "--url", server.url, "--api-key", api.key, *arguments])
        return result.exit_code, result.output

    code, said = recover("--account", "acme", "--dry-run")
    assert (code, receiver.requests) == (0, [])
    assert "60 deliveries would be recovered, for 5 replays.\n  acme: 60\n55 of them would not fit" in said
    assert [recover(*one)[0] for one in (["--no-charge"], ["--account", ""], ["--since", "soon"])] == [2, 2, 1]

    free = ["--no-charge", "--reason", "Our fault"]
    for mistyped in (["--account", "acm"], ["--account", "acm", "--dry-run"], ["--endpoint", "we_1"]):
        code, said = recover(*mistyped, *free)
        assert (code, "There is no" in said) == (1, True)
    code, said = recover("--endpoint", good["id"], "--rate", "200", *free)
    assert (code, len(receiver.requests)) == (0, 30)
    assert "30 of 30 deliveries arrived, for free." in said

    code, said = recover(*free)
    assert (code, len(down.requests)) == (1, 5)
    assert f"{bad['id']} of acme is paused (server_error): 30 left" in said
    assert recover("--follow", said.split()[1].rstrip(":")) == (1, said)
