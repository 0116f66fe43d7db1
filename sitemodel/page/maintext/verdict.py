"""Whether a page is an article: what plainly is not one, and what a forest sees of the rest."""

import re
from urllib.parse import urlsplit

import numpy as np

from sitemodel.page import flags as f
from sitemodel.page import hints as h
from sitemodel.page.forest import Matrix
from sitemodel.page.maintext.features import Guess
from sitemodel.page.maintext.lines import CONTROL, ELLIPSIS, HEADING, IMAGE, STOP, running
from sitemodel.page.metadata import Metadata

_SERVICE_NAMES = frozenset(
    """contact,contacts,contact us,contact me,contact details,contact information,get in touch
    ,contact the newsroom,about,about us,about me,who we are,our team,search,results,login,log in
    ,sign in,sign up,register,subscribe,newsletter,newsletters,privacy,privacy policy,privacy notice
    ,cookie policy,terms,terms of use,terms of service,terms and conditions,imprint,legal notice
    ,sitemap,site map,archive,archives,cart,shopping cart,checkout,my account,error,oops,not found
    ,forbidden,access denied,gone,maintenance,coming soon,thank you,kontakt,impressum,über uns,suche
    ,datenschutz,datenschutzerklärung,anmelden,fehler,nous contacter,contactez nous,à propos
    ,mentions légales,recherche,connexion,erreur,contacto,contáctanos,quiénes somos,aviso legal
    ,política de privacidad,buscar,contatti,contattaci,chi siamo,cerca,contato,fale conosco
    ,over ons,zoeken,kontakta oss,om oss,o nas,iletişim,контакты,о нас,поиск,お問い合わせ,会社概要
    ,联系我们,关于我们,문의하기,اتصل بنا,من نحن""".replace("\n    ", "").split(",")
)
_SERVICE_PHRASES = re.compile(
    r"^(?:(?:http |error |fehler |erreur )?(?:40[0-4]|410|429|50[0-4])"
    r"(?:$| (?:error|not |page|file|forbidden|unauthori|bad |gone|too many|internal|service|gateway))"
    r"|(?:\d+ )?(?:search )?results for|search results|you searched for|search for$|no results"
    r"|nothing found|such(?:e nach|ergebnis)|résultats (?:de (?:la )?recherche|pour)"
    r"|resultados (?:de (?:la )?búsqueda|da (?:busca|pesquisa))|risultati (?:della ricerca|per)"
    r"|zoekresultaten|результаты поиска|internal server error|something went wrong$"
    r"|service (?:temporarily )?unavailable)"
    r"|\bpage (?:(?:was |is )?not|(?:can ?t|cannot|could ?n[o ]t) be) found"
    r"|\bpage (?:does ?n[o ]t exist|introuvable|non trouvée)|(?:can t|couldn t) find (?:that|the) page"
    r"|seite (?:wurde )?nicht gefunden|p[aá]gina n(?:o|ão|on|iet) (?:encontrada|trovata|gevonden)"
    r"|страница не найдена|ページが見つかりません|検索結果$|搜索结果$|页面不存在"
)
_WORD = re.compile(r"\w+")
_LONGEST_SERVICE_NAME = 80
_LISTING_TYPES = frozenset(
    "CollectionPage SearchResultsPage ContactPage AboutPage ProfilePage Product".split()
)
_PUBLISHED_TAGS = ("article:published_time", "datepublished", "pubdate", "date", "dc.date")
_TITLE_SIZE = 18
"""A link as long as this may be a story's title."""


def is_article_type(types: list[str]) -> bool:
    return any(name.endswith(("Article", "Posting")) or name == "Report" for name in types)


def is_service_page(metadata: Metadata) -> bool:
    """Whether its name gives it away as a contact, search, error or similar page."""
    name = metadata.headline or metadata.title
    if len(name) > _LONGEST_SERVICE_NAME:
        return False
    name = " ".join(_WORD.findall(name.lower()))
    if name in _SERVICE_NAMES:
        return True
    return bool(_SERVICE_PHRASES.search(name)) and not _declared_articles(metadata)


def _declared_articles(metadata: Metadata) -> int:
    return sum(is_article_type(item["@type"]) for item in metadata.items)


def declarations(url: str, metadata: Metadata) -> list[float]:
    """What the address and the metadata say, as the last features of `page_column`."""
    address = urlsplit(url)
    steps = [step for step in address.path.split("/") if step and not step.startswith("index.")]
    kind = metadata.tags.get("og:type", "").lower()
    return [
        len(steps),
        max((step.count("-") + step.count("_") for step in steps), default=0),
        sum(map(str.isdigit, address.path + address.query)),
        ("article" in kind) - (kind == "website"),
        _declared_articles(metadata),
        any(not _LISTING_TYPES.isdisjoint(item["@type"]) for item in metadata.items),
        any(name in metadata.tags for name in _PUBLISHED_TAGS),
    ]


def page_column(guess: Guess, metadata: Metadata) -> Matrix:
    lines, mass, total, core = guess.lines, guess.mass, guess.total, guess.core
    scan, headline = lines.scan, lines.headline
    at = np.arange(lines.count)
    kinds, around = lines.kinds[lines.block], scan.array("around")[lines.block]
    title = (lines.opening_flags & f.LINK > 0) & (
        (lines.size * lines.linked >= _TITLE_SIZE) & (lines.linked > 0.8) | (kinds >= HEADING)
    )
    title[max(headline, 0)] = False
    titles = running(title)
    # A listing's text comes in short stretches, each after a link to another page.
    stretches = np.bincount(titles[1:].astype(np.int64), mass)
    boxes = np.bincount(lines.wider[lines.block], mass)
    middle = guess.before.searchsorted((0.05 * total, 0.95 * total)).tolist()
    first, last = max(middle[0] - 1, 0), min(middle[1], lines.count)
    marked = np.array(
        (
            lines.ending == ELLIPSIS,
            lines.ending >= STOP,
            lines.closing_flags & f.LINK > 0,
            lines.flags & f.ARTICLE > 0,
            lines.flags & f.LIST > 0,
            around & h.CARD > 0,
            around & h.SUMMARY > 0,
            around & h.BODY > 0,
            titles[1:] > titles.take(at - 2, mode="clip"),
            at > headline,
            guess.chance,
            lines.size,
        )
    )
    inside = lines.kinds[core : scan.after[core]]
    below = slice(headline + 1, headline + 5)
    row = [
        total,
        guess.chance.max(),
        guess.chance.sum(),
        total / lines.size_before[-1],
        total / (lines.plain_before[-1] + 1),
        total / (lines.size_before[last] - lines.size_before[first] + 1),
        total / (titles[-1] + 1),
        total / (titles[last] - titles[first] + 1),
        total / (np.count_nonzero(inside == IMAGE) + 1),
        total / (np.count_nonzero(inside == CONTROL) + 1),
        titles[last] - titles[first],
        titles[first] - titles[max(headline, 0)],
        stretches.max(),
        stretches.max() / total,
        boxes.max() / total,
        *(marked @ mass / total),
        lines.size[headline] if headline >= 0 else 0,
        first - headline if headline >= 0 else 1000,
        lines.first[core] <= headline < lines.last[core],
        np.count_nonzero(around[below] & (h.AUTHOR | h.DATE) | lines.closing_flags[below] & f.TIME),
        len(scan.by_tag.get("article", ())),
        *declarations(scan.url, metadata),
    ]
    return np.array(row, np.float32)[:, None]
