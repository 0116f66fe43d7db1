"""Lexical association (annotation paper, section 2.2): do two pieces of text share a word?"""

import gzip
import re
import unicodedata
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.resources import files

from Stemmer import Stemmer

from sitemodel.page.stopwords import STOP_WORDS

SYNONYMS = "synonyms.txt.gz"
MAX_CHARACTERS = 400
"""How much of each text counts. Long texts share some word by chance."""
_MIN_LETTERS = 3

# `\w` leaves out the vowel signs of Arabic and of the scripts of India.
_MARKS = r"\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0970-\u0dff"
_WORD = re.compile(rf"[^\W\d_][\w{_MARKS}]+")
_UNSPACED = re.compile(
    r"(?P<han>[\u3400-\u9fff]+)|(?P<hangul>[\uac00-\ud7a3]+)|(?P<katakana>[\u30a1-\u30fa\u30fc]+)"
    r"|(?P<hiragana>[\u3041-\u309f]+)|(?P<letters>[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]+)"
)
_HAN_PARTICLES = re.compile("[的了是在和与與及或也都而之这這那我你他她它们們]")
_LETTERS_IN_A_WORD = 6
_SAME_LANGUAGE = {"": "en", "nb": "no", "nn": "no", "hr": "sr", "bs": "sr"}


def related(first: str, second: str, language: str) -> bool:
    """Whether two texts share a stem or, in English, a synonym, stop words aside.

    `language` is a BCP 47 tag; "" means English.

    >>> related("Doctors strike", "What one physician earns", "en")
    True
    """
    language = _primary(language)
    ours = _words(first[:MAX_CHARACTERS], language)
    theirs = _words(second[:MAX_CHARACTERS], language)
    if not ours or not theirs:
        return False
    if not ours.isdisjoint(theirs):
        return True
    our_stems = {stem(word, language) for word in ours}
    their_stems = {stem(word, language) for word in theirs}
    if not our_stems.isdisjoint(their_stems):
        return True
    return language == "en" and any(not their_stems.isdisjoint(_synonyms(s)) for s in our_stems)


@lru_cache(maxsize=16384)
def stem(word: str, language: str) -> str:
    """The Snowball stem of a lower-case word, or the word in a language that has no stemmer."""
    stemmer = _stemmer(language)
    return str(stemmer.stemWord(word)) if stemmer else word


@lru_cache(maxsize=64)
def _stemmer(language: str) -> Stemmer | None:
    try:
        return Stemmer(language, 0)
    except KeyError:
        return None


@lru_cache(maxsize=64)
def _primary(tag: str) -> str:
    code = re.split(r"[^a-z]", tag.strip().lower(), maxsplit=1)[0]
    return _SAME_LANGUAGE.get(code, code)


@lru_cache(maxsize=64)
def _stop_words(language: str) -> frozenset[str]:
    # Pages in every language quote English.
    return frozenset(f"{STOP_WORDS['en']} {STOP_WORDS.get(language, '')}".split())


@lru_cache(maxsize=256)
def _words(text: str, language: str) -> frozenset[str]:
    pieces: list[str] = []
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("İ", "i")
        for match in _UNSPACED.finditer(text):
            pieces += _pieces(match[0], match.lastgroup)
        text = _UNSPACED.sub(" ", text)
    pieces += [word for word in _WORD.findall(text.lower()) if len(word) >= _MIN_LETTERS]
    return frozenset(pieces) - _stop_words(language)


def _pieces(run: str, script: str | None) -> list[str]:
    """What stands in for words where spaces do not part them, or particles cling to them."""
    if script == "han":
        return [pair for part in _HAN_PARTICLES.split(run) for pair in _slices(part, 2)]
    if script == "letters":
        return _slices(run, _LETTERS_IN_A_WORD)
    # Hiragana spells endings and particles.
    if script == "hiragana" or len(run) < 2:
        return []
    return [run[:2] if script == "hangul" else run]


def _slices(text: str, size: int) -> list[str]:
    return [text[at : at + size] for at in range(len(text) - size + 1)]


@lru_cache(maxsize=8192)
def _synonyms(word_stem: str) -> tuple[str, ...]:
    lines = _synonym_lines()
    at = bisect_left(lines, word_stem)
    head, *synonyms = lines[min(at, len(lines) - 1)].split()
    return tuple(synonyms) if head == word_stem else ()


@cache
def _synonym_lines() -> list[str]:
    """Sorted lines of a stem and its synonyms' stems. Searching them spares building a dict."""
    packed = (files("sitemodel") / "data" / SYNONYMS).read_bytes()
    return gzip.decompress(packed).decode("ascii").splitlines()
