"""What a page's name, address and metadata say about its kind."""

import re

from sitemodel.page.metadata import Metadata
from sitemodel.page.scan import Scan
from sitemodel.urls import is_archive, page_key, path_of, series_of, site_of

_SERVICE_NAMES = frozenset(
    name.strip()
    for name in """
    contact, contacts, contact us, contact me, contact details, contact information, get in touch,
    contact the newsroom, how to contact us, how to reach us, write to us, about, about us,
    about me, who we are, our team, search, login, log in, sign in, sign up, register, subscribe,
    newsletters, privacy, privacy policy, privacy notice, cookie policy, terms, terms of use,
    terms of service, terms and conditions, terms conditions, imprint, legal notice, sitemap,
    site map, archive, archives, cart, shopping cart, checkout, my account, error, oops, whoops,
    not found, home, welcome, forbidden, access denied, coming soon, kontakt, impressum, über uns,
    suche, datenschutz, datenschutzerklärung, anmelden, fehler, nous contacter, contactez nous,
    à propos, mentions légales, recherche, connexion, erreur, contacto, contáctanos,
    quiénes somos, aviso legal, política de privacidad, buscar, contatti, contattaci, chi siamo,
    cerca, contato, fale conosco, over ons, zoeken, kontakta oss, om oss, o nas, контакты, о нас,
    поиск, お問い合わせ, 会社概要, 联系我们, 关于我们, 문의하기, اتصل بنا, من نحن
    """.split(",")
)
_SERVICE_PHRASES = re.compile(
    r"^(?:(?:http |error |fehler |erreur |oops )?(?:40[0-4]|410|429|50[0-4])"
    r"(?:$| (?:error|not |page |file |forbidden|unauthori|bad |gone|too many|internal|service ))"
    r"|\d+ results? for|search results|you searched for|search for$|no results|nothing found"
    r"|such(?:e nach$|ergebnis)|résultats de (?:la )?recherche"
    r"|resultados (?:de (?:la )?búsqueda|da (?:busca|pesquisa))|risultati della ricerca"
    r"|zoekresultaten|результаты поиска|internal server error|something went wrong$"
    r"|service (?:temporarily )?unavailable)"
    r"|\bpage (?:(?:was |is )?not|(?:can ?t|cannot|could ?n[o ]t) be) found"
    r"|\bpage (?:does ?n[o ]t exist|introuvable|non trouvée)|n t find (?:that|the|this) page"
    r"|seite (?:wurde )?nicht gefunden|p[aá]gina n(?:o|ão|on|iet) (?:encontrada|trovata|gevonden)"
    r"|страница не найдена|ページが見つかりません|検索結果$|搜索结果$|页面不存在"
)
_CONTACT = r"(?:[ck]onta[ck]t[os]?|contact us|contatti)"
_AND = r" (?:&|and|und|en|et|y|e|/) "
_CONTACT_AND = re.compile(rf"{_CONTACT}{_AND}\w+(?: \w+)?|\w+(?: \w+)?{_AND}{_CONTACT}")
_SEARCH_ADDRESS = re.compile(r"/search/?\?|[?&](?:q|query|search)=")
_WORD = re.compile(r"\w+")
_LONGEST_SERVICE_NAME = 80
_FRONT_PAGE_LINKS = 30
_OTHER_TYPES = frozenset(
    "CollectionPage SearchResultsPage ContactPage AboutPage ProfilePage Product".split()
)
_STORY_TYPES = frozenset(("NewsArticle", "BlogPosting"))
_OFFER_TYPES = frozenset(("Product", "ProductGroup", "JobPosting"))
_BUYING = re.compile(
    r"\n(?:add to (?:cart|basket|bag|trolley)|in den warenkorb|ajouter au panier"
    r"|añadir a(?:l carrito| la cesta)|aggiungi al carrello|adicionar ao carrinho|in winkelwagen"
    r"|в корзину|カートに入れる|加入购物车)\b"
)
_BUYING_REACH = 1500
_PUBLISHED_TAGS = ("article:published_time", "datepublished", "pubdate", "date", "dc.date")


def claims_to_be_article(metadata: Metadata) -> bool:
    """`og:type` is not enough: common plug-ins call every page but the first an article."""
    return len(metadata.articles) == 1 or "article:published_time" in metadata.tags


def is_other_kind(scan: Scan, metadata: Metadata) -> bool:
    """Whether it is plainly a front, contact, search, error or similar page."""
    name = metadata.headline or metadata.title
    name = " ".join(_WORD.findall(name.lower())) if len(name) <= _LONGEST_SERVICE_NAME else ""
    if name in _SERVICE_NAMES:
        # A story may be called "Contact", but then it says that it is a story.
        return all(_STORY_TYPES.isdisjoint(item["@type"]) for item in metadata.items)
    claims = claims_to_be_article(metadata)
    if _is_root(scan.url) and len(scan.targets) >= _FRONT_PAGE_LINKS:
        # A saved article may be given with any address, so its own word counts for more.
        if metadata.canonical:
            return _is_root(metadata.canonical) or (not claims and graph_type(metadata) < 0)
        if not claims and (graph_type(metadata) <= 0 or not metadata.headline_runs):
            return True
    if claims:
        return False
    if _last_step(scan.url) in _SERVICE_NAMES or _CONTACT_AND.fullmatch(metadata.headline.lower()):
        return True
    if _SERVICE_PHRASES.search(name) or ("result" in name and _SEARCH_ADDRESS.search(scan.url)):
        return True
    return not metadata.articles and _offers_something(scan, metadata)


def _last_step(url: str) -> str:
    """`contact us` for `/help/contact-us.html`. With a query, an address may show anything."""
    step = "" if "?" in url else page_key(url).partition("/")[2].rpartition("/")[2]
    words = step.partition(".")[0].lower().replace("-", " ").replace("_", " ")
    # Publishing systems add a letter or digit to tell a page from an older one of its name.
    return words[:-2] if words[-2:-1] == " " else words


def _is_root(url: str) -> bool:
    return page_key(url) == site_of(url)


def _offers_something(scan: Scan, metadata: Metadata) -> bool:
    """Whether the page is that of one product or vacancy. A review or a guide is neither."""
    if "product" in metadata.tags.get("og:type", "").lower():
        return True
    offers = [item for item in metadata.items if not _OFFER_TYPES.isdisjoint(item["@type"])]
    if any(str(item.get("name") or item.get("title")) == metadata.headline for item in offers):
        return True
    if not metadata.headline_runs or graph_type(metadata) > 0:
        return False
    below = metadata.headline_runs[1]
    start = scan.offset[below]
    return _BUYING.search(scan.joined[start : start + _BUYING_REACH].lower()) is not None


def graph_type(metadata: Metadata) -> int:
    kind = metadata.tags.get("og:type", "").lower()
    return ("article" in kind) - (kind == "website")


def declarations(url: str, metadata: Metadata) -> list[float]:
    """The address and the metadata as features."""
    path = path_of(url)
    steps = [s for s in path.partition("?")[0].split("/") if s and not s.startswith("index.")]
    return [
        max((step.count("-") + step.count("_") for step in steps), default=0),
        sum(map(str.isdigit, path)),
        is_archive(url) or series_of(url).explicit,
        graph_type(metadata),
        len(metadata.articles) == 1,
        any(not _OTHER_TYPES.isdisjoint(item["@type"]) for item in metadata.items),
        any(name in metadata.tags for name in _PUBLISHED_TAGS),
    ]
