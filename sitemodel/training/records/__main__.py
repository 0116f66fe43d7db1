"""Fits the forests of `page.records`, and writes them to `sitemodel/data/`."""

import argparse
from pathlib import Path

from sitemodel.page.forest import Forest
from sitemodel.training.boosting import save
from sitemodel.training.corpus import FOLDS
from sitemodel.training.records.lessons import QUESTIONS, learn, lesson
from sitemodel.training.records.sources import all_pages


def train(data: Path, without: int | None = None) -> dict[str, Forest]:
    pages = list(all_pages(data, without))
    forests: dict[str, Forest] = {}
    for question in QUESTIONS:
        forests[question] = learn(question, (lesson(page, question, forests) for page in pages))
    return forests


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds `front` and `sites`")
    parser.add_argument(
        "--without", type=int, choices=range(FOLDS), help="leave out this fold of publishers"
    )
    options = parser.parse_args()
    for question, forest in train(options.data, options.without).items():
        save(forest, f"records-{question}")


if __name__ == "__main__":
    main()
