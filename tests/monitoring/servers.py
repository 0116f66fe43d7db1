"""Real server programs on loopback, started and ended by the tests."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.loopback import wait_until


def program(name, *folders):
    places = [str(Path(sys.executable).parent), os.environ.get("PATH", ""), *map(str, folders)]
    return shutil.which(name, path=os.pathsep.join(places)) or pytest.skip(f"needs {name}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def closed_port():
    """A port that refuses connections, and that nothing else can take meanwhile."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def kill_group(process):
    """End a process that `running` started, and its children, as a power cut would."""
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def running(command, ready, log, **options):
    with open(log, "wb") as file:
        process = subprocess.Popen(
            command, stdout=file, stderr=file, start_new_session=True, **options
        )
    try:
        wait_until(lambda: process.poll() is not None or ready())
        assert process.poll() is None, Path(log).read_text()
        yield process
    finally:
        kill_group(process)
