"""Worker processes for the analysis, and the calls that pass between them and the crawler."""

import asyncio
import atexit
import gc
import multiprocessing
import os
import pickle
import signal
import socket
import sys
from collections import deque
from contextlib import suppress
from typing import cast

from sitemodel.crawl.stages import Bench, Fault, Result, Source, Stage
from sitemodel.model import ERROR, TIME_OUT
from sitemodel.semantics.ontology import load_ontology

MAX_STAGE_SECONDS = 120
_LENGTH_BYTES = 4
# A forked worker starts at once, with everything loaded. Elsewhere forking is not safe.
_FORKS = sys.platform == "linux"


class WorkerLost(Exception):
    """The worker died over another page, before it came to this one."""


class Worker(asyncio.Protocol):
    """A process that answers its calls in order."""

    def __init__(self, ontology: str) -> None:
        self.alive = True
        self.pages = 0
        """How many it has in hand."""
        self._calls: deque[asyncio.Future[Result]] = deque()
        self._received = bytearray()
        self._unsent = bytearray()
        self._transport: asyncio.Transport | None = None
        ours, theirs = socket.socketpair()
        context = multiprocessing.get_context("fork") if _FORKS else multiprocessing
        self._process = context.Process(target=_serve, args=(theirs, ontology), daemon=True)
        # Else the collector would touch every object, and both processes copy every memory page.
        gc.freeze()
        with theirs:
            self._process.start()
        atexit.register(self._process.kill)
        loop = asyncio.get_running_loop()
        self._connecting = loop.create_task(loop.create_connection(lambda: self, sock=ours))

    async def run(self, number: int, stage: Stage, source: Source | None) -> Result:
        if not self.alive:
            raise WorkerLost
        call: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._calls.append(call)
        self._unsent += _frame((number, stage, source))
        self._send()
        return await call

    def forget(self, number: int) -> None:
        """This goes with the next call, since it is not worth waking the worker for."""
        self._unsent += _frame((number, "forget", None))

    def stop(self) -> None:
        self.alive = False
        self._process.kill()
        self._process.join()
        atexit.unregister(self._process.kill)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._send()

    def data_received(self, data: bytes) -> None:
        received = self._received
        received += data
        while len(received) >= (end := _LENGTH_BYTES + int.from_bytes(received[:_LENGTH_BYTES])):
            result = pickle.loads(received[_LENGTH_BYTES:end])
            del received[:end]
            if not (call := self._calls.popleft()).done():
                call.set_result(result)

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop()
        fault = Fault(ERROR, "its analysis ended the worker process")
        if sys.platform != "win32" and self._process.exitcode == -signal.SIGALRM:
            fault = Fault(TIME_OUT, f"its analysis took more than {MAX_STAGE_SECONDS} seconds")
        for place, call in enumerate(self._calls):
            if call.done():
                continue
            if place:
                call.set_exception(WorkerLost())
            else:
                call.set_result(fault)
        self._calls.clear()

    def _send(self) -> None:
        if self._transport and not self._transport.is_closing():
            self._transport.write(self._unsent)
            self._unsent = bytearray()


def _frame(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(_LENGTH_BYTES) + data


def _serve(connection: socket.socket, ontology: str) -> None:
    """Answer calls until the crawler's end of the connection closes, as it does if it is killed."""
    _detach(connection.fileno())
    bench = Bench(load_ontology(ontology))
    with suppress(ConnectionError, EOFError, pickle.UnpicklingError):
        calls = connection.makefile("rb")
        while length := calls.read(_LENGTH_BYTES):
            number, stage, source = pickle.loads(calls.read(int.from_bytes(length)))
            _end_after(MAX_STAGE_SECONDS)
            result = bench.run(number, stage, source)
            _end_after(0)
            if stage != "forget":
                connection.sendall(_frame(result))


def _detach(connection: int) -> None:
    """A signal to the whole group is the crawler's to act on, and so are its files and sockets."""
    signal.set_wakeup_fd(-1)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if _FORKS:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        os.closerange(3, connection)
        os.closerange(connection + 1, max(map(int, os.listdir("/proc/self/fd"))) + 1)


def _end_after(seconds: int) -> None:
    if sys.platform != "win32":
        signal.alarm(seconds)
