"""What the characters and the first word of a short text say about it, in any script."""

from functools import cache
from itertools import repeat
from operator import itemgetter

import numpy as np

from sitemodel.page.records.outline import Ints

# Counts of each class of character share one integer, so that a single pass adds them all.
_COUNT_BITS = 10
_WIDE, _DIGIT, _UPPER, _SPACE, _STOP, _MARK = (1 << _COUNT_BITS * n for n in range(6))
_SHIFTS = np.arange(6)[:, None] * _COUNT_BITS
_WIDE_SCRIPTS = ((0x2E80, 0xA000), (0xAC00, 0xD7B0), (0xF900, 0xFB00))
_READ = 160
_STOPS = ".。।۔…"
_MARKS = "-_,，、/"
_EDGES = (">»›→<«‹←+", ":：", "|·•-–—/,", ")]）】([（【", "\"'“”‘’«「」", "?？!！", _STOPS)

DIGITS_OF_A_DATE = 5
LOWER_CASE, DIGIT, COLON, FULL_STOP = -2, -1, 2, len(_EDGES)
"""Some of the kinds of first and last characters. Capitals and caseless letters are 0."""

BY, AGENCY, CREDIT, MORE, UTILITY, STEP, RUBRIC = range(1, 8)
_FIRST_WORDS = {
    BY: "by von par por di door av af przez oleh posted written text autor author автор текст "
    "από מאת بقلم 文 记者 作者",
    AGENCY: "reuters ap afp dpa efe ansa pti ians upi bloomberg associated agence agencias staff",
    CREDIT: "photo photos photograph foto image bild credit illustration getty © фото",
    MORE: "more read continue view see show all full load learn permalink link details mehr weiter "
    "weiterlesen alle zum zur lire voir plus tous toutes leer ver más mais leia veja leggi "
    "continua tutti tutte vai altri meer lees читать подробнее далее все еще ещё περισσότερα xem "
    "selengkapnya 更多 查看更多 もっと見る 続きを読む 一覧 더보기 আরও বিস্তারিত עוד المزيد",
    UTILITY: "subscribe sign log login register contact about privacy terms cookie cookies "
    "advertise advertisement sponsored ad follow share download get skip newsletter newsletters "
    "comments comment save copyright anzeige werbung jetzt publicidad publicité pubblicità "
    "publicidade реклама 广告 広告",
    STEP: "next previous prev older newer back nächste vorherige zurück suivant précédent "
    "siguiente anterior chapter appendix",
    RUBRIC: "most latest top popular trending related recent featured breaking news opinion video "
    "videos sport sports business world politics entertainment culture editor's editors' editor’s "
    "recommended also other meistgelesen aktuelle meinung politik wirtschaft kultur últimas "
    "opinión lo ultime dernières новости главное популярное последние самое",
}
_FIRST_WORD = {
    spelling + mark: kind
    for kind, words in _FIRST_WORDS.items()
    for word in words.split()
    for spelling in (word, word.capitalize(), word.upper())
    for mark in ("", ":")
}
BY_WORDS = frozenset(_FIRST_WORDS[BY].split())
AUTHOR_FOLDERS = frozenset(
    "author authors autor autoren autores auteur auteurs autore by profile people staff user users "
    "contributor contributors columnist columnists writers journalist".split()
)
INDEX_FOLDERS = AUTHOR_FOLDERS | frozenset(
    "tag tags topic topics thema themen tema temas category categories section sections page "
    "search about help contact account login newsletter newsletters subscribe series".split()
)


@cache
def _tables() -> tuple[Ints, Ints]:
    """For each character, its counts, and its kind when it begins or ends a text."""
    letters = np.arange(0x2000, dtype=np.uint32).view("U1")
    counts, edges = np.zeros((2, 0x10000), np.int64)
    digits, capitals = np.strings.isdigit(letters), np.strings.isupper(letters)
    counts[:0x2000] = digits * _DIGIT + capitals * _UPPER
    edges[:0x2000] = np.strings.islower(letters) * -2 - digits
    for start, end in _WIDE_SCRIPTS:
        counts[start:end] = _WIDE
    for characters, count in ((" \n", _SPACE), (_STOPS, _STOP), (_MARKS, _MARK)):
        counts[[*map(ord, characters)]] = count
    for kind, characters in enumerate(_EDGES, 1):
        edges[[*map(ord, characters)]] = kind
    return counts, edges


class Letters:
    """Counts of characters in each of some texts, none of them empty."""

    def __init__(self, texts: list[str]) -> None:
        # No count may overflow its bits, and nothing is learnt from the middle of a long text.
        kept = [text if len(text) < _READ else text[:_READ] + text[-1] for text in texts]
        self.length = length = np.fromiter(map(len, kept), np.int64, len(kept))
        ends = length.cumsum()
        starts = ends - length
        codes = np.frombuffer("".join(kept).encode("utf-32-le", "replace"), np.uint32)
        counts, edges = _tables()
        packed = np.add.reduceat(counts.take(codes, mode="clip"), starts)
        wide, self.digits, self.capitals, self.spaces, self.stops, self.marks = (
            packed >> _SHIFTS & (1 << _COUNT_BITS) - 1
        )
        self.width: Ints = length + wide * 3 // 2
        """Its length in Latin letters: an ideograph says as much as two or three."""
        self.words: Ints = self.spaces + 1 + wide // 3
        self.first: Ints = edges.take(codes[starts], mode="clip")
        self.last: Ints = edges.take(codes[ends - 1], mode="clip")


def first_words(texts: list[str]) -> Ints:
    """The kind of each text's first word, such as `BY` or `MORE`, or 0."""
    words = map(itemgetter(0), map(str.partition, texts, repeat(" ")))
    return np.fromiter(map(_FIRST_WORD.get, words, repeat(0)), np.int64, len(texts))
