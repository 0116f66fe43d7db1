"""Small pages and portals to crawl."""

import random

WORDS = """council harbour bridge library orchard railway market festival school river museum garden
theatre ferry bakery clinic meadow tower village choir opens closes delays welcomes repairs funds
plans moves wins praises old new quiet busy northern coastal winter summer early late""".split()


def words(seed, count):
    chance = random.Random(str(seed))
    return " ".join(chance.choice(WORDS) for _ in range(count)).capitalize()


def page(title, body="", head=""):
    return (
        f"<!doctype html><html><head><title>{title}</title>{head}</head><body>{body}</body></html>"
    )


def links(*targets, title="Links", head=""):
    items = "".join(f'<li><a href="{url}">{words(url, 2)}</a></li>' for url in targets)
    return page(title, f"<h1>{title}</h1><p>{words(title, 30)}.</p><ul>{items}</ul>", head)


def menu(sections):
    items = "".join(f'<li><a href="/{name}/">{name.title()}</a></li>' for name in sections)
    return f'<header><nav><ul><li><a href="/">Home</a></li>{items}</ul></nav></header>'


def card(url, title=None):
    heading = f'<h2><a href="{url}">{title or words(url, 7)}</a></h2>'
    return f"<article>{heading}<p>{words(url + 'summary', 18)}.</p></article>"


def listing(title, urls, before="", after="", titles=None, head=""):
    cards = "".join(card(url, (titles or {}).get(url)) for url in urls)
    return page(title, f"{before}<main><h1>{title}</h1>{cards}</main>{after}", head)


def story(url, before="", after="", text="", head=""):
    title = words(url, 7)
    body = "".join(f"<p>{words((url, n), 45)}. {text}</p>" for n in range(5))
    article = f"<main><article><h1>{title}</h1>{body}</article></main>"
    return page(title, before + article + after, head)


def portal(sections=("world", "health", "sport"), stories=5, after=""):
    """A front page, and sections whose stories' addresses say nothing of them."""
    top, pages, leading = menu(sections), {}, []
    for place, name in enumerate(sections):
        urls = [f"/story/{place * stories + n}" for n in range(stories)]
        pages[f"/{name}/"] = listing(name.title(), urls, top, after)
        pages |= {url: story(url, top, after) for url in urls}
        leading.append(urls[0])
    return {"/": listing("The Paper", leading, top, after)} | pages


def on_host(origin, pages):
    return {origin + path: value for path, value in pages.items()}
