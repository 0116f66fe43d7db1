"""Trains the article model: `python -m sitemodel.training.maintext FOLDER... [--validate]`.

Each folder is a corpus. Pages with a `body` are articles, and all others are not.
"""

import argparse
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from sitemodel.page.forest import Forest, Matrix
from sitemodel.page.maintext import find_main_text
from sitemodel.page.maintext.features import Guess, first_columns, second_columns
from sitemodel.page.maintext.lines import Lines
from sitemodel.page.maintext.model import Model
from sitemodel.page.maintext.standfirst import find_standfirst
from sitemodel.page.maintext.verdict import declarations, page_column
from sitemodel.page.maintext.words import weigh
from sitemodel.page.metadata import Metadata, read_metadata
from sitemodel.training.alignment import align
from sitemodel.training.boosting import DATA, fit, save
from sitemodel.training.corpus import FOLDS, Example, load_examples
from sitemodel.training.overlap import overlap
from sitemodel.training.small_pages import small_pages
from sitemodel.training.wording import fit_words

SMALL = "generated"
_SMALL_PAGES = 1500
_INNER_FOLDS = 4
_WITH_STANDFIRST = "flairNLP/fundus"
"""The source whose labelled bodies begin with the standfirst."""

Fitted = TypeVar("Fitted")


class Sample:
    """A page with its labels, and what each stage makes of it."""

    guess: Guess
    words: tuple[NDArray[np.int64], NDArray[np.int64]]
    second: Matrix

    def __init__(self, example: Example, suite: str) -> None:
        self.example, self.suite, self.scan = example, suite, example.scan()
        self.publisher = zlib.crc32(example.publisher.encode())
        self.body: str = example.gold.get("body") or ""
        self.with_standfirst = example.gold.get("repo") == _WITH_STANDFIRST
        self.shares, self.sizes = align(self.scan, self.body)

    def measure(self) -> None:
        self.metadata = read_metadata(self.scan)
        self.lines = lines = Lines(self.scan, self.metadata)
        self.first = first_columns(lines)
        self.labels = self.shares > 0.5
        # Pages count alike however long they are, as they do in the measure.
        expected = self.sizes[self.labels].sum() if self.body else self.sizes.sum()
        self.weights = np.minimum(40 * (self.sizes + 4) / (expected + 100), 6)
        self.weights *= 0.3 if self.suite == SMALL else 1
        if self.labels.any():
            standfirst = find_standfirst(lines, self.metadata, self.labels.nonzero()[0].tolist())
            self.weights[standfirst] *= 0.2

    @property
    def window(self) -> slice:
        return slice(self.guess.start, self.guess.stop)


def load_samples(folders: list[Path]) -> list[Sample]:
    samples = [Sample(page, folder.name) for folder in folders for page in load_examples(folder)]
    sentences = [
        sentence
        for sample in samples
        for sentence in re.findall(r"(?<=\. )[A-Z][^.\n]{40,250}\.", sample.body)[:20]
    ]
    samples += [Sample(page, SMALL) for page in small_pages(sentences, _SMALL_PAGES)]
    return samples


def measured(samples: list[Sample]) -> list[Sample]:
    """Those that have any running text, measured."""
    with_text = [s for s in samples if s.scan.text]
    kept = [s for s in with_text if len(Lines(s.scan, Metadata()).prose)]
    for sample in kept:
        sample.measure()
    return kept


def train(samples: list[Sample]) -> Model:
    """Later stages learn from what earlier ones say of publishers that they have not seen."""
    for first, sample in _unseen(samples, _fit_first):
        sample.guess = Guess(sample.lines, first.score(sample.first))
        sample.words = sample.guess.text_words()
    articles = [sample for sample in samples if sample.labels.any()]
    for words, sample in _unseen(articles, _fit_words):
        wording = weigh(words, *sample.words, sample.guess.stop - sample.guess.start)
        sample.second = second_columns(sample.guess, wording)
    return Model(
        _fit_first(samples), _fit_verdict(samples), _fit_words(articles), _fit_second(articles)
    )


def _unseen(
    samples: list[Sample], learn: Callable[[list[Sample]], Fitted]
) -> Iterator[tuple[Fitted, Sample]]:
    for fold in range(_INNER_FOLDS):
        fitted = learn([s for s in samples if s.publisher // FOLDS % _INNER_FOLDS != fold])
        yield from ((fitted, s) for s in samples if s.publisher // FOLDS % _INNER_FOLDS == fold)


def _fit_first(samples: list[Sample]) -> Forest:
    return fit(
        np.hstack([s.first for s in samples]),
        np.hstack([s.labels[s.lines.prose] for s in samples]),
        np.hstack([s.weights[s.lines.prose] for s in samples]),
        trees=60,
        learning_rate=0.2,
        feature_fraction=0.3,
        min_data_in_leaf=60,
    )


def _fit_words(samples: list[Sample]) -> NDArray[np.float32]:
    samples = [sample for sample in samples if sample.suite != SMALL]
    counts = [s.guess.stop - s.guess.start for s in samples]
    starts = np.cumsum([0, *counts[:-1]])
    labels = np.hstack([s.labels[s.window] for s in samples])
    weights = np.hstack([s.weights[s.window] for s in samples]).clip(0, 1)
    return fit_words(
        np.hstack([s.words[0] + start for s, start in zip(samples, starts, strict=True)]),
        np.hstack([s.words[1] for s in samples]),
        np.repeat([s.publisher for s in samples], counts),
        labels,
        weights * np.where(labels, 1, 3),
    ).astype(np.float32)


def _fit_second(samples: list[Sample]) -> Forest:
    return fit(
        np.hstack([s.second for s in samples]),
        np.hstack([s.labels[s.window] for s in samples]),
        np.hstack([s.weights[s.window] for s in samples]),
        trees=120,
        learning_rate=0.1,
        feature_fraction=0.25,
        min_data_in_leaf=60,
    )


def _fit_verdict(samples: list[Sample]) -> Forest:
    columns = np.hstack([page_column(s.guess, s.metadata) for s in samples])
    # Each page is shown again with no metadata and a dull address, as many sites have.
    silent = np.array(declarations("http://paper.test/page.html", Metadata()))
    undeclared = columns.copy()
    undeclared[-len(silent) :] = silent[:, None]
    labels = [bool(s.body) for s in samples]
    weights = np.array([0.4 if s.suite == SMALL else 1 if s.body else 2 for s in samples])
    return fit(
        np.hstack((columns, undeclared)),
        labels * 2,
        np.hstack((weights, weights / 2)),
        trees=150,
        learning_rate=0.1,
        feature_fraction=0.25,
        min_data_in_leaf=10,
        lambda_l2=2.0,
    )


def found_text(sample: Sample, model: Model) -> str:
    claim = find_main_text(sample.scan, sample.metadata, {}, model)
    features = (claim and claim.features) or {}
    names = ("standfirst", "body") if sample.with_standfirst else ("body",)
    return "\n".join(str(features[name]) for name in names if name in features)


def report(found: list[tuple[Sample, str]]) -> None:
    for suite in Counter(sample.suite for sample, _ in found):
        pages = [(sample.body, text) for sample, text in found if sample.suite == suite]
        figures = f"{suite}: right verdict {fmean(bool(a) == bool(b) for a, b in pages):.3f}"
        if articles := [(body, text) for body, text in pages if body]:
            figures += ", precision {:.3f}, recall {:.3f}, F1 {:.3f}".format(*overlap(articles))
        print(figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--validate", action="store_true", help="cross-validate by publisher")
    options = parser.parse_args()
    samples = measured(load_samples(options.folders))
    if options.validate:
        found = []
        for fold in range(FOLDS):
            model = train([s for s in samples if s.example.fold != fold])
            unseen = [(s, found_text(s, model)) for s in samples if s.example.fold == fold]
            print(f"Fold {fold}")
            report(unseen)
            found += unseen
        print("All folds")
        report(found)
    else:
        save_model(train(samples))


def save_model(model: Model) -> None:
    for name in ("first", "verdict", "second"):
        save(getattr(model, name), f"maintext-{name}")
    slots = model.words.nonzero()[0].astype(np.int32)
    weights = model.words[slots].astype(np.float16)
    np.savez_compressed(DATA / "maintext-words.npz", slots=slots, weights=weights)


if __name__ == "__main__":
    main()
