"""Seeded random pages, with the text that a reader would see."""

import html

WORDS = (
    "harbour ferry council Brücke vote 東京 market rain école bridge Αθήνα team price: 12 | · "
    '<b> & "quoted" back\\slash 2026-03-01 By'
).split()
BLOCKS = "div p section article nav aside header footer main blockquote figure h1 h2 h3 h5".split()
INLINE = "span b em strong small time a a a".split()
ODD = ["\x01", "\x0b", "\x1f", "\x7f", "\x85", "\ufffe", "\uffff", "&#13;", "&#xD800;", "\u2028"]
HREFS = ["/a/{}", "s{}.html", "/x y/{{{}}}?q=%zz|^", "http://other.test/{}", "#{}", "mailto:{}@x"]


class RandomPage:
    def __init__(self, rng, odd=False):
        self.rng, self.odd, self.visible = rng, odd, []
        self.html = "<!doctype html><body>" + "".join(
            self.block(0) for _ in range(rng.randint(1, 7))
        )

    def text(self):
        text = " ".join(self.rng.choices(WORDS, k=self.rng.choice((1, 1, 2, 6, 25))))
        self.visible.append(text)
        return html.escape(text) + (self.rng.choice(ODD) if self.odd else "")

    def inline(self):
        if self.rng.random() < 0.4:
            return self.text()
        tag = self.rng.choice(INLINE)
        href = self.rng.choice(HREFS).format(self.rng.randrange(30))
        return f'<{tag} href="{href}">{self.text()}</{tag}>' + self.rng.choice(("", " ", "<br>"))

    def some(self, tag, make, most=4):
        return "".join(f"<{tag}>{make()}</{tag}>" for _ in range(self.rng.randint(1, most)))

    def block(self, depth):
        choice = self.rng.random()

        def inner():
            return self.block(depth + 1)

        if depth > 3 or choice < 0.35:
            return "".join(self.inline() for _ in range(self.rng.randint(1, 3)))
        if choice < 0.4:
            return "<script>unseen()</script><!-- unseen --><style>p{}</style>"
        if choice < 0.5:
            return f"<ul>{self.some('li', inner)}</ul>"
        if choice < 0.55:
            return "<dl>" + self.some("dt", self.inline, 2) + self.some("dd", inner, 2) + "</dl>"
        if choice < 0.62:
            head = self.some("th", self.text, 3)
            return (
                f"<table><tr>{head}{self.some('tr', lambda: self.some('td', inner, 3), 3)}</table>"
            )
        tag = self.rng.choice(BLOCKS)
        return f"<{tag}>{''.join(inner() for _ in range(self.rng.randint(1, 4)))}</{tag}>"
