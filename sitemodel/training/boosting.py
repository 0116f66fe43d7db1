"""Fits the forests that `sitemodel.page.forest` evaluates."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import ArrayLike

from sitemodel.page.forest import LEAVES, Forest, Matrix

DATA = Path(__file__).parent.parent / "data"


def fit(
    columns: Matrix,
    labels: ArrayLike,
    weights: ArrayLike | None = None,
    trees: int = 100,
    **settings: Any,
) -> Forest:
    """A binary classifier. `columns` has a row for each feature; `settings` go to LightGBM."""
    defaults = {
        "objective": "binary",
        "num_leaves": LEAVES,
        "learning_rate": 0.15,
        "feature_fraction": 0.5,
        "lambda_l2": 5.0,
        "max_bin": 63,
        "use_missing": False,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    weight = None if weights is None else np.asarray(weights)
    examples = lightgbm.Dataset(columns.T, np.asarray(labels), weight=weight)
    model = lightgbm.train(defaults | settings, examples, trees).dump_model()
    return _flatten([tree["tree_structure"] for tree in model["tree_info"]])


def _flatten(roots: list[dict[str, Any]]) -> Forest:
    tests: dict[tuple[int, float], int] = {(0, 0.0): 0}
    test = np.zeros((LEAVES - 1, len(roots)), np.intp)
    rules_out = np.zeros(test.shape, np.uint16)
    leaf = np.zeros((len(roots), LEAVES), np.float32)

    def place(node: dict[str, Any], tree: int, first: int) -> int:
        if "leaf_value" in node:
            leaf[tree, first] = node["leaf_value"]
            return first + 1
        middle = place(node["left_child"], tree, first)
        key = (node["split_feature"], node["threshold"])
        test[middle - 1, tree] = tests.setdefault(key, len(tests))
        rules_out[middle - 1, tree] = (1 << middle) - (1 << first)
        return place(node["right_child"], tree, middle)

    for tree, root in enumerate(roots):
        place(root, tree, 0)
    features, thresholds = zip(*tests, strict=True)
    return Forest(np.array(features), np.array(thresholds, np.float32), test, rules_out, leaf)


def save(forest: Forest, name: str) -> None:
    np.savez_compressed(DATA / f"{name}.npz", **asdict(forest))
