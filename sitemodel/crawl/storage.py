"""A feed storage that replaces a file only once the new one is whole."""

import shutil
from pathlib import Path
from typing import IO, Any

from scrapy import Spider
from w3lib.url import file_uri_to_path

from sitemodel.output.replace import Replacement


class AtomicFileStorage:
    supported_modes = frozenset(("append", "create", "overwrite"))

    def __init__(self, uri: str, *, feed_options: dict[str, Any] | None = None) -> None:
        self.path = Path(file_uri_to_path(uri) if uri.startswith("file:") else uri).expanduser()
        self.mode: str = (feed_options or {}).get("mode") or "overwrite"
        self._replacement: Replacement | None = None

    def check(self) -> None:
        """Raise now the `OSError` that writing would, rather than after the crawl."""
        if self.path.is_dir():
            raise IsADirectoryError(0, "it is a folder")
        if self.mode == "create" and self.path.exists():
            raise FileExistsError(0, "it exists, and the feed's mode is 'create'")
        if not self._is_stream():
            Replacement(self.path).discard()

    def open(self, spider: Spider) -> IO[bytes]:
        if self._is_stream():
            return self.path.open("wb")
        self._replacement = Replacement(self.path)
        if self.mode == "append" and self.path.exists():
            with self.path.open("rb") as old:
                shutil.copyfileobj(old, self._replacement.file)
        return self._replacement.file

    def store(self, file: IO[bytes]) -> None:
        if self._replacement:
            self._replacement.commit()
        file.close()

    def discard(self) -> None:
        if self._replacement:
            self._replacement.discard()

    def _is_stream(self) -> bool:
        """A device or a pipe cannot be replaced, only written to."""
        return self.path.exists() and not self.path.is_file()
