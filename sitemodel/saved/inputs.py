"""What a user names on the command line, as captures with addresses."""

import gzip
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from sitemodel.errors import SitemodelError
from sitemodel.model import Page
from sitemodel.page.limits import MAX_BYTES
from sitemodel.saved.capture import UNREADABLE, Capture
from sitemodel.urls import clean_url, typed_url, with_scheme
lazy from sitemodel.saved.warc import read_warc

NO_SITE = "http://localhost/"
"""The root of pages whose address nobody gave."""

_WARC = re.compile(r"\.w?arc(?:\.gz)?$", re.IGNORECASE)
_HTML = re.compile(r"\.(?:[sx]?html?|php|aspx?|jsp)(?:\.gz)?(?:\?.*)?$", re.IGNORECASE)
_HOST = re.compile(r"(?:[a-z0-9-]+\.)+(?:[a-z]{2,}|\d+)(?::\d+)?", re.IGNORECASE)
_HTML_START = re.compile(rb"<(?:!doctype html|html|head|body)\b", re.IGNORECASE)


def read_inputs(
    names: Sequence[str], url: str | None, damaged: Callable[[str], None]
) -> Iterator[Capture | Page]:
    """`url` is the address of a single page, or else of the folder that holds the files."""
    url = typed_url(url) if url else None
    paths = [Path(name) for name in names if name != "-"]
    for path in paths:
        if not path.exists():
            raise SitemodelError(f"{path}: no such file or folder")
    if "-" in names:
        yield Capture(url or NO_SITE, sys.stdin.buffer.read(MAX_BYTES + 1), url_is_guess=not url)
    files = [path for path in paths if not path.is_dir() and not _WARC.search(path.name)]
    if url and len(files) == len(names) == 1:
        yield _read_file(files[0], url, False)
    elif files:
        root = Path(os.path.commonpath([file.absolute().parent for file in files]))
        for file in files:
            yield _read_file(file, _address(file.absolute(), root, url or NO_SITE), not url)
    for path in paths:
        if path.is_dir():
            yield from _read_folder(path, url, damaged)
        elif _WARC.search(path.name):
            yield from _read_archive(path, damaged)


def _read_archive(path: Path, damaged: Callable[[str], None]) -> Iterator[Capture | Page]:
    return read_warc(path, damaged)


def _read_folder(
    root: Path, url: str | None, damaged: Callable[[str], None]
) -> Iterator[Capture | Page]:
    """A mirror is usually in a folder that is named after its host."""
    if not url and _HOST.fullmatch(host := root.resolve().name):
        url = clean_url(with_scheme(host))
    shown = sorted(path for path in root.iterdir() if not path.name.startswith("."))
    mirrors = [] if url else [p for p in shown if p.is_dir() and _HOST.fullmatch(p.name)]
    for mirror in mirrors:
        yield from _read_folder(mirror, None, damaged)
    url = url or NO_SITE
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(
            name for name in subfolders if name[0] != "." and Path(folder, name) not in mirrors
        )
        for file in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
            if _WARC.search(file.name):
                yield from _read_archive(file, damaged)
            elif _HTML.search(file.name) or _begins_as_html(file):
                yield _read_file(file, _address(file, root, url), False)


def _begins_as_html(file: Path) -> bool:
    if (file.suffix and "?" not in file.name) or not os.access(file, os.R_OK):
        return False
    with file.open("rb") as opened:
        return bool(_HTML_START.search(opened.read(1024)))


def _address(file: Path, root: Path, url: str) -> str:
    relative = os.fsencode(file.relative_to(root).as_posix().removesuffix(".gz"))
    path = re.sub(r"(^|/)index\.html?$", r"\1", quote(relative, safe="/?=&+,;@%"))
    return clean_url(f"./{path}", url.partition("?")[0].rstrip("/") + "/")


def _read_file(file: Path, url: str, url_is_guess: bool) -> Capture | Page:
    try:
        with gzip.open(file) if file.suffix.lower() == ".gz" else file.open("rb") as opened:
            return Capture(url, opened.read(MAX_BYTES + 1), url_is_guess=url_is_guess)
    except (OSError, EOFError, zlib.error) as error:
        return Page(url, UNREADABLE, getattr(error, "strerror", None) or str(error))
