"""One crawl of one portal, in a process of its own so that nothing it does can touch another."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from tempfile import TemporaryFile
from threading import Event
from time import monotonic
from typing import Protocol

from sitemodel.monitor.portals import Portal
from sitemodel.output.formats import format_of
from sitemodel.store import STORE_VARIABLE

GRACE = 30
"""Seconds that a crawl gets to save what it has, once it is told to stop."""
TIMED_OUT = "timed out"
STOPPED = "stopped"


@dataclass(frozen=True, slots=True)
class Job:
    portal: Portal
    stopping: Event
    deadline: float
    """By `time.monotonic`."""
    published: Callable[[], bool]
    """Whether the store has the run yet."""

    def why_stop(self) -> str:
        if self.stopping.is_set():
            return STOPPED
        return TIMED_OUT if monotonic() > self.deadline else ""

    def arguments(self) -> dict[str, str]:
        return {"start": self.portal.start, **self.portal.arguments}

    def settings(self) -> list[str]:
        """Each as NAME=VALUE."""
        settings: dict[str, object] = {"SITEMODEL_DEFAULT_FEED": False}
        # The cores are shared out among portals already.
        settings["SITEMODEL_WORKERS"] = 0
        if output := self.portal.output:
            settings["FEEDS"] = {output: {"format": format_of(output).suffix, "overwrite": True}}
        settings |= self.portal.settings
        return [f"{name}={_as_scrapy_reads(value)}" for name, value in settings.items()]


def _as_scrapy_reads(value: object) -> str:
    if isinstance(value, dict):
        return json.dumps(value, default=str)
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


class Runner(Protocol):
    def run(self, job: Job) -> str:
        """Crawl to the end. Returns what went wrong with the process, or ""."""


class LocalRunner:
    def __init__(self, store: str) -> None:
        # Anyone on the machine can read a command line, and the location may hold a password.
        self._environment = os.environ | {
            STORE_VARIABLE: store,
            "SCRAPY_SETTINGS_MODULE": "sitemodel.settings",
            # With -P, the crawl imports what this process does, whatever lies in the folder.
            "PYTHONPATH": os.pathsep.join(sys.path),
        }

    def run(self, job: Job) -> str:
        command = [sys.executable, "-P", "-m", "scrapy", "crawl", "site"]
        command += [word for pair in job.arguments().items() for word in ("-a", "=".join(pair))]
        command += [word for setting in job.settings() for word in ("-s", setting)]
        with TemporaryFile() as log:
            # In a session of its own, Ctrl-C does not reach it twice, which would abort it.
            process = subprocess.Popen(
                command,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
            while not _ended(process, 0.2):
                if reason := job.why_stop():
                    process.terminate()
                    if not _ended(process, GRACE):
                        process.kill()
                        process.wait()
                    return reason
            if process.returncode < 0:
                return f"killed by signal {-process.returncode}"
            log.seek(max(0, log.seek(0, os.SEEK_END) - 2000))
            last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
        return (last_words or f"exit status {process.returncode}") if process.returncode else ""


def _ended(process: subprocess.Popen[bytes], within: float) -> bool:
    try:
        process.wait(within)
    except subprocess.TimeoutExpired:
        return False
    return True
