"""A labelled front page, as right answers to the questions that `page.records` asks."""

from collections import defaultdict
from typing import Any

from sitemodel.page import flags as f
from sitemodel.page.metadata.titles import fold
from sitemodel.page.records.anchors import Anchors
from sitemodel.page.records.fields import nearest_stories
from sitemodel.page.records.pieces import Pieces
from sitemodel.page.records.stories import Stories
from sitemodel.page.records.tidy import byline_of
from sitemodel.page.scan import Scan
from sitemodel.training.corpus import Example
from sitemodel.urls import clean_url, page_key

_IGNORED_WEIGHT = 0.15
_SUMMARY_CUT = 120


def _key(url: str) -> str:
    cleaned = clean_url(url)
    return cleaned and page_key(cleaned).replace("//", "/")


class LabelledPage:
    """Each answer is a label and a weight. A weight of 0 means that the labels do not say."""

    def __init__(self, example: Example, scan: Scan, weight: float = 1) -> None:
        self.weight = weight
        self.publisher = example.publisher
        self.pieces = Pieces(scan)
        self.anchors = Anchors(self.pieces)
        self._folded = [fold(text) for text in self.pieces.text]
        headlines: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for headline in example.gold["headlines"]:
            headlines[_key(headline["url"])].append(headline)
        ignored = {_key(url) for url in example.gold["ignore"]}
        keys = [_key(url) if url else "" for url in self.anchors.urls]
        self._headlines = [headlines.get(key, []) for key in keys]
        self._ignored = [key in ignored for key in keys]

    def _values(self, target: int, field: str) -> list[str]:
        values = [headline[field] for headline in self._headlines[target] if headline[field]]
        return [fold(v) for value in values for v in ([value] if isinstance(value, str) else value)]

    def answers(
        self, question: str, rows: list[int], stories: Stories | None
    ) -> list[tuple[bool, float]]:
        targets = self.anchors.target.tolist()
        if question == "story":
            return [self._story(row, targets[row]) for row in rows]
        if question == "title" or stories is None:
            return [self._title(row, targets[row]) for row in rows]
        if question == "heading":
            return [self._heading(row, stories) for row in rows]
        nearest = stories.target[nearest_stories(self.anchors, stories)[0]].tolist()
        return [self._field(question, row, nearest[row]) for row in rows]

    def _story(self, row: int, target: int) -> tuple[bool, float]:
        if self._headlines[target]:
            return True, 1
        # Promotions count neither way, but those in menus and footers are plainly unwanted.
        unsure = self._ignored[target] and not self.pieces.flags[row] & (f.NAV | f.FOOTER)
        return False, _IGNORED_WEIGHT if unsure else 1

    def _title(self, row: int, target: int) -> tuple[bool, float]:
        titles, text = self._values(target, "titles"), self._folded[row]
        # Where a title counts with its kicker and without, the bare form is the one to learn.
        bare = [
            t for t in titles if not any(o != t and o in t and 2 * len(o) > len(t) for o in titles)
        ]
        if text in titles or any(self._spells(row, title) for title in bare):
            return True, 1
        return False, float(bool(titles) and not any(title in text for title in titles))

    def _spells(self, row: int, wanted: str, cut: bool = False) -> bool:
        """Whether this piece and its neighbours make up a text, or begin with one that was cut."""
        folded = self._folded
        if not folded[row] or folded[row][:20] not in wanted:
            return False
        for first in range(row, max(row - 12, -1), -1):
            text = ""
            for end in range(first, min(first + 24, len(folded))):
                text += folded[end]
                if text == wanted or (cut and text.startswith(wanted)):
                    if end >= row:
                        return True
                    break
                if not wanted.startswith(text):
                    break
        return False

    def _field(self, field: str, row: int, target: int) -> tuple[bool, float]:
        values, text = self._values(target, field), self._folded[row]
        if not self._headlines[target]:
            return False, 0
        if field == "summary":
            if any(self._spells(row, value[:_SUMMARY_CUT], cut=True) for value in values):
                return True, 1
            # A summary's label is cut short, so the prose after it may be more of it.
            line = self.pieces.line.number
            prose = self.pieces.width[line == line[row]].sum() > 80
            return False, 0.2 if values and prose else 1
        if text and (name := fold(byline_of(self.pieces.text[row]))) and name in values:
            return True, 1
        if any(
            self._spells(row, v)
            or (len(text) > 3 and text in v)
            or (v in text and 2 * len(v) > len(text))
            for v in values
        ):
            return True, 1
        return False, float(not any(value in text for value in values))

    def _heading(self, row: int, stories: Stories) -> tuple[bool, float]:
        following = stories.target[stories.before[row] :][:3].tolist()
        known = [target for target in following if self._headlines[target]]
        names = {name for target in known[:2] for name in self._values(target, "categories")}
        if any(self._spells(row, name) for name in names):
            return True, 1
        return False, float(following[0] in known)
