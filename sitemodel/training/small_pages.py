"""Generated pages, as small and plain as people write by hand. No benchmark has any."""

import json
import random
from collections.abc import Iterator
from html import escape

from sitemodel.training.corpus import Example

_SECTIONS = "Home World Business Sport Science Culture Opinion Health Travel About Contact".split()
_NAMES = ("Ada Example", "Ben Sample", "Cleo Fixture", "Staff reporter")


def small_pages(sentences: list[str], count: int) -> Iterator[Example]:
    """Articles and other pages, filled with these sentences. The others have no `body`."""
    for number in range(count):
        writer = _Writer(random.Random(number), sentences)
        kind = (writer.article, writer.listing, writer.article, writer.listing, writer.notice)
        html, url = kind[number % len(kind)]()
        gold = {"encoding": "utf-8", "body": "\n".join(writer.body)}
        yield Example(f"small-{number}", url, html.encode(), gold, f"small-{number}")


class _Writer:
    def __init__(self, chance: random.Random, sentences: list[str]) -> None:
        self.chance, self.sentences = chance, sentences
        self.longest = chance.choice((5, 8, 12, 20, 40, 40))
        self.body: list[str] = []

    def maybe(self, share: float, markup: str) -> str:
        return markup if self.chance.random() < share else ""

    def pick(self, *options: str) -> str:
        return self.chance.choice(options)

    def phrase(self, least: int, most: int) -> str:
        words = self.chance.choice(self.sentences).split()[: self.chance.randint(least, most)]
        return escape(" ".join(words).rstrip(".,;:!?"))

    def prose(self, most: int = 3) -> str:
        count = self.chance.randint(1, most)
        return " ".join(
            self.phrase(self.longest // 2 + 1, self.longest) + "." for _ in range(count)
        )

    def slug(self) -> str:
        number = self.chance.randrange(1, 200)
        return self.pick(
            f"/story/{number}", f"/news/a-new-thing-{number}", "/world/vote.html", "/a"
        )

    def link(self, least: int = 3, most: int = 9) -> str:
        return f'<a href="/s/{self.chance.randrange(9999)}">{self.phrase(least, most)}</a>'

    def links(self, least: int, most: int) -> str:
        count = self.chance.randint(least, most)
        return "<ul>" + "".join(f"<li>{self.link()}</li>" for _ in range(count)) + "</ul>"

    def byline(self) -> str:
        name = self.pick(*_NAMES)
        time = f'<time datetime="2025-03-04">{self.pick("4 March 2025", "March 4, 2025")}</time>'
        text = self.pick(f"By {name}", f"By {name}, {time}", time, f'By <a href="/by/1">{name}</a>')
        tag, kind = self.pick("p", "p", "div"), self.pick("", ' class="byline"', ' class="meta"')
        return f"<{tag}{kind}>{self.pick(text, text, 'Published 4 March 2025, 09:30')}</{tag}>"

    def wrap(self, markup: str, *openings: str) -> str:
        opening = self.pick(*openings)
        return f"<{opening}>{markup}</{opening.split()[0]}>" if opening else markup

    def kept(self, tag: str, text: str) -> str:
        self.body.append(text.replace("&#x27;", "'").replace("&quot;", '"').replace("&amp;", "&"))
        return f"<{tag}>{text}</{tag}>"

    def structure(self) -> str:
        """Something other than a paragraph that belongs to the body."""
        kind, few = self.chance.randrange(5), range(self.chance.randint(2, 4))
        if kind < 2:
            return self.kept(self.pick("h2", "h3"), self.phrase(1, 5))
        if kind == 2:
            return self.wrap("".join(self.kept("li", self.phrase(1, 8)) for _ in few), "ul", "ol")
        if kind == 3:
            return f"<blockquote>{self.kept(self.pick('p', 'span'), self.prose(1))}</blockquote>"
        rows = [self.kept("th", self.phrase(1, 1)) + self.kept("th", self.phrase(1, 2))]
        for _ in few:
            number = str(self.chance.randrange(500))
            rows.append(self.kept("td", self.phrase(1, 2)) + self.kept("td", number))
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"

    def intrusion(self) -> str:
        """Something in or after the body that does not belong to it."""
        caption = self.pick(self.prose(1), self.phrase(3, 8))
        heading = self.pick("Related", "Read more", "Most read", "More stories")
        invitation = self.pick("Sign up for our daily newsletter.", self.prose(1))
        form = self.maybe(0.5, "<form><input><button>Sign up</button></form>")
        advert = self.pick("Advertisement", f"<p>{caption}</p>")
        return self.pick(
            f'<figure><img src="/i.jpg"><figcaption>{caption}</figcaption></figure>',
            self.wrap(advert, 'div class="ad"', 'div class="advert"'),
            self.wrap(f"<h3>{heading}</h3>{self.links(1, 5)}", "aside", 'div class="related"'),
            self.wrap(f"<p>{invitation}</p>{form}", 'div class="newsletter"', "aside"),
            '<div class="share"><a href="/f">Share</a> <a href="/m">Email</a></div>',
            f"<p>{heading}: {self.link()}</p>",
        )

    def article(self) -> tuple[str, str]:
        title, rich = self.phrase(2, 10), self.pick("", "", "rich")
        top = f"<h1>{title}</h1>" + self.maybe(0.2, f'<p class="standfirst">{self.prose(1)}</p>')
        top += (byline := self.maybe(0.5, self.byline()))
        declared = self.maybe(0.3, self.declaration(title))
        chunks = [""]
        count = self.chance.choice((1, 2, 2, 2, 3, 3, 4, 5, 8))
        if count == 1 and not (declared or byline):
            count = 2
        for number in range(count):
            if rich and number and self.chance.random() < 0.5:
                chunks[-1] += self.structure()
            chunks[-1] += self.kept("p", self.prose(self.chance.randint(1, 3)))
            if rich and self.chance.random() < 0.3:
                chunks += [self.intrusion(), ""]
        if rich and self.chance.random() < 0.2:
            chunks[-1] += self.structure()
        holder = self.pick("", "", "", "div", 'div class="article-body"')
        chunks[::2] = [self.wrap(chunk, holder) for chunk in chunks[::2]]
        body = self.wrap("".join(chunks), "", "", "", 'div class="content"')
        main = self.wrap(self.wrap(top, "", "", "header") + body, "", "article", "article", "div")
        comments = "".join(f'<div class="comment"><p>{self.prose()}</p></div>' for _ in range(3))
        main += self.maybe(0.1, f'<section id="comments"><h2>Comments</h2>{comments}</section>')
        main += self.maybe(
            0.15, self.wrap(f"<h2>More stories</h2>{self.cards(3)}", "aside", "section")
        )
        main += self.maybe(0.15, self.pick(self.links(1, 4), f"<p>{self.link(1, 4)}</p>"))
        return self.page(title, main, declared), self.address(0.85)

    def declaration(self, title: str) -> str:
        item = json.dumps({"@type": "NewsArticle", "headline": title})
        return self.pick(
            f'<script type="application/ld+json">{item}</script>',
            '<meta property="og:type" content="article">',
            '<meta property="article:published_time" content="2025-03-04T09:30:00Z">',
        )

    def cards(self, count: int) -> str:
        holder = self.pick("article", "div", 'div class="card"', "li", "section", "")
        form = self.pick(
            "<h2>{link}</h2>{by}<p>{text}</p>",
            "<h3>{link}</h3><p>{text}</p>{by}",
            "<h2>{link}</h2>{by}<p>{text}</p><p>{text}</p>",
            '<img src="/i.jpg"><h3>{link}</h3><p class="summary">{text}</p>',
            "{link}<p>{text}</p>",
            "<p><b>{link}</b><br>{text}</p>",
            "<p>{link} {text}</p>",
            '<a href="/s/{number}"><h3>{title}</h3><p>{text}</p></a>',
            '<h3>{title}</h3><p>{text}</p><a href="/s/{number}">Read more</a>',
        )
        by, most = self.maybe(0.3, self.byline()), self.chance.randint(1, 3)
        cards = (
            form.format(
                link=self.link(), title=self.phrase(3, 9), text=self.prose(most), by=by, number=n
            )
            for n in range(count)
        )
        markup = "".join(self.wrap(card, holder) for card in cards)
        return (
            self.wrap(markup, "ul") if holder == "li" else self.wrap(markup, "", "div", "section")
        )

    def listing(self) -> tuple[str, str]:
        title = self.pick(self.pick(*_SECTIONS[:-2]), self.phrase(1, 5))
        main = self.maybe(0.9, f"<h1>{title}</h1>") + self.maybe(0.3, f"<p>{self.prose(2)}</p>")
        for _ in range(self.chance.choice((1, 1, 1, 2, 3))):
            main += self.maybe(0.3, f"<h2>{self.pick(*_SECTIONS)}</h2>")
            main += self.maybe(0.8, self.cards(self.chance.randint(2, 8))) or self.links(3, 12)
        return self.page(title, main), self.address(0.15)

    def notice(self) -> tuple[str, str]:
        """A page with a form, a table, an address or a product, and a sentence or so."""
        title = self.phrase(1, 4)
        rows = "".join(f"<tr><th>{self.phrase(1, 2)}</th><td>{n * 37}</td></tr>" for n in range(5))
        terms = "".join(
            f"<dt>{self.phrase(1, 2)}</dt><dd>{self.phrase(1, 3)}</dd>" for _ in range(4)
        )
        rest = self.pick(
            "<form><label>Name</label><input><input><button>Send</button></form>",
            "<p>1 Example Street<br>Exampleton</p><p>Phone: 555 0100</p><p>desk@paper.test</p>",
            f"<table>{rows}</table>",
            f"<dl>{terms}</dl>",
            f'<p class="price">$19.99</p><button>Add to cart</button><table>{rows}</table>',
            f"<p>{self.link(1, 4)}</p>",
            "",
        )
        main = f"<h1>{title}</h1>" + self.maybe(0.8, f"<p>{self.prose(1)}</p>") + rest
        return self.page(title, main), self.address(0.3)

    def address(self, story_share: float) -> str:
        other = self.pick("/", "/", "/world/", "/page.html", "/news/science")
        return "http://paper.test" + (self.maybe(story_share, self.slug()) or other)

    def page(self, title: str, main: str, head: str = "") -> str:
        names = self.chance.sample(_SECTIONS, self.chance.randint(2, 7))
        item = self.pick("{} ", "<li>{}</li>")
        menu = "".join(item.format(f'<a href="/{name.lower()}/">{name}</a>') for name in names)
        top = self.maybe(0.5, '<a href="/">The Daily Example</a>') + self.wrap(
            menu, "nav", "nav", "div"
        )
        small_print = self.pick("© 2025 The Daily Example. All rights reserved.", self.prose(1))
        head += self.maybe(0.85, f"<title>{title}{self.maybe(0.5, ' | The Daily Example')}</title>")
        return (
            f"<html><head>{head}</head><body>"
            + self.maybe(0.6, self.wrap(top, "header", ""))
            + self.maybe(
                0.1, f'<div class="cookie-banner"><p>{self.prose()}</p><button>OK</button></div>'
            )
            + self.wrap(main, "", "main", 'div id="content"')
            + self.maybe(0.2, f"<aside><h2>Most read</h2>{self.links(3, 5)}</aside>")
            + self.maybe(0.5, self.wrap(f"<p>{small_print}</p>", "footer", 'div class="footer"'))
            + "</body></html>"
        )
