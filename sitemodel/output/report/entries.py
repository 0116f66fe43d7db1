"""The report's index, history and trees, as plain values."""

from sitemodel.model import Page, is_failure
from sitemodel.output.report.reading import Reading, shown_value
from sitemodel.semantics.views import local_name
from sitemodel.tree import Iri, Resource, Value
from sitemodel.vocabulary import SCHEMA, SM

_SITE_CLASSES = (SCHEMA + "WebSite", SM + "Run")
_HISTORY_CLASSES = (SM + "Placement", SM + "Standing", SM + "Change")
_PAGE_PROPERTIES = (SM + "parentReason", SM + "alsoIn", SM + "alias", SCHEMA + "about")
_PREVIEW = 200
"""An article's body is in its leaves too, so the tree shows only how the property begins."""

Entry = dict[str, object]


def site_entry(resource: Resource) -> Entry | None:
    return _entry(resource, _SITE_CLASSES)


def history_entry(resource: Resource) -> Entry | None:
    return _entry(resource, _HISTORY_CLASSES)


def _entry(resource: Resource, classes: tuple[str, ...]) -> Entry | None:
    for class_ in resource.classes:
        if class_ in classes:
            fields = {local_name(name): _plain(value) for name, value in resource.properties}
            return {"is": local_name(class_), "iri": resource.iri, **fields}
    return None


def _plain(value: Value) -> object:
    return value if isinstance(value, int) else shown_value(value)


def page_entry(page: Page, content: Reading) -> Entry:
    """What lists and the site tree show of a page."""
    article = content.article or {}
    entry: Entry = {
        "is": "Page",
        "url": page.url,
        "title": article.get("title") or page.title,
        "status": page.status,
        "failed": is_failure(page.status),
        "reason": page.reason,
        "redirect": page.redirect,
        "parent": page.parent,
        "language": page.language,
        "article": content.article is not None,
        "published": article.get("published"),
        "authors": article.get("authors"),
        "headlines": len(content.headlines),
        "tables": [table.caption for table in content.tables],
    }
    for property_ in _PAGE_PROPERTIES:
        values = (value for name, value in page.properties if name == property_)
        entry[local_name(property_)] = [v.value if isinstance(v, Iri) else v for v in values]
    return {name: value for name, value in entry.items() if value}


def tree_rows(page: Page, content: Reading) -> list[list[object]]:
    """Each node in document order, as `pagetree.js` reads it. Empty fields at the end are cut.

    A text that the reading has too is given by its place there.
    """
    places = {text: place for place, (_, text) in enumerate(content.lines, 1)}
    rows: list[list[object]] = []
    stack = [(node, 0) for node in reversed(page.tree.children)] if page.tree else []
    number = 0
    while stack:
        node, depth = stack.pop()
        properties = [
            (local_name(name), _preview(name, value)) for name, value in node.properties or ()
        ]
        row: list[object] = [
            node.kind.value,
            depth,
            node.number - number,
            places.get(node.text, node.text),
            node.role,
            node.target,
            node.name,
            [local_name(concept) for concept in node.concepts],
            properties,
        ]
        while not row[-1]:
            row.pop()
        rows.append(row)
        number = node.number
        stack += [(child, depth + 1) for child in reversed(node.children)]
    return rows


def _preview(name: str, value: Value) -> str:
    text = shown_value(value)
    is_cut = name == SCHEMA + "articleBody" and len(text) > _PREVIEW
    return text[:_PREVIEW] + "…" if is_cut else text
