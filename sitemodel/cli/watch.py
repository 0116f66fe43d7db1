"""`sitemodel watch`: many portals, each on its own schedule."""

import argparse
import logging
import signal
import sys
from pathlib import Path

from sitemodel.errors import SitemodelError
from sitemodel.monitor.nodes import NodeRunner
from sitemodel.monitor.portals import Plan, read_plan
from sitemodel.monitor.runners import LocalRunner, Runner
from sitemodel.monitor.watcher import STATUS_COLUMNS, Watcher
from sitemodel.output.rows import ROW_FORMATS, write_rows
from sitemodel.store import open_store

_log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a TOML file with a [[portal]] for each portal")
    parser.add_argument("--store", metavar="FILE|URL", help="instead of the file's store")
    parser.add_argument(
        "--deploy", action="store_true", help="first send this sitemodel to the Scrapyd nodes"
    )
    parser.add_argument(
        "--format", default="table", type=str.lower, choices=ROW_FORMATS, help="of the status table"
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--once", action="store_true", help="run every portal once, then exit")
    mode.add_argument("--status", action="store_true", help="show each portal's last run, and exit")
    mode.add_argument("--check", action="store_true", help="check the file, show it, and exit")


def run(options: argparse.Namespace) -> int:
    plan = read_plan(options.file, options.store)
    if options.check:
        rows = [(p.name, p.url, p.schedule, str(p.timeout)) for p in plan.portals]
        write_rows(("portal", "start", "schedule", "timeout"), rows, sys.stdout, options.format)
        return 0
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("sitemodel").setLevel(logging.INFO)
    with open_store(plan.store, create=not options.status) as store:
        watcher = Watcher(plan, store, _runner(plan, options.deploy))
        if not options.status:
            for number in signal.SIGINT, signal.SIGTERM:
                signal.signal(number, lambda *_: watcher.stopping.set())
            if options.once:
                watcher.run_once()
            else:
                _log.info("watching %d portals, into %s", len(plan.portals), store.name)
                watcher.run_on_schedule()
        write_rows(STATUS_COLUMNS, watcher.status_rows(), sys.stdout, options.format)
    failed = watcher.stopping.is_set() or any(each.failed for each in watcher.outcomes.values())
    return int(options.once and failed)


def _runner(plan: Plan, deploy: bool) -> Runner:
    if not plan.nodes:
        if deploy:
            raise SitemodelError("--deploy needs nodes in the portals file")
        return LocalRunner(plan.store)
    runner = NodeRunner(plan.nodes, plan.store)
    if deploy:
        problems = runner.deploy()
        if len(problems) == len(plan.nodes):
            raise SitemodelError("; ".join(problems))
        for problem in problems:
            _log.warning("not deployed: %s", problem)
    return runner
