"""Embedded JSON-LD as a flat list of typed objects. A broken block costs only itself."""

import json
import re
from html import unescape
from typing import Any

import msgspec

Item = dict[str, Any]

_MAX_REPAIRED = 1 << 20
_WRAPPER = re.compile(r"<!\[CDATA\[|\]\]>|<!--|-->")
# Strings are matched first, so that nothing inside one is taken for a fault.
_FAULT = re.compile(r'("(?:[^"\\]|\\.)*+"?)|/\*.*?(?:\*/|\Z)|//[^\n]*|,(?=\s*+[\]},])', re.DOTALL)
_ESCAPE = re.compile(r'(\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4}))|\\')
_INNER_QUOTES = re.compile(r'^([ \t]*"[\w@]+"[ \t]*:[ \t]*")(.*)(",?[ \t\r]*)$', re.MULTILINE)
_BARE_QUOTE = re.compile(r'(?<!\\)"')
_OPENING = re.compile(r"[\[{]")
_LENIENT = json.JSONDecoder(strict=False)
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*(?: [^<>=]*+=[^<>]*+| ?/)?>")
_UNWRITABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff\ud800-\udfff\ufffe\uffff\xad]")


def read_items(blocks: list[str]) -> tuple[list[Item], dict[str, Item]]:
    """Every typed object, outer ones first, and the fullest object of each `@id`."""
    items: list[Item] = []
    by_id: dict[str, Item] = {}
    for block in blocks:
        queue = _decode(block)
        for value in queue:
            if type(value) is dict:
                if "@type" in value:
                    value["@type"] = _type_names(value["@type"])
                    items.append(value)
                if type(id_ := value.get("@id")) is str and len(value) > len(by_id.get(id_, "-")):
                    by_id[id_] = value
                value = value.values()
            elif type(value) is not list:
                continue
            for inner in value:
                if type(inner) is not str:
                    queue.append(inner)
    return items, by_id


def values_of(item: Item, key: str, by_id: dict[str, Item]) -> list[Any]:
    """A property's values as a list, with references to an `@id` followed."""
    value = item.get(key)
    found = []
    for one in value if isinstance(value, list) else () if value is None else (value,):
        for inner in one if isinstance(one, list) else (one,):
            id_ = inner.get("@id") if isinstance(inner, dict) and "name" not in inner else inner
            found.append(by_id.get(id_, inner) if isinstance(id_, str) else inner)
    return found


def text_of(value: object, key: str = "name") -> str:
    """A value as plain text: the first of a list, or the `key` of an object."""
    for _ in range(4):
        if isinstance(value, list):
            value = value[0] if value else ""
        elif isinstance(value, dict):
            value = value.get(key) or value.get("@value")
        else:
            break
    return plain(value) if isinstance(value, str) else ""


def plain(text: str) -> str:
    """Templates leave entities, twice escaped at times, and tags in what should be text."""
    if "&" in text and ";" in text:
        try:
            text = unescape(unescape(text))
        except ValueError:  # A character number of thousands of digits.
            return ""
    if "<" in text:
        text = _TAG.sub("", text.replace("<br", " <br").replace("</p>", " "))
    return tidy(text)


def tidy(text: str) -> str:
    """On one line, and without the characters that show nothing."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(_UNWRITABLE.sub("", text).split())


def _type_names(value: object) -> list[str]:
    if type(value) is str and value.isalpha():
        return [value]
    names = value if isinstance(value, list) else [value]
    return [name.rpartition("/")[2].rpartition(":")[2] for name in names if isinstance(name, str)]


def _decode(block: str) -> list[Any]:
    try:
        return [msgspec.json.decode(block)]
    except ValueError, RecursionError:
        pass
    if len(block) > _MAX_REPAIRED:
        return []
    if values := _decode_leniently(block):
        return values
    if '"' not in block:
        block = block.replace("&quot;", '"').replace("&#34;", '"')
    block = _ESCAPE.sub(r"\1", _WRAPPER.sub("", block))
    return _decode_leniently(_FAULT.sub(r"\1", block)) or _decode_leniently(
        _FAULT.sub(r"\1", _INNER_QUOTES.sub(_escape_quotes, block))
    )


def _escape_quotes(line: re.Match[str]) -> str:
    return line[1] + _BARE_QUOTE.sub(r'\\"', line[2]) + line[3]


def _decode_leniently(block: str) -> list[Any]:
    """Allows raw line breaks in strings, several values in a row, and debris around them."""
    values: list[Any] = []
    end = 0
    while opening := _OPENING.search(block, end):
        try:
            value, end = _LENIENT.raw_decode(block, opening.start())
        except ValueError, RecursionError:
            break
        values.append(value)
    return values
