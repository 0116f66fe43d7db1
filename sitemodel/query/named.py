"""The named queries. Each `.rq` file begins with its argument, if any, and what it asks."""

import re
from dataclasses import dataclass
from datetime import date
from importlib.resources import files

from pyoxigraph import Literal

from sitemodel.errors import SitemodelError

_FIRST_LINE = re.compile(r"# (?:(\[?[A-Z]{2,}\]?) )?(.*)")


@dataclass(frozen=True, slots=True)
class NamedQuery:
    name: str
    argument: str
    """Its name, in brackets if it may be left out."""
    summary: str
    text: str

    def sparql(self, argument: str) -> str:
        if argument and not self.argument:
            raise SitemodelError(f"{self.name} takes no argument")
        if not argument and self.argument.isalpha():
            raise SitemodelError(f"{self.name} needs a {self.argument}")
        if argument and self.argument == "[SINCE]":
            try:
                argument = date.fromisoformat(argument).isoformat()
            except ValueError:
                raise SitemodelError(f"{argument!r} is not a day such as 2026-05-13") from None
        return self.text.replace("$argument", str(Literal(argument)))


def named_queries() -> dict[str, NamedQuery]:
    queries = {}
    for file in sorted(files("sitemodel.query").iterdir(), key=lambda file: file.name):
        name, _, suffix = file.name.partition(".")
        if suffix == "rq" and (first := _FIRST_LINE.match(text := file.read_text("utf-8"))):
            queries[name] = NamedQuery(name, first[1] or "", first[2], text)
    return queries
