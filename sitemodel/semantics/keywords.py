"""Concept association by keywords: which concepts a label names."""

import re
import unicodedata
from typing import NamedTuple

MAX_LABEL = 60
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())
_ACCENTS = re.compile("[\u0300-\u036f]")
_PARTS = re.compile(r"[&/,|+·、・]| (?:and|und|et|y|e|и|και|và|dan|ও) ")


class Keyword(NamedTuple):
    concept: str
    word: str
    language: str


class Keywords:
    def __init__(self) -> None:
        self._by_word: dict[str, list[Keyword]] = {}

    def __bool__(self) -> bool:
        return bool(self._by_word)

    def add(self, concept: str, word: str, language: str) -> bool:
        """False if the word is blank."""
        if key := fold(word):
            self._by_word.setdefault(key, []).append(Keyword(concept, word, language))
        return bool(key)

    def match(self, label: str, language: str) -> list[Keyword]:
        """A keyword for each concept that the label, or else a part of it, names.

        A word that is a keyword in the page's language is not read in any other.
        """
        if len(label) > MAX_LABEL:
            return []
        words = [fold(label)]
        if words[0] not in self._by_word:
            if label.isalnum() or len(parts := _PARTS.split(label.lower())) == 1:
                return []
            words = [fold(part) for part in parts]
        primary = language.partition("-")[0].lower()
        found: dict[str, Keyword] = {}
        for word in words:
            keywords = self._by_word.get(word, ())
            own = [k for k in keywords if k.language.partition("-")[0] == primary]
            for keyword in sorted([k for k in keywords if not own or not k.language] + own):
                found.setdefault(keyword.concept, keyword)
        return list(found.values())


def fold(text: str) -> str:
    """Letters and digits only, in one case and without the accents that capitals often drop."""
    if text.isascii():
        return text.encode().translate(None, _PUNCTUATION).decode().lower()
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold().replace(" ", ""))
    if text.isalnum():
        return text
    return "".join(c for c in text if unicodedata.category(c)[0] in "LMN")
