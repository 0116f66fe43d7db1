"""A feed storage that replaces a file only once the new one is whole."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from typing import IO, Any

from scrapy import Spider
from w3lib.url import file_uri_to_path


class AtomicFileStorage:
    supported_modes = frozenset(("append", "create", "overwrite"))

    def __init__(self, uri: str, *, feed_options: dict[str, Any] | None = None) -> None:
        self.path = Path(file_uri_to_path(uri) if uri.startswith("file:") else uri).expanduser()
        self.mode: str = (feed_options or {}).get("mode") or "overwrite"
        self._draft: Path | None = None
        self._file: IO[bytes] | None = None

    def check(self) -> None:
        """Raise now the `OSError` that writing would, rather than after the crawl."""
        if self.path.is_dir():
            raise IsADirectoryError(0, "it is a folder")
        if self.mode == "create" and self.path.exists():
            raise FileExistsError(0, "it exists, and the feed's mode is 'create'")
        if not self._is_stream():
            self._open_draft()
            self.discard()

    def open(self, spider: Spider) -> IO[bytes]:
        if self._is_stream():
            self._file = self.path.open("wb")
            return self._file
        file = self._open_draft()
        if self.mode == "append" and self.path.exists():
            with self.path.open("rb") as old:
                shutil.copyfileobj(old, file)
        return file

    def store(self, file: IO[bytes]) -> None:
        file.flush()
        if self._draft:
            os.fsync(file.fileno())
        file.close()
        if self._draft:
            with suppress(OSError):
                shutil.copymode(self.path, self._draft)
            self._draft.replace(self.path.resolve())
            self._draft = None

    def discard(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()
        if self._draft:
            self._draft.unlink(missing_ok=True)
        self._file = self._draft = None

    def _is_stream(self) -> bool:
        """A device or a pipe cannot be replaced, only written to."""
        return self.path.exists() and not self.path.is_file()

    def _open_draft(self) -> IO[bytes]:
        folder = self.path.resolve().parent
        folder.mkdir(parents=True, exist_ok=True)
        draft = folder / f".sitemodel-{token_hex(4)}.tmp"
        self._file = draft.open("xb", buffering=1 << 18)
        self._draft = draft
        return self._file
