"""Trains the article model: `python -m sitemodel.training.maintext FOLDER... [--validate]`.

Each folder is a corpus. Pages with a `body` are articles, and all others are not.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from sitemodel.page.forest import Forest
from sitemodel.page.maintext import find_main_text
from sitemodel.page.maintext.declared import declarations
from sitemodel.page.maintext.features import second_columns
from sitemodel.page.maintext.guess import Guess
from sitemodel.page.maintext.model import Model
from sitemodel.page.maintext.verdict import Verdict
from sitemodel.page.maintext.words import weigh
from sitemodel.page.metadata import Metadata
from sitemodel.training.article_samples import EMPTIED, Sample, load_samples, measured
from sitemodel.training.boosting import DATA, fit, save
from sitemodel.training.corpus import FOLDS
from sitemodel.training.overlap import overlap
from sitemodel.training.wording import fit_words

_INNER_FOLDS = 4


def train(samples: list[Sample]) -> Model:
    """Later stages learn from what earlier ones say of publishers that they have not seen."""
    for first, sample in _unseen(samples, _fit_first):
        sample.guess = Guess(sample.lines, first.score(sample.first))
        sample.words = sample.guess.text_words()
    articles = [sample for sample in samples if sample.labels.any() and not sample.is_variant]
    for words, sample in _unseen(articles, _fit_words):
        wording = weigh(words, *sample.words, sample.guess.stop - sample.guess.start)
        sample.second = second_columns(sample.guess, wording)
    return Model(
        _fit_first(samples), _fit_verdict(samples), _fit_words(articles), _fit_second(articles)
    )


def _unseen[Fitted](
    samples: list[Sample], learn: Callable[[list[Sample]], Fitted]
) -> Iterator[tuple[Fitted, Sample]]:
    for fold in range(_INNER_FOLDS):
        fitted = learn([s for s in samples if s.publisher // FOLDS % _INNER_FOLDS != fold])
        yield from ((fitted, s) for s in samples if s.publisher // FOLDS % _INNER_FOLDS == fold)


def _fit_first(samples: list[Sample]) -> Forest:
    samples = [sample for sample in samples if not sample.is_variant]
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
    samples = [sample for sample in samples if sample.is_real]
    counts = [s.guess.stop - s.guess.start for s in samples]
    starts = np.cumsum([0, *counts[:-1]])
    labels = np.hstack([s.labels[s.guess.window] for s in samples])
    weights = np.hstack([s.weights[s.guess.window] for s in samples]).clip(0, 1)
    return fit_words(
        np.hstack([s.words[0] + start for s, start in zip(samples, starts, strict=True)]),
        np.hstack([s.words[1] for s in samples]),
        np.repeat([s.publisher for s in samples], counts),
        labels.astype(np.float64),
        weights * np.where(labels, 1, 3),
    ).astype(np.float32)


def _fit_second(samples: list[Sample]) -> Forest:
    return fit(
        np.hstack([s.second for s in samples]),
        np.hstack([s.labels[s.guess.window] for s in samples]),
        np.hstack([s.weights[s.guess.window] for s in samples]),
        trees=70,
        learning_rate=0.16,
        feature_fraction=0.3,
        min_data_in_leaf=60,
    )


def _fit_verdict(samples: list[Sample]) -> Forest:
    columns = np.hstack([Verdict(s.guess, s.metadata).column() for s in samples])
    # Each page is shown again with no metadata and a dull address, as many sites have.
    silent = np.array(declarations("http://paper.test/page.html", Metadata()))
    undeclared = columns.copy()
    undeclared[-len(silent) :] = silent[:, None]
    labels = [bool(s.body) for s in samples]
    weights = np.array([(1 if s.body else 2) if s.is_real else 0.5 for s in samples])
    # An emptied page still says that it is an article, which real pages without one seldom do.
    emptied = np.array([s.suite == EMPTIED for s in samples])
    return fit(
        np.hstack((columns, undeclared)),
        labels * 2,
        np.hstack((weights * ~emptied, weights / np.where(emptied, 4, 2))),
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
            unseen = [
                (s, found_text(s, model))
                for s in samples
                if s.example.fold == fold and not s.is_variant
            ]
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
