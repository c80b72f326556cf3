"""Other programs that a test runs on loopback."""

import shutil
import socket
import subprocess

import pytest

from tests.support.client import eventually


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def start(cleanup, port, *command, **options):
    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    process = cleanup.enter_context(subprocess.Popen(command, **{"stderr": subprocess.DEVNULL} | options))
    cleanup.callback(process.terminate)
    eventually(listening)
