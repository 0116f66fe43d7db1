"""`sitemodel demo`: a crawl of the example portal, which needs no network."""

import argparse
import os
import subprocess
import sys
import threading

from sitemodel.demo.portal import NAME, load_portal
from sitemodel.demo.server import serve

_OUTPUTS = ("demo.ttl", "demo.html")
_FULL_SPEED = ("DOWNLOAD_DELAY=0", "AUTOTHROTTLE_ENABLED=0")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-O",
        dest="outputs",
        action="append",
        metavar="FILE",
        help=f"where to write the model; by default, {' and '.join(_OUTPUTS)}",
    )
    parser.add_argument("--serve", action="store_true", help="only serve the portal, until Ctrl-C")
    parser.add_argument("--port", type=int, default=0, help="by default, any that is free")


def run(options: argparse.Namespace) -> int:
    with serve(load_portal().pages().get, options.port) as url:
        print(f"Serving {NAME} at {url}", flush=True)
        if options.serve:
            threading.Event().wait()
        command = [sys.executable, "-m", "sitemodel", "crawl", url]
        command += [word for setting in _FULL_SPEED for word in ("-s", setting)]
        command += [word for output in options.outputs or _OUTPUTS for word in ("-O", output)]
        status = subprocess.call(command, env=os.environ | {"no_proxy": "127.0.0.1"})
    if not status and not options.outputs:
        print("Open demo.html in a browser, or try: sitemodel query demo.ttl lead-stories")
    return status
