"""Labelled pages made to order, so that tests of the history do not depend on the finders."""

from datetime import UTC, datetime, timedelta

from sitemodel.model import Fetch, Page
from sitemodel.semantics.views import ARTICLE, CATEGORY, HEADLINE, MAJOR_HEADLINE
from sitemodel.tree import Kind, Node
from sitemodel.vocabulary import SCHEMA, SM

SITE = "https://paper.test/"
PASSWORD = "swordfish-4711"
DAWN = datetime(2026, 3, 1, 6, tzinfo=UTC)


def hour(number):
    return DAWN + timedelta(hours=number)


def listing(stories, url=SITE, titles=None, blocks=None, menu=()):
    """Each letter is a story, and a capital is a major headline."""
    children = []
    for rank, letter in enumerate(stories, 1):
        name = letter.lower()
        title = (titles or {}).get(name, f"Story {name}")
        card = Node(Kind.RECORD, text=title, target=f"{SITE}{name}")
        card.concepts = (HEADLINE, MAJOR_HEADLINE) if letter.isupper() else (HEADLINE,)
        card.properties = [(SCHEMA + "headline", title), (SM + "rank", rank)]
        if block := (blocks or {}).get(name):
            card = Node(Kind.BLOCK, name=block, concepts=(CATEGORY,), children=[card])
        children.append(card)
    entries = [Node(Kind.ENTRY, name=name, target=f"{SITE}{name.lower()}/") for name in menu]
    return _page(url, [*children, Node(Kind.MENU, children=entries)])


def story(name, text="Once upon a time."):
    page = _page(f"{SITE}{name}", [Node(Kind.MAIN, text=text, concepts=(ARTICLE,))])
    page.is_article = True
    return page


def _page(url, children):
    page = Page(url, fetch=Fetch(DAWN, etag="first"), tree=Node(Kind.PAGE, children=children))
    for number, node in enumerate(page.tree.walk()):
        node.number = number
    return page


def begin(store, at, *pages, site=SITE):
    recording = store.begin(site, "news")
    recording.run.started = hour(at) if isinstance(at, int) else at
    for page in pages:
        recording.add(page)
    return recording


def publish(store, at, *pages, site=SITE):
    recording = begin(store, at, *pages, site=site)
    recording.finish()
    return recording.run


def events(store, since=None, site=SITE):
    """As "entered a", from the given hour on."""
    return [
        f"{change.event} {change.url.removeprefix(SITE)}".strip()
        for _, revision in store.revisions(site, None if since is None else hour(since))
        for change in revision.changes
    ]


def texts(source):
    return {
        page.url.removeprefix(SITE): page.tree.children[0].text if page.tree else page.status
        for page in source.pages()
    }
