"""Writes a file so that readers see the old content or the whole new one, and nothing between."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


class Replacement:
    """A hidden file beside `path`, which takes its place on `commit`."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()  # a link stays a link
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._draft = self.path.with_name(f".{self.path.name}.{secrets.token_hex(4)}.part")
        self.file: BinaryIO = self._draft.open("xb")

    def commit(self) -> None:
        self.file.flush()
        os.fsync(self.file.fileno())
        self.file.close()
        with suppress(FileNotFoundError):
            shutil.copymode(self.path, self._draft)
        self._draft.replace(self.path)

    def discard(self) -> None:
        with suppress(OSError):  # closing writes, and the disk may be full
            self.file.close()
        self._draft.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    replacement = Replacement(path)
    try:
        yield replacement.file
        replacement.commit()
    finally:
        replacement.discard()
