"""Small sites, analysed and stitched through a real store but with no crawl."""

from sitemodel.analysis import Analysis
from sitemodel.model import REDIRECTED, Page
from sitemodel.output.rdf import write_turtle
from sitemodel.semantics.ontology import load_ontology
from sitemodel.site.stitch import stitch
from sitemodel.store import open_store
from tests.loopback import Model

HOST = "https://paper.test"


def html(title, body="", head="", top=""):
    return (
        f"<html lang=en><head><title>{title}</title>{head}</head>"
        f"<body>{top}<main><h1>{title}</h1>{body}</main></body></html>"
    )


def name(path):
    return path.strip("/").rpartition("/")[2].removesuffix(".html").capitalize() or "Home"


def link(path):
    return f'<a href="{path}">{name(path)}</a>'


def items(*entries):
    """A list of links. An entry is a path, or a path and the entries under it."""
    rows = (link(e) if isinstance(e, str) else link(e[0]) + items(*e[1:]) for e in entries)
    return "<ul>" + "".join(f"<li>{row}</li>" for row in rows) + "</ul>"


def menu(*entries):
    return f"<header><nav>{items(*entries)}</nav></header>"


def headline(path):
    return f"{name(path)} plan divides the harbour council again"


def cards(*paths):
    card = (
        '<article><h2><a href="{}">{}</a></h2>'
        "<p>Members argued over the {} plan until late, and will meet again in May.</p></article>"
    )
    return "<div>" + "".join(card.format(p, headline(p), name(p)) for p in paths) + "</div>"


def paragraphs(subject, count=4):
    return "".join(
        f"<p>In part {n} of the debate on {subject}, the members heard that the work would take "
        "three years, cost more than was planned, and close the quay for a whole summer.</p>"
        for n in range(count)
    )


def story(path, before="", after="", head="", top=""):
    title = headline(path)
    return (
        f"<html lang=en><head><title>{title}</title>{head}</head><body>{top}<main>{before}"
        f"<article><h1>{title}</h1>{paragraphs(name(path))}{after}</article></main></body></html>"
    )


def canonical(url):
    return f'<link rel="canonical" href="{url}">'


def address(path):
    return path if "//" in path else HOST + path


def moved(to):
    return {"status": REDIRECTED, "redirect": address(to)}


def analyse(path, source):
    """`source` is HTML, or the fields of a page that has none."""
    if isinstance(source, dict):
        return Page(address(path), **source)
    analysis, ontology = Analysis.begin(source, address(path)), load_ontology("news")
    analysis.survey()
    analysis.partition(ontology)
    analysis.label(ontology)
    return analysis.page


class Stitched:
    """The model of the pages, each named by its path. They are stored in the order given."""

    def __init__(self, folder, pages, start="/"):
        folder.mkdir(exist_ok=True)
        with open_store(folder / "pages.db", temporary=True) as store:
            recording = store.begin(address(start), "")
            for path, source in pages.items():
                recording.add(analyse(path, source))
            recording.flush()
            self.run = recording.run
            model = stitch(recording, self.run)
            parts = [part for part in model.parts() if isinstance(part, Page)]
            with (folder / "site.ttl").open("wb") as file:
                write_turtle(model.parts(), file)
        self.graph = Model(folder / "site.ttl")
        self.order = [part.url.removeprefix(HOST) for part in parts]
        self.pages = dict(zip(self.order, parts, strict=True))
        self.parents = {p: page.parent.removeprefix(HOST) for p, page in self.pages.items()}

    def select(self, query):
        """Sorted rows, with paths for addresses. A row of one value is that value."""
        rows = self.graph.select(f"BASE <{HOST}/> {query}")
        rows = sorted(tuple(value.removeprefix(HOST) for value in row) for row in rows)
        return [row[0] if len(row) == 1 else row for row in rows]

    def children(self, path):
        return [child for child in self.order if self.parents[child] == path]

    def reason(self, path):
        return self.select(f"SELECT ?why {{ <{path}> sm:parentReason ?why }}")[0]
