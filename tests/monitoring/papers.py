"""The example portal on loopback, for real crawls by `sitemodel watch`."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from threading import Event

from sitemodel.demo.portal import load_portal
from sitemodel.demo.server import serve
from tests.loopback import ROOT

FULL_SPEED = "settings = { DOWNLOAD_DELAY = 0, AUTOTHROTTLE_ENABLED = false }\n"


class Paper:
    def __init__(self):
        self.portal = load_portal()
        self.breaking = self.portal.story.pop(0)
        self.requests = []
        self.stall = None
        """The first request for this path gets no answer until the paper closes."""
        self.stalled, self.closed = Event(), Event()

    def publish(self):
        self.portal.story.insert(0, self.breaking)
        self.requests.clear()
        return self.url + self.breaking.path[1:]

    def clock(self):
        return float("inf") if self.stalled.is_set() else 0

    def page_at(self, path):
        self.requests.append(path)
        if path == self.stall and not self.stalled.is_set():
            self.stalled.set()
            self.closed.wait()
        return self.portal.pages().get(path)


@contextmanager
def open_paper():
    paper = Paper()
    with serve(paper.page_at) as paper.url:
        try:
            yield paper
        finally:
            paper.closed.set()


def environment(**more):
    """Without proxies, and without a store or settings of the user's own."""
    ours = ("SITEMODEL", "SCRAPY", "PG", "PYTHONPATH")
    kept = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
    return {k: v for k, v in kept.items() if not k.lower().endswith("_proxy")} | more


def write_plan(folder, top="", **portals):
    """Each portal is its address, perhaps followed by further lines."""
    text = FULL_SPEED + top + "\n"
    for name, entry in portals.items():
        start, _, more = entry.partition("\n")
        text += f'[[portal]]\nname = "{name}"\nstart = "{start}"\n{more}\n'
    (path := folder / "portals.toml").write_text(text)
    return path


@contextmanager
def watching(plan, *options):
    command = [sys.executable, "-P", "-m", "sitemodel", "watch", plan, "--format=json", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    env = environment(PYTHONPATH=str(ROOT))
    with subprocess.Popen(command, cwd=plan.parent, env=env, **pipes) as process:
        try:
            yield process
        finally:
            process.terminate()


def report(process):
    """The exit status, the status table by portal, and the log."""
    table, log = process.communicate(timeout=300)
    assert table, log
    return process.returncode, {row["portal"]: row for row in json.loads(table)}, log


def watch(plan, *options):
    with watching(plan, *options) as process:
        return report(process)
