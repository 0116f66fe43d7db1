import gc
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitemodel.page.menus import find_menus
from sitemodel.page.menus.merge import MAX_DEPTH
from sitemodel.page.parse import scan_page
from sitemodel.tree import Kind
from tests.trees import annotate, instances

SITE = "http://paper.test"
STORY = "<p>" + "The harbour bridge reopened on Monday after two years of repairs. " * 8 + "</p>"
SECTIONS = "World Sport Culture Science Travel Money Books Food".split()


def a(name, href=None, attrs=""):
    return f'<a href="{href or "/" + name.lower()}" {attrs}>{name}</a>'


def ul(*entries, attrs=""):
    cells = (entry if "<" in entry else a(entry) for entry in entries)
    return f"<ul {attrs}>" + "".join(f"<li>{cell}</li>" for cell in cells) + "</ul>"


def nav(*entries):
    return f"<nav>{ul(*entries)}</nav>"


def entries(html, path="/"):
    found = find_menus(scan_page(html, SITE + path))
    return found[0].children if found else []


def outline(nodes):
    """`World(Europe Asia) *More(Books)`, where a star marks an entry without a target."""
    return " ".join(
        "*" * (not node.target) + node.name + (f"({outline(node.children)})" * bool(node.children))
        for node in nodes
    )


def menu(html, path="/"):
    return outline(entries(html, path))


def claimed(html):
    scan = scan_page(html, SITE + "/")
    return [scan.text_between(n.start, n.end) for n in find_menus(scan)[1:]]


@pytest.mark.parametrize(
    "html",
    [
        f"<nav>{a('World')}{a('Sport')}</nav>",
        nav("World", "Sport"),
        ul("World", "Sport"),
        "<h1>The Harbour Post</h1>" + ul("World", "Sport"),
        f"<p>{a('World')} | {a('Sport')}</p>",
        f"{a('World')} {a('Sport')}",
        f'<div class="mainMenu">{a("World")}{a("Sport")}</div>',
        f'<div id="__next">{nav("World", "Sport")}</div>',
        '<map><area href="/world" alt="World"><area href="/sport" alt="Sport"></map>',
        '<p><a href="/world"><img alt="World"></a><a href="/sport"><img alt="Sport"></a></p>',
    ],
)
@pytest.mark.parametrize("rest", ["", STORY])
def test_the_smallest_menus(html, rest):
    assert menu(html + rest) == "World Sport"


@pytest.mark.parametrize(
    "group",
    [
        lambda name, below: f"<li>{a(name)}{ul(*below)}</li>",
        lambda name, below: f"<li>{a(name)}</li><li>{ul(*below)}</li>",
        lambda name, below: f"<li>{a(name)}</li>{ul(*below)}",
        lambda name, below: f"<li><p>{a(name)}<button>Show more</button></p>{ul(*below)}</li>",
        lambda name, below: f"<li>{a(name)}{a('Open', '#')}<div>{ul(*below)}</div></li>",
        lambda name, below: f"<div>{a(name)}<div>{''.join(map(a, below))}</div></div>",
        lambda name, below: f"<h3>{a(name)}</h3>{''.join(map(a, below))}",
        lambda name, below: f"<dl><dt>{a(name)}<dd>{'<dd>'.join(map(a, below))}</dl>",
        lambda name, below: f"<details><summary>{a(name)}</summary>{ul(*below)}</details>",
        lambda name, below: f"<b>{a(name)}</b><br>{'<br>'.join(map(a, below))}<br>",
    ],
)
def test_nesting_does_not_depend_on_markup(group):
    html = group("World", ["Europe", "Asia"]) + group("Sport", ["Golf", "Chess"])
    assert menu(f"<nav><ul>{html}</ul></nav>{STORY}") == "World(Europe Asia) Sport(Golf Chess)"


@pytest.mark.parametrize("head", ["<button>More</button>", "<span>More</span>", a("More", "#")])
def test_a_group_heading_has_no_target(head):
    assert menu(nav("World", head + ul("Books", "Food"))) == "World *More(Books Food)"


def test_labels_among_list_items_head_groups():
    html = nav("<span>Regions</span>", "North", "South", "<span>Beats</span>", "Courts", "Farms")
    assert menu(html) == "*Regions(North South) *Beats(Courts Farms)"


@pytest.mark.parametrize(
    "title",
    ["<button>Menu</button>", "<h2>Explore the paper</h2>", '<a href="/"><b>Harbour Post</b></a>'],
)
def test_the_title_or_logo_of_a_menu_is_no_entry(title):
    assert menu(f"<nav>{title}{ul('World', 'Sport')}</nav>") == "World Sport"


@pytest.mark.parametrize(
    "entry",
    [
        '<a href="/sport"><b>Sport</b></a>',
        '<a href="/sport"><em>Sp</em>ort</a>',
        '<a href="/sport">Sport <span class="badge">Live</span></a>',
        '<a href="/sport">Sport<sup>3</sup></a>',
        '<a href="/sport">Sport <span>New</span></a>',
        '<a href="/sport">Sport</a> <span>New</span>',
        '<a href="/sport">Sport</a> (12)',
        '<a href="/sport"><span aria-hidden="true">★</span> Sport ▾</a>',
        '<a href="/sport">Sport<span class="sr-only">, a section</span></a>',
        '<a href="/sport"><div>Sport</div><div>Results and reports</div></a>',
    ],
)
def test_small_irregularities_leave_a_menu_whole(entry):
    html = nav("World", entry, "Culture") + STORY
    assert menu(html) == "World Sport Culture"
    assert len(claimed(html)) == 1


def test_an_unmarked_menu_keeps_its_structure():
    assert claimed(ul("World", "Sport") + STORY) == []


@pytest.mark.parametrize("head", [a("Subscribe"), a("Browse", "#")])
def test_one_item_around_a_whole_menu_heads_nothing(head):
    towns = [f"Town{letter}" for letter in "abcdefghijkl"]
    assert menu(nav(head + ul(*towns))) == " ".join(towns)


@pytest.mark.parametrize(
    "html",
    [
        nav("World", "<span>Sport</span>", "Culture"),
        nav("World", "<strong>Sport</strong>", "Culture"),
        nav("World", a("Sport", "#", 'class="current"'), "Culture"),
        f"<ul><li>{a('World')}<li>Sport<li>{a('Culture')}</ul>",
        f"<p>{a('World')} | <b>Sport</b> | {a('Culture')}</p>",
        f"<nav>{a('World')} <span aria-current=page>Sport</span> {a('Culture')}</nav>",
        f"<table><tr><td>{a('World')}<td><b>Sport</b><td>{a('Culture')}</table>",
    ],
)
def test_the_unlinked_current_entry_leads_to_the_page_itself(html):
    found = entries(html + STORY, "/games/")
    assert outline(found) == "World Sport Culture"
    assert found[1].target == SITE + "/games/"


def test_the_current_entry_between_groups():
    more = "<button>More</button>" + ul("Books")
    html = nav(a("World") + ul("Asia"), "<b>Sport</b>", more)
    assert menu(html, "/sport") == "World(Asia) Sport *More(Books)"


@pytest.mark.parametrize("order", [1, -1])
def test_one_link_and_the_current_entry_are_a_menu(order):
    names = ["World", "<span>Sport</span>"][::order]
    assert menu(nav(*names), "/sport").split()[::order] == ["World", "Sport"]


@pytest.mark.parametrize(
    "link",
    [
        a("Sign in", "/u"),
        a("Anmelden", "/u"),
        a("ログイン", "/u"),
        a("Kirjaudu", "/login?next=/"),
        a("Members", "http://account.paper.test/"),
        a("Facebook", "https://www.facebook.com/harbourpost"),
        a("Privacy", "/privacy/"),
        a("Small print", "/about/terms-of-use.html"),
        a("Feed", "/all.rss"),
        a("Write", "mailto:desk@paper.test"),
        a("Partner", "http://other.test/"),
        a("Top", "#top"),
        a("My account", "/me") + ul("Orders", "Saved"),
    ],
)
def test_links_to_no_section_are_left_out(link):
    assert menu(nav("World", "Sport", link)) == "World Sport"


def test_a_topic_may_have_the_name_of_a_utility():
    links = a("Facebook", "/tech/facebook"), a("Privacy", "/tech/privacy")
    assert menu(nav(*links, a("Golf", "http://golf.paper.test/"))) == "Facebook Privacy Golf"


def test_menus_merge_without_duplicates_and_each_is_claimed():
    drawer = ul(
        "<button>World</button>" + ul(a("All", "/world/index.html"), "Asia"),
        a("Sport", "https://www.paper.test/sport/") + ul("Golf"),
    )
    html = f'{nav("World", "Sport", "Golf")}{STORY}<div class="drawer">{drawer}</div>'
    assert menu(html) == "World(Asia) Sport(Golf)"
    assert claimed(html) == ["World Sport Golf", "World All Asia Sport Golf"]


def test_a_second_bar_hangs_under_its_section():
    by_address = nav(a("Golf", "/sport/golf"), a("Chess", "/sport/chess"))
    by_place = ul("Golf", "Chess", attrs='class="subnav"')
    main = a("Skip to content", "#main") + nav("World", "Sport")
    assert menu(main + by_address + STORY, "/story/1") == "World Sport(Golf Chess)"
    assert menu(main + by_place + STORY, "/sport") == "World Sport(Golf Chess)"


def test_a_panel_hangs_under_the_toggle_that_controls_it():
    bar = nav("World", '<button aria-controls="p1">Life</button>', "Sport")
    panel = f'<div id="p1" class="flyout">{ul("Books", "Food")}</div>'
    assert menu(bar + panel + STORY) == "World *Life(Books Food) Sport"


def test_the_footer_counts_only_without_another_menu():
    footer = f"<footer>{nav('Books', 'Food')}</footer>"
    assert menu(STORY + footer) == "Books Food"
    assert menu(nav("World", "Sport") + STORY + footer) == "World Sport"


@pytest.mark.parametrize(
    "other",
    [
        f'<nav aria-label="Breadcrumb">{ul("Europe", "Ports")}</nav>',
        ul("Europe", "Ports", attrs='class="breadcrumbs"'),
        f"<nav>{a('Europe')} › {a('Ports')}</nav>",
        nav(a("2", "/page/2"), a("3", "/page/3"), a("Older", "/page/2", 'rel="next"')),
        nav(a("Causes", "#causes"), a("Costs", "#costs")),
        "<h2>Latest</h2>" + ul(*SECTIONS[2:]),
        ul(*(a(f"Ferry fares rise by {n} pence", f"/s/{n}") for n in range(6))),
        f"<p>See {a('Europe')}, {a('Ports')} and {a('Trade')} for more of our reports.</p>",
        f"<article>{STORY}{ul(*SECTIONS[2:])}</article>",
        ul(*(a(job) + "<p>Pays well</p>" for job in ("Cook", "Pilot", "Poet"))),
        f"<nav><span>Trending:</span> {a('Storm')} {a('Budget')}</nav>",
    ],
)
@pytest.mark.parametrize("first", ["", "World Sport"])
def test_other_clusters_of_links_are_no_menus(other, first):
    html = (nav(*first.split()) if first else "") + other + STORY
    assert menu(html) == first
    assert claimed(html) == [first] * bool(first)


def test_a_claim_holds_no_teaser_title_or_text():
    teaser = a("Ferry fares rise again as the harbour board meets", "/2026/03/ferry-fares")
    drop_down = a("World") + f"<div>{ul('Europe', 'Asia')}<h3>{teaser}</h3></div>"
    html = f'<div class="has-nav"><h1>Post</h1>{nav(drop_down, "Sport", "Books")}{STORY}</div>'
    assert menu(html) == "World(Europe Asia) Sport Books"
    assert claimed(html) == ["World Europe Asia", "Sport Books"]


def test_the_side_column_of_a_layout_table():
    def rows(title, names):
        links = "".join(f"<tr><td><font size=2>{a(name)}</font>" for name in names)
        return f"<tr><td><font size=2><b>{title}</b></font>{links}"

    side = rows("NEWS", SECTIONS[:4]) + rows("FEATURES", SECTIONS[4:]) + f"<tr><td>{STORY}"
    html = f"<table><tr><td><table>{side}</table><td>{STORY * 3}</table>"
    assert menu(html) == "*NEWS(World Sport Culture Science) *FEATURES(Travel Money Books Food)"


def test_a_manual_keeps_its_long_chapter_names():
    long = "Moving your settings from an older version of the tool"
    assert menu(nav("Install", a(long, "/moving"), "Usage") + STORY) == f"Install {long} Usage"


def test_a_shops_titled_side_bar():
    side = f"<aside><h3>Categories</h3>{ul('Kettles', 'Pans')}</aside>"
    assert menu(nav("Shop", "Offers") + STORY + side) == "Shop Offers Kettles Pans"


def test_names_are_measured_in_the_pages_script():
    names = [a(name, f"/{n}/") for n, name in enumerate(["国内", "国際", "経済"])]
    stories = [
        a("港の橋が二年ぶりに開通し多くの市民が渡り初めを楽しむ", f"/s/{n}") for n in range(6)
    ]
    assert menu(ul(*names) + ul(*stories)) == "国内 国際 経済"


def test_deep_and_long_menus():
    deep = "<nav>" + "".join(f"<ul><li>{a(f'Part {n}', f'/p{n}')}" for n in range(1000))
    level, depth = entries(deep), 0
    assert sum(1 for top in level for _ in top.walk()) == 1000
    while level:
        level, depth = level[0].children, depth + 1
    assert depth == MAX_DEPTH
    assert len(entries(nav(*(f"Town{n}" for n in range(5000))))) == 5000


def test_the_menu_is_one_taxonomy_in_the_model():
    page = annotate(nav(a("World") + ul("Asia"), "Sport") + STORY + nav("World", "Sport"))
    (taxonomy,) = instances(page, "Taxonomy")
    assert outline(taxonomy.children) == "World(Asia) Sport"
    assert taxonomy.values("https://schema.org/xpath") == ["/html/body[1]/nav[1]"]


PIECES = [
    *"<nav> </nav> <ul> </ul> <li> <div> </div> <b> <h2> </h2> <br> <button> </button> |".split(),
    *("<footer>", "<main>", "<table><td>", "Words", "Menu", '<p class="active">', STORY),
    *(a(name) for name in SECTIONS[:5]),
    *(a("Home", "/"), a("More", "#"), a("Log in"), a("Golf", "/sport/golf"), '<a href="/x">'),
    *('<a href="/y"><img alt="Y"></a>', '<a href="#"><img alt="Z"></a>', '<a href="/z"></a>'),
    *('<button aria-controls="p">Life</button>', '<ul id="p" class="submenu">'),
]


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from(["/", "/sport"]))
def test_any_markup_gives_a_sound_menu(pieces, path):
    scan = scan_page("".join(pieces), SITE + path)
    if not (found := find_menus(scan)):
        return
    root, *claims = found
    nodes = list(root.walk())[1:]
    targets = [node.target for node in nodes if node.target]
    assert (root.kind, root.start, root.end) == (Kind.MENU, 0, 0)
    assert targets
    assert len(set(targets)) == len(targets)
    assert all(node.name and (node.target or node.children) for node in nodes)
    for claim in claims:
        assert 0 <= claim.start < claim.end <= len(scan.text)
        linked = scan.link[claim.start : claim.end]
        texts = scan.text[claim.start : claim.end]
        assert all(link or len(text) < 100 for link, text in zip(linked, texts, strict=True))


def test_finding_menus_leaves_nothing_in_memory():
    scan = scan_page(nav(a("News") + ul(*SECTIONS), "Weather") + STORY, SITE + "/")
    assert find_menus(scan)[0].children[0].children
    tracemalloc.start()
    try:
        for _ in range(200):
            find_menus(scan)
        gc.collect()
        kept = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert kept < 50_000


GROUPS = {"World": ("Europe", "Asia"), "Sport": ("Golf", "Rugby"), "Culture": ("Film", "Music")}
NESTED = "World(Europe Asia) Sport(Golf Rugby) Culture(Film Music)"


def each(form):
    """The form filled in for each group."""
    return "".join(
        form.format(name=name, link=a(name), list=ul(*below), links="".join(map(a, below)))
        for name, below in GROUPS.items()
    )


@pytest.mark.parametrize(
    "form",
    [
        "<li>{link}</li><div>{list}</div>",
        "<li>{link}</li><li><div>{list}</div></li>",
        "{link}<div>{links}</div>",
        "<p><b>{link}</b>: {links}</p>",
        "<li><button>Open {name} submenu</button>{link}{list}</li>",
        "<li><div>{link}</div><div>Show more {name}</div>{list}</li>",
        "<li><b>{name}</b> <button>Submenu</button>{list}</li>",
        "<li><b>{name}<span class=desc>News by the hour</span></b>{list}</li>",
        "<div><h3>{name}</h3><p>All the news that matters, daily</p>{list}</div>",
    ],
)
def test_forms_of_drop_down(form):
    assert menu(f"<nav><ul>{each(form)}</ul></nav>{STORY}").replace("*", "") == NESTED


@pytest.mark.parametrize("head", ["{link}", "<h3>{link}</h3>"])
def test_each_drop_down_may_be_a_nav(head):
    html = f"<header>{each('<div>' + head + '<nav>{list}</nav></div>')}</header>{STORY}"
    assert menu(html).replace("*", "") == NESTED


@pytest.mark.parametrize(
    ("entry", "panel"),
    [
        ("<li><a href='#p{name}'>{name}</a>", "<div id=p{name}>{list}</div>"),
        ("<li data-target='#p{name}'>{link}", "<div id=p{name}>{list}</div>"),
        ("<li data-menu=x{name}>{link}", "<div data-panel=x{name}>{list}</div>"),
        ("<li id=t{name}>{link}", "<div aria-labelledby=t{name}>{list}</div>"),
        ("<li>{link}", "<div id=sub-{name}>{list}</div>"),
        ("<li>{link}", "<div class=submenu>{list}</div>"),
    ],
)
def test_a_panel_hangs_under_the_entry_that_opens_it(entry, panel):
    html = f"<nav><ul>{each(entry)}</ul>{each(panel)}</nav>{STORY}"
    assert menu(html).replace("*", "") == NESTED


def test_a_button_may_head_a_nav_of_mostly_links():
    group = "<div><button>{}</button><nav>{}</nav></div>".format
    html = f"<header>{group('News', ul(*SECTIONS[:4]))}{group('Life', ul(*SECTIONS[4:]))}</header>"
    assert menu(html + STORY) == "*News(World Sport Culture Science) *Life(Travel Money Books Food)"


def test_a_drop_down_among_like_ones_is_no_logo():
    entries = each("<div class=entry>{link}<div>{links}</div></div><p>" + "Notice " * 30 + "</p>")
    assert menu(f"<header>{entries}</header>{STORY * 30}").startswith("World(Europe Asia)")


def test_a_bar_of_buttons_opens_panels():
    bar = each("<li><button aria-controls=p{name}>{name}</button>")
    panels = each("<div class=menu id=p{name}>{list}</div>")
    assert menu(f"<nav><ul>{bar}</ul></nav>{panels}{STORY}") == (
        "*World(Europe Asia) *Sport(Golf Rugby) *Culture(Film Music)"
    )


def test_a_link_to_the_whole_group_heads_nothing():
    panel = f"<div>{a('See all', '/world/all')}{ul('Europe', 'Asia')}</div>"
    assert menu(nav(a("World") + panel, "Sport")) == "World(See all Europe Asia) Sport"


def test_a_short_cut_moves_under_a_heading_but_not_under_more():
    drawer = f"<nav>{each('<div><h3>{name}</h3>{list}</div>')}</nav>"
    assert menu(nav("Golf", "Money") + drawer) == (
        "Money *World(Europe Asia) *Sport(Golf Rugby) *Culture(Film Music)"
    )
    more = "<button>More</button>" + ul("Money", "Books")
    assert menu(nav("World", "Money", more)) == "World Money *More(Books)"


def test_a_large_group_after_another_is_no_title_of_the_menu():
    html = f"<nav><div><b>Help</b>{ul('Desk', 'Maps')}</div><div><h4>Topics</h4>{ul(*SECTIONS)}"
    assert menu(html) == f"*Help(Desk Maps) *Topics({' '.join(SECTIONS)})"


def test_a_drawer_in_the_footer_is_not_the_footers_menu():
    page = nav("Money", "Books") + STORY + "<footer><div class='{}'><ul>{}</ul></div></footer>"
    entries = each("<li>{link}{list}</li>")
    assert menu(page.format("drawer", entries)) == f"Money Books {NESTED}"
    assert menu(page.format("menu", entries)) == "Money Books"
