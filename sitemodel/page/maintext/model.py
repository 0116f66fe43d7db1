"""The learned parts, and how they pick an article's lines."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from sitemodel.page.forest import Forest, load_forest
from sitemodel.page.maintext.features import first_columns, second_columns
from sitemodel.page.maintext.guess import Guess
from sitemodel.page.maintext.lines import Lines
from sitemodel.page.maintext.selection import choose_lines
from sitemodel.page.maintext.verdict import Verdict, is_section_front
from sitemodel.page.maintext.words import SLOTS, weigh
from sitemodel.page.metadata import Metadata


@dataclass(frozen=True, slots=True)
class Model:
    """`sitemodel.training.maintext` makes these."""

    first: Forest
    verdict: Forest
    words: NDArray[np.float32]
    second: Forest

    def body_lines(self, lines: Lines, metadata: Metadata) -> list[int]:
        """The lines of the body, or none if the page is no article."""
        if not len(lines.prose) or is_section_front(lines, metadata):
            return []
        guess = Guess(lines, self.first.score(first_columns(lines)))
        verdict = Verdict(guess, metadata)
        if not verdict.is_article(self.verdict):
            return []
        wording = weigh(self.words, *guess.text_words(), guess.stop - guess.start)
        odds = self.second.score(second_columns(guess, wording))
        return choose_lines(guess, odds, verdict.paragraphs, metadata)


@cache
def load_model() -> Model:
    words = np.zeros(SLOTS, np.float32)
    with (files("sitemodel") / "data" / "maintext-words.npz").open("rb") as file:
        saved = np.load(file)
        words[saved["slots"]] = saved["weights"]
    first, verdict, second = (load_forest(f"maintext-{n}") for n in ("first", "verdict", "second"))
    return Model(first, verdict, words, second)
