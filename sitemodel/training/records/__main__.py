"""DATA holds `front`, the labelled front pages, and `sites`, some of which are manuals."""

import sys
from pathlib import Path

from sitemodel.page.forest import Forest
from sitemodel.training.boosting import save
from sitemodel.training.records.lessons import QUESTIONS, learn, lesson
from sitemodel.training.records.sources import all_pages


def main(data: Path) -> None:
    pages = list(all_pages(data))
    forests: dict[str, Forest] = {}
    for question in QUESTIONS:
        forests[question] = learn(question, (lesson(page, question, forests) for page in pages))
    for question, forest in forests.items():
        save(forest, f"records-{question}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
