"""Rows of values as a terminal table, CSV, JSON or JSON Lines."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Sequence
from io import TextIOWrapper
from itertools import islice
from typing import TextIO

lazy from rich.cells import cell_len

Cell = str | int | float | bool | None
Row = Sequence[Cell]

SAMPLE_ROWS = 1000
"""A table takes the widths of its columns from so many rows, and streams the rest."""
WIDEST_COLUMN = 90
"""A longer value is written whole, but does not widen its column for the other rows."""

# Escape sequences, line breaks and direction overrides would let a page redraw the terminal.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
# Where the list separator is a semicolon, a spreadsheet starts a cell after each one.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[ "]{0,40}[=+\-@＝＋－＠])|^(?=\s+[=+\-@])""")
_NUMBER = re.compile(r"[+-]?\d+(?:\.\d+)?")


def write_rows(columns: Sequence[str], rows: Iterable[Row], file: TextIO, format_: str) -> None:
    """`format_` is a key of `ROW_FORMATS`. None stands for a missing value."""
    if isinstance(file, TextIOWrapper):
        # A table is for whatever terminal there is. Data is UTF-8 in any locale, as under cron.
        file.reconfigure(encoding=None if format_ == "table" else "utf-8", errors="replace")
    ROW_FORMATS[format_](columns, rows, file)


def printable(text: str) -> str:
    """Text from elsewhere, made safe to show as one line of a terminal."""
    return _CONTROLS.sub(" ", text)


def _write_table(columns: Sequence[str], rows: Iterable[Row], file: TextIO) -> None:
    lines = ([printable(_text(cell)) for cell in row] for row in rows)
    batch = [list(columns), *islice(lines, SAMPLE_ROWS)]
    widths = [min(max(map(cell_len, cells)), WIDEST_COLUMN) for cells in zip(*batch, strict=True)]
    batch.insert(1, ["-" * width for width in widths])
    for part in batch, lines:
        for line in part:
            padded = (t + " " * (w - cell_len(t)) for t, w in zip(line, widths, strict=True))
            file.write("  ".join(padded).rstrip() + "\n")


def _write_csv(columns: Sequence[str], rows: Iterable[Row], file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(_inert, columns))
    writer.writerows(map(_inert, row) for row in rows)


def _inert(cell: Cell) -> str:
    """An apostrophe stops a spreadsheet from running page text as a formula."""
    if isinstance(cell, str) and not _NUMBER.fullmatch(cell):
        return _FORMULA.sub("'", cell.replace("\r\n", "\n").replace("\r", "\n"))
    return _text(cell)


def _write_json(columns: Sequence[str], rows: Iterable[Row], file: TextIO) -> None:
    file.write("[")
    for number, row in enumerate(rows):
        file.write((",\n" if number else "\n") + _object(columns, row))
    file.write("\n]\n")


def _write_json_lines(columns: Sequence[str], rows: Iterable[Row], file: TextIO) -> None:
    file.writelines(_object(columns, row) + "\n" for row in rows)


def _object(columns: Sequence[str], row: Row) -> str:
    text = json.dumps(dict(zip(columns, row, strict=True)), ensure_ascii=False)
    return _CONTROLS.sub(lambda found: "".join(f"\\u{ord(c):04x}" for c in found[0]), text)


def _text(cell: Cell) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    return "" if cell is None else str(cell)


ROW_FORMATS: dict[str, Callable[[Sequence[str], Iterable[Row], TextIO], None]] = {
    "table": _write_table,
    "csv": _write_csv,
    "json": _write_json,
    "jsonl": _write_json_lines,
}
