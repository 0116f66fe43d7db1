"""The `sitemodel` command. Each subcommand is a module here, imported only when it is chosen.

A module has `add_arguments(parser)` and `run(options)`, which returns the exit status.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
lazy from importlib.metadata import version

from sitemodel.errors import SitemodelError

COMMANDS = {
    "crawl": "crawl a site into one model",
    "annotate": "model single pages, without crawling",
    "query": "ask a model a question, ready-made or in SPARQL",
    "changes": "list what entered, left and moved between runs",
    "watch": "crawl many portals, each on its own schedule",
    "push": "send a run to a SPARQL Graph Store endpoint",
    "prune": "drop what is older than a given age from a store",
    "demo": "serve and crawl a small example portal, with no network",
}
# What a shell reports for a program ended by SIGINT and by SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Pages are written in every script, whatever the terminal can show.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (SitemodelError, OSError) as error:
        print(f"sitemodel: {error}", file=sys.stderr)
        return 1
    return status


def _run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="sitemodel", description="Crawl a site into one RDF model, and put the model to use."
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        if arguments[:1] == [name]:
            module = import_module(f"sitemodel.cli.{name}")
            module.add_arguments(command)
            return int(module.run(command.parse_args(arguments[1:])))
    if parser.parse_args(arguments).version:
        print(f"sitemodel {version('sitemodel')}")
        return 0
    parser.print_help(sys.stderr)
    return 2
