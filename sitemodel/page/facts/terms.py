"""Which words can name a fact in running text."""

import re
from functools import lru_cache

from sitemodel.page.tables.wording import is_label

_MARKS_BEFORE = "-–—•·*▪►»✓✔/|\u200b\u200d\ufeff "
_MARKS_AFTER = "-–—:： "
_PUNCTUATED = re.compile(
    r"""[!?;"“”„«»=<>{}|@。，！？:]|\w{5}\. |, (?![^(]*\))|^[^(]*\)|\([^)]*$"""
)

# Prompts, pointers and credits. Their form is that of a fact, so only words give them away.
_PROMPTS = frozenset(
    "also|also read|also see|see|see also|see more|read|read also|read more|read next|learn more"
    "|more|related|next|up next|previous|watch|share|share this|share on|follow|follow us"
    "|follow us on|subscribe|sign up|search|search for|sort by|skip to|jump to|go to|you are here"
    "|photo|photos|foto|photograph|photo credit|image credit|fotos|bild|bildrechte|фото|by"
    "|quote|breaking|breaking news|trending|q|a"
    "|mehr|siehe auch|lesen sie auch|teilen|sortieren nach|sie sind hier|lees ook|zie ook|delen"
    "|lire aussi|à lire aussi|voir aussi|partager|trier par|vous êtes ici|leggi anche|condividi"
    "|lee también|ver también|compartir|ordenar por|leia também|veja também|compartilhe"
    "|читайте также|см. также|поделиться".split("|")
)
# Names that so often label a field that they need no markup to be believed.
_FIELDS = frozenset(
    "address author authors brand category colour color contact director editor format genre hours "
    "language location manufacturer material model name owner position publisher status title type "
    "venue adresse anschrift autor farbe hersteller inhaber kategorie marke ort sprache verlag "
    "adres auteur kleur merk plaats uitgever catégorie couleur éditeur langue lieu marque "
    "categoría dirección editorial idioma lugar marca autore categoria editora editore endereço "
    "indirizzo luogo автор адрес жанр издательство производитель цвет "
    "作者 地址 品牌 出版社 住所 著者".split()
)
# A term that ends in one of these is the start of a sentence.
_CLAUSE_ENDS = frozenset(
    "said says asked asks wrote writes replied is are was were include follows this that "
    "sagte sagt schrieb ist sind zei zegt schreef zijn dit déclaré écrit sont dijo dice son "
    "disse diz detto scrive сказал сказала заявил заявила пишет".split()
)
_CLAUSE_ENDS_UNSPACED = ("说", "說", "表示", "如下")


def trimmed(name: str) -> str:
    """Without its bullet, and without the colon or dash that leads to the value."""
    return name.strip().lstrip(_MARKS_BEFORE).rstrip(_MARKS_AFTER)


def is_field(name: str) -> bool:
    return name.lower() in _FIELDS


def is_prompt(name: str) -> bool:
    return name.lower() in _PROMPTS


@lru_cache(maxsize=1024)
def is_term(name: str) -> bool:
    """Cached, since a site's cards and pages repeat their terms."""
    if not is_label(name) or _PUNCTUATED.search(name):
        return False
    _, space, last = name.rpartition(" ")
    clause = (space and last in _CLAUSE_ENDS) or name.endswith(_CLAUSE_ENDS_UNSPACED)
    return not clause and not is_prompt(name)
