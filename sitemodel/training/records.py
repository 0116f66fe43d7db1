"""Trains the forests of `page.records`: `python -m sitemodel.training.records FOLDER`."""

import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from sitemodel.page.forest import Forest, Matrix
from sitemodel.page.records import read_records
from sitemodel.page.records.groups import Floats
from sitemodel.page.records.outline import Ints
from sitemodel.page.records.pieces import Judge
from sitemodel.page.records.stories import find_stories
from sitemodel.training.boosting import fit, save
from sitemodel.training.corpus import load_examples
from sitemodel.training.record_labels import LabelledPage

TREES = {"story": 80, "title": 50, "summary": 60, "byline": 60, "heading": 80}
"""The questions in the order in which they are asked: each learns from the answers before it."""

Lesson = tuple[Matrix, list[bool], Floats]


def judge_with(forests: dict[str, Forest]) -> Judge:
    return lambda question, features, _rows: forests[question].score(features)


def lesson(page: LabelledPage, question: str, forests: dict[str, Forest]) -> Lesson | None:
    """The features, labels and weights of one question on one page."""
    asked: list[tuple[Matrix, Ints]] = []

    def judge(name: str, features: Matrix, rows: Ints) -> Floats:
        if name == question:
            asked.append((features, rows))
        elif not asked and name in forests:
            return forests[name].score(features)
        return np.full(len(rows), -9.0)

    read_records(page.pieces, page.anchors, {}, judge)
    if not asked or not len(asked[0][1]):
        return None
    features, rows = asked[0]
    stories = None
    if question not in ("story", "title"):
        everything = np.ones(page.pieces.count, np.bool_)
        stories = find_stories(page.pieces, page.anchors, everything, judge_with(forests))
    labels, weights = zip(*page.answers(question, rows.tolist(), stories), strict=True)
    # Pages count alike, or nearly: a long page repeats one template.
    return features, list(labels), np.array(weights) * (100 / (len(rows) + 30)) ** 0.6


def learn(question: str, lessons: Iterable[Lesson | None]) -> Forest:
    features, labels, weights = zip(*filter(None, lessons), strict=True)
    weight = np.concatenate(weights)
    known = weight > 0
    return fit(
        np.concatenate(features, axis=1)[:, known],
        np.concatenate(labels)[known],
        weight[known],
        TREES[question],
        feature_fraction=0.25,
        extra_trees=True,
        learning_rate=0.2,
        max_bin=31,
    )


def main(folder: Path) -> None:
    pages = [LabelledPage(example) for example in load_examples(folder)]
    forests: dict[str, Forest] = {}
    for question in TREES:
        forests[question] = learn(question, (lesson(page, question, forests) for page in pages))
        save(forests[question], f"records-{question}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
