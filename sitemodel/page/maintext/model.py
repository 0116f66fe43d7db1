"""The learned parts, and how they pick an article's lines."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from sitemodel.page.forest import Forest, load_forest
from sitemodel.page.maintext.features import Guess, first_columns, second_columns
from sitemodel.page.maintext.lines import Lines
from sitemodel.page.maintext.verdict import page_column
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
        if not len(lines.prose):
            return []
        guess = Guess(lines, self.first.score(first_columns(lines)))
        if self.verdict.score(page_column(guess, metadata))[0] < 0:
            return []
        wording = weigh(self.words, *guess.text_words(), guess.stop - guess.start)
        return choose_lines(guess, self.second.score(second_columns(guess, wording)))


def choose_lines(guess: Guess, odds: NDArray[np.float32]) -> list[int]:
    """The lines whose odds are good, with tables, lists and code taken whole or not at all."""
    chosen: list[int] = ((odds > min(0, odds.max() - 1)).nonzero()[0] + guess.start).tolist()
    return chosen


@cache
def load_model() -> Model:
    words = np.zeros(SLOTS, np.float32)
    with (files("sitemodel") / "data" / "maintext-words.npz").open("rb") as file:
        saved = np.load(file)
        words[saved["slots"]] = saved["weights"]
    first, verdict, second = (load_forest(f"maintext-{n}") for n in ("first", "verdict", "second"))
    return Model(first, verdict, words, second)
