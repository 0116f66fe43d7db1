"""A user's CSS and XPath selectors, run by parsel on a document rebuilt from the scan."""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np
import parsel
from cssselect import SelectorError
from lxml import etree

from sitemodel.page.scan import Scan
from sitemodel.semantics.rules import CHOSEN_BY, Rule, Selector
from sitemodel.tree import Features, Kind, Node
from sitemodel.urls import site_of

_NAMES = re.compile(
    r"""'[^']*'|"[^"]*"|(\$[\w-]+|(?!(?:and|or|div|mod)\b)\b[a-z][\w-]*(?::[\w-]+)?\s*\()"""
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def fault_of(selector: Selector) -> str:
    """What is wrong with a selector, or ""."""
    sample = parsel.Selector("<p>text</p>")
    try:
        _run(selector, sample)
    except (ValueError, SelectorError, RecursionError) as error:
        return str(error)
    # libxml2 looks a name up only when it comes to it, which may be on no page but a few.
    for name in () if selector.is_css else _NAMES.findall(selector.query):
        try:
            sample.xpath(name + ")" * name.endswith("(") or ".")
        except ValueError as error:
            if "Unregistered" in str(error) or "Undefined" in str(error):
                return f"{name.rstrip('( ')} is unknown"
    return ""


def without_excluded(scan: Scan, exclusions: list[Rule]) -> Scan:
    """The scan without the text and links that the rules select. Elements keep their numbers."""
    rules = [rule for rule in exclusions if rule.applies_to(site_of(scan.url))]
    if not rules:
        return scan
    document = _Document(scan)
    kept, shown = np.ones(len(scan.text), np.bool_), np.ones(len(scan.tag), np.bool_)
    for rule in rules:
        for element, _ in document.select(rule):
            kept[scan.start[element] : scan.end[element]] = False
            shown[element : scan.after[element]] = False
    runs: list[int] = np.flatnonzero(kept).tolist()
    before = np.concatenate(([0], np.cumsum(kept)))
    lines: list[int] = np.unique(before[scan.lines]).tolist()
    gap = [scan.gap[run] for run in runs]
    for line in lines[:-1]:
        gap[line] = "\n"
    return replace(
        scan,
        start=before[scan.start].tolist(),
        end=before[scan.end].tolist(),
        text=[scan.text[run] for run in runs],
        gap=gap,
        owner=[scan.owner[run] for run in runs],
        link=[scan.link[run] for run in runs],
        lines=lines,
        targets={link: url for link, url in scan.targets.items() if shown[link]},
    )


def choose(scan: Scan, selections: list[Rule]) -> list[Node]:
    """A claim for each element that a rule selects, with the values of its selected fields."""
    rules = [(at, rule) for at, rule in enumerate(selections) if rule.applies_to(site_of(scan.url))]
    if not rules:
        return []
    document = _Document(scan)
    claims: dict[int, Node] = {}
    for at, rule in rules:
        for element, selected in document.select(rule):
            start, end = scan.start[element], scan.end[element]
            if element in claims or start == end:
                continue
            features: Features = {CHOSEN_BY: at}
            if rule.kinds[0] is Kind.MAIN:
                features["body"] = scan.joined[scan.offset[start] : scan.offset[end]].strip()
            for field in rule.fields:
                for found in _run(field.selector, selected)[:1] if field.selector else ():
                    text = (
                        found.root if isinstance(found.root, str) else found.xpath("string()").get()
                    )
                    features[field.feature] = " ".join((text or "").split())
            claims[element] = Node(rule.kinds[0], start, end, element, features=features)
    return list(claims.values())


def _run(selector: Selector, within: parsel.Selector) -> list[parsel.Selector]:
    return within.css(selector.query) if selector.is_css else within.xpath(selector.query)


class _Document:
    """Parsing the HTML again with lxml would give another tree than the one that was scanned."""

    def __init__(self, scan: Scan) -> None:
        parser = etree.HTMLParser()
        self.elements: list[etree._Element] = []
        for tag, attrs, parent in zip(scan.tag, scan.attrs, scan.parent, strict=True):
            element = parser.makeelement(re.sub(r"[^\w:-]", "-", tag))
            for name, value in attrs.items():
                with suppress(ValueError):  # a name that lxml cannot hold cannot be selected either
                    element.set(name, _NOT_XML.sub("", value or ""))
            if parent >= 0:
                self.elements[parent].append(element)
            self.elements.append(element)
        self._add_text(scan)
        self.numbers = {element: number for number, element in enumerate(self.elements)}
        self.root = parsel.Selector(root=self.elements[0], type="html")

    def _add_text(self, scan: Scan) -> None:
        last_child: dict[int, int] = {}
        seen = 1
        for run, owner in enumerate(scan.owner):
            while seen < len(scan.tag) and scan.start[seen] <= run:
                last_child[scan.parent[seen]] = seen
                seen += 1
            text = _NOT_XML.sub("", scan.gap[run] + scan.text[run])
            if owner in last_child:
                child = self.elements[last_child[owner]]
                child.tail = (child.tail or "") + text
            else:
                self.elements[owner].text = (self.elements[owner].text or "") + text

    def select(self, rule: Rule) -> list[tuple[int, parsel.Selector]]:
        found = _run(rule.selector, self.root) if rule.selector else []
        return [(self.numbers[each.root], each) for each in found if each.root in self.numbers]
