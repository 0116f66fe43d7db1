"""The portals file: what `sitemodel watch` crawls, when, and where."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any

from tzlocal import get_localzone
from w3lib.encoding import read_bom

from sitemodel.crawl.arguments import read_arguments
from sitemodel.errors import SitemodelError
from sitemodel.monitor.cron import Cron
from sitemodel.monitor.keys import FILE_KEYS, PORTAL_KEYS, SHARED_KEYS, blaming, convert, key_name
from sitemodel.monitor.service import Service
from sitemodel.semantics.ontology import load_ontology
from sitemodel.store import STORE_VARIABLE
from sitemodel.store.archive import site_key
from sitemodel.store.database import store_url
from sitemodel.urls import typed_url

LARGEST_FILE = 64 << 20
PARALLEL = 4
"""Runs at a time, on this machine or for each node."""


@dataclass(frozen=True, slots=True)
class Portal:
    name: str
    url: str
    start: str = field(repr=False)
    """As typed, so perhaps with credentials."""
    every: timedelta = timedelta(hours=1)
    cron: Cron | None = None
    timeout: timedelta = timedelta(minutes=30)
    keep: timedelta | None = None
    keep_history: timedelta | None = None
    output: str = ""
    push: Service | None = None
    push_detail: str = "full"
    arguments: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)

    @property
    def schedule(self) -> str:
        return f"{self.cron.line} ({self.cron.zone})" if self.cron else f"every {self.every}"


@dataclass(frozen=True, slots=True)
class Plan:
    store: str = field(repr=False)
    parallel: int
    nodes: list[Service]
    portals: list[Portal]


def read_plan(path: Path, store: str | None = None) -> Plan:
    """Read and check a whole file. Paths in it start from its own folder."""
    with blaming(str(path)):
        document = _load(path)
        entries = _entries(document)
        top = convert(document, FILE_KEYS | SHARED_KEYS)
        nodes, parallel = top.pop("nodes", []), top.pop("parallel", 0)
        written = top.pop("store", None)
        with blaming("store"):
            given = store or (None if written else os.environ.get(STORE_VARIABLE))
            default = written or path.with_suffix(".db").name
            url = store_url(given) if given else store_url(default, path.parent)
            in_file = url.drivername == "sqlite"
            if nodes and in_file:
                raise SitemodelError("Scrapyd nodes need a postgresql:// store to share")
        # A node resolves paths on its own machine.
        reader = _PortalReader(top, None if nodes else path.parent.absolute())
        portals = [reader.read(number, entry) for number, entry in enumerate(entries, 1)]
    location = str(url.database) if in_file else url.render_as_string(hide_password=False)
    return Plan(location, parallel or PARALLEL * max(len(nodes), 1), nodes, portals)


def _load(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise SitemodelError(f"it is larger than {LARGEST_FILE >> 20} MB")
        mark, skip = read_bom(data)
        text = re.sub("\r\n?", "\n", data[len(skip or b"") :].decode(mark or "utf-8"))
        return tomllib.loads(text)
    except OSError as error:
        raise SitemodelError(error.strerror) from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise SitemodelError(f"line {line} is not UTF-8; save the file as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise SitemodelError(f"it is not valid TOML: {error}{_culprit(text, error)}") from None


def _culprit(text: str, error: Exception) -> str:
    """Text pasted from a page brings curly quotes and odd spaces, which are hard to see."""
    if not (place := re.search(r"line (\d+), column (\d+)", str(error))):
        return ""
    line = text.split("\n")[int(place[1]) - 1]
    found = line[int(place[2]) - 1 :][:1]
    if found.isascii():
        return "; write a path with backslashes in 'single quotes'" if "\\" in line else ""
    return f"; the character there is {unicodedata.name(found, 'unknown')}"


def _entries(document: dict[str, Any]) -> list[dict[str, Any]]:
    entries = []
    for key in [key for key in document if key.lower() in ("portal", "portals")]:
        found = document.pop(key)
        if not isinstance(found, list):
            raise SitemodelError("begin each portal with [[portal]], in double brackets")
        entries += [entry if isinstance(entry, dict) else {"start": entry} for entry in found]
    if not entries:
        raise SitemodelError('it names no portal; add [[portal]] and then start = "example.org"')
    return entries


class _PortalReader:
    def __init__(self, defaults: dict[str, Any], folder: Path | None) -> None:
        self._defaults, self._folder = defaults, folder
        self._taken: dict[tuple[str, str], int] = {}
        self._good_ontologies: set[str] = set()

    def read(self, number: int, entry: dict[str, Any]) -> Portal:
        with blaming(f"portal {number}{_label(entry)}"):
            own = convert(entry, PORTAL_KEYS | SHARED_KEYS)
            values = self._defaults | own
            for table in "arguments", "settings":
                values[table] = self._defaults.get(table, {}) | own.get(table, {})
            if "start" not in own:
                raise SitemodelError('it needs an address, such as start = "example.org"')
            if "every" in own:
                values.pop("cron", None)
            zone = values.pop("timezone", None)
            if "cron" in values:
                with blaming("cron"):
                    values["cron"] = Cron(values["cron"], zone or get_localzone())
            self._address(values, number)
            self._files(values, number)
            return Portal(**values)

    def _address(self, values: dict[str, Any], number: int) -> None:
        with blaming("start"):
            values["url"] = typed_url(values["start"])
            if self._folder is None and re.match(r"(?:\w+://)?[^/]*@", values["start"]):
                raise SitemodelError("Scrapyd would log its password; set it on the nodes instead")
        self._claim("start", site_key(values["url"]), number)
        self._claim("name", values.setdefault("name", site_key(values["url"])), number)

    def _files(self, values: dict[str, Any], number: int) -> None:
        arguments = values["arguments"]
        for name in "max_pages", "ontology":
            if name in values:
                arguments[name] = values.pop(name)
        read_arguments(arguments | {"start": values["start"]})
        if self._folder and (ontology := arguments.get("ontology")):
            if (beside := self._folder / Path(ontology).expanduser()).is_file():
                arguments["ontology"] = ontology = str(beside)
            if ontology not in self._good_ontologies:
                with blaming("ontology"):
                    load_ontology(ontology)
                self._good_ontologies.add(ontology)
        if output := values.get("output"):
            output = output.replace("{name}", re.sub(r"[^\w.-]+", "-", values["name"]))
            if self._folder and "://" not in output:
                output = str(self._folder / Path(output).expanduser())
            self._claim("output", output, number)
            values["output"] = output

    def _claim(self, what: str, value: str, number: int) -> None:
        if (first := self._taken.setdefault((what, value), number)) != number:
            advice = "; put {name} in it" if what == "output" else ""
            raise SitemodelError(f"it has the same {what} as portal {first}{advice}")


def _label(entry: dict[str, Any]) -> str:
    found = {key_name(key): value for key, value in entry.items()}
    label = found.get("name") or re.sub(r"[^/]*//.*@|^.*@", "", str(found.get("start", "")))
    return f" ({str(label)[:80]})" if label else ""
