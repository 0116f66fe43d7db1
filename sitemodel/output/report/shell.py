"""The part of a report that is the same in all: its markup, style and script."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files
from string import Template

_STYLES = ("theme", "layout", "content", "charts")
# They are joined into one module, so each sees the names of the others.
_SCRIPTS = (
    "dom",
    "data",
    "treeview",
    "reading",
    "pagetree",
    "ranks",
    "history",
    "page",
    "lists",
    "search",
    "overview",
    "main",
)


@cache
def shell() -> str:
    """Everything before the data. Its policy allows this style, this script and no request."""
    style = "".join(_asset(f"{name}.css") for name in _STYLES)
    script = "".join(_asset(f"{name}.js") for name in _SCRIPTS)
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    return Template(_asset("shell.html")).substitute(policy=policy, style=style, script=script)


def _asset(name: str) -> str:
    return (files("sitemodel.output.report") / "assets" / name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
