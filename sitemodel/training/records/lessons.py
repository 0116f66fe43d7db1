"""The questions that `page.records` asks of labelled pages, and forests fitted to the answers."""

from collections.abc import Iterable

import numpy as np

from sitemodel.page.forest import Forest, Matrix
from sitemodel.page.records import find_cards
from sitemodel.page.records.groups import Floats
from sitemodel.page.records.outline import Ints
from sitemodel.page.records.stories import find_stories
from sitemodel.page.records.traits import Judge
from sitemodel.training.boosting import fit
from sitemodel.training.records.labels import LabelledPage

QUESTIONS = {
    "story": (80, 0.2),
    "title": (40, 0.1),
    "summary": (60, 0.1),
    "byline": (60, 0.1),
    "heading": (150, 0.07),
}
"""Trees and noise for each question. Each learns from the answers to those before it."""
_COPIES = 3
"""Each example is blurred several ways, so that the result depends less on chance."""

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

    find_cards(page.pieces, page.anchors, judge)
    if not asked or not len(asked[0][1]):
        return None
    features, rows = asked[0]
    stories = None
    if question not in ("story", "title"):
        stories = find_stories(page.pieces, page.anchors, judge_with(forests))
    labels, weights = zip(*page.answers(question, rows.tolist(), stories), strict=True)
    # Pages count alike, or nearly: a long page repeats one template.
    return features, list(labels), np.array(weights) * page.weight * (100 / (len(rows) + 30)) ** 0.6


def learn(question: str, lessons: Iterable[Lesson | None]) -> Forest:
    features, labels, weights = zip(*filter(None, lessons), strict=True)
    weight = np.concatenate(weights)
    known = weight > 0
    trees, noise = QUESTIONS[question]
    return fit(
        _blurred(np.tile(np.concatenate(features, axis=1)[:, known], _COPIES), noise),
        np.tile(np.concatenate(labels)[known], _COPIES),
        np.tile(weight[known] / _COPIES, _COPIES),
        trees,
        feature_fraction=0.2,
        lambda_l2=2.0,
        learning_rate=min(0.2, 16 / trees),
        max_bin=31,
    )


def _blurred(features: Matrix, noise: float) -> Matrix:
    """Some values swapped for another example's, so that no one feature can decide.

    On a new site any feature may mislead, and then it does so for every card of a template.
    """
    random = np.random.default_rng(0)
    for row in features:
        swapped = random.random(len(row)) < noise
        row[swapped] = random.choice(row, swapped.sum())
    return features
