"""How well found texts match labelled ones, by the measure of Zyte's article benchmark."""

import re
from collections import Counter
from collections.abc import Iterable
from statistics import fmean

WORD = re.compile(r"\w+")
_WORDS_IN_A_ROW = 4


def overlap(pages: Iterable[tuple[str, str]]) -> tuple[float, float, float]:
    """Precision, recall and F1 for pairs of a labelled and a found text.

    Texts are compared as bags of four words in a row. Precision and recall are means over the
    pages for which they are defined, so a long page counts no more than a short one.
    """
    precisions, recalls = [], []
    for labelled, found in pages:
        wanted, got = _word_groups(labelled), _word_groups(found)
        shared = (wanted & got).total()
        if got:
            precisions.append(shared / got.total())
        if wanted:
            recalls.append(shared / wanted.total())
    precision, recall = fmean(precisions or [0]), fmean(recalls or [0])
    return precision, recall, 2 * precision * recall / (precision + recall or 1)


def _word_groups(text: str) -> Counter[tuple[str, ...]]:
    words = WORD.findall(text)
    size = min(_WORDS_IN_A_ROW, len(words))
    return Counter(zip(*(words[skip:] for skip in range(size)), strict=False))
