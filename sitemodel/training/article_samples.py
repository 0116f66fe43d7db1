"""Labelled pages as the article model learns from them."""

import re
import zlib
from copy import copy
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sitemodel.page import flags as f
from sitemodel.page.forest import Matrix
from sitemodel.page.maintext.features import first_columns
from sitemodel.page.maintext.guess import Guess
from sitemodel.page.maintext.lines import Ints, Lines
from sitemodel.page.maintext.standfirst import find_standfirst
from sitemodel.page.metadata import read_metadata
from sitemodel.page.scan import Scan
from sitemodel.training.alignment import align
from sitemodel.training.corpus import Example, load_examples
from sitemodel.training.small_pages import small_pages

GENERATED, SHORTENED, EMPTIED = "generated", "shortened", "emptied"
_SMALL_PAGES = 1500
_WITH_STANDFIRST = "flairNLP/fundus"
"""The source whose labelled bodies begin with the standfirst."""
_DRAFTED = "Murrough-Foley/web-content-extraction-benchmark"
"""The source whose bodies began as a model's drafts. Some stop short or leave out code."""
_DOUBTED_WORDS = 150
_SENTENCE = re.compile(r"(?<=\. )[A-Z][^.\n]{40,250}\.")


class Sample:
    """A page with its labels, and what each stage makes of it."""

    guess: Guess
    words: tuple[Ints, Ints]
    second: Matrix

    def __init__(self, example: Example, suite: str) -> None:
        self.example, self.suite, self.scan = example, suite, example.scan()
        self.publisher = zlib.crc32(example.publisher.encode())
        self.body: str = example.gold.get("body") or ""
        self.with_standfirst = example.gold.get("repo") == _WITH_STANDFIRST
        shares, self.sizes = align(self.scan, self.body)
        self.labels = shares > 0.5

    @property
    def is_real(self) -> bool:
        return self.suite != GENERATED and not self.is_variant

    @property
    def is_variant(self) -> bool:
        """Only the verdict learns from these."""
        return self.suite in (SHORTENED, EMPTIED)

    def measure(self) -> bool:
        """Work out the first pass's features, if the page has any running text."""
        if not self.scan.text:
            return False
        self.metadata = read_metadata(self.scan)
        self.lines = Lines(self.scan, self.metadata)
        if not len(self.lines.prose):
            return False
        self.first = first_columns(self.lines)
        # Pages count alike however long they are, as they do in the measure.
        expected = self.sizes[self.labels].sum() if self.body else self.sizes.sum()
        self.weights = np.minimum(40 * (self.sizes + 4) / (expected + 100), 6)
        drafted = self.example.gold.get("repo") == _DRAFTED
        trust = 0.3 if not self.is_real else 1 if drafted else 2.5
        self.weights *= trust if self.body else min(trust, 1) / 2
        if body := self.labels.nonzero()[0].tolist():
            self.weights[find_standfirst(self.lines, self.metadata, body)] *= 0.2
            self.weights[self._doubtful(body) & drafted] *= 0.1
        return True

    def _doubtful(self, body: list[int]) -> NDArray[np.bool_]:
        """Lines left out of the label although they are just like those in it."""
        lines = self.lines
        kin = lines.wider[lines.block] * 20 + lines.kinds[lines.block]
        kept, lost = (np.bincount(kin, self.sizes * side) for side in (self.labels, ~self.labels))
        inside = (body[0] < lines.each) & (lines.each < body[-1])
        alike = (kept[kin] > 0) & (lost[kin] > _DOUBTED_WORDS)
        alike |= inside & (lines.flags & (f.PRE | f.TABLE) > 0)
        doubtful: NDArray[np.bool_] = alike & ~self.labels
        return doubtful

    def variants(self) -> list[Sample]:
        body = self.labels.nonzero()[0].tolist()
        if not (self.is_real and body and 0 <= self.lines.headline < body[0]):
            return []
        if self._doubtful(body).any():
            return []
        return [self._shortened(0), self._shortened(1 + len(body) % 3)]

    def _shortened(self, paragraphs: int) -> Sample:
        """The page with only the start of its body, or with none and so no article.

        These teach that a real template's small print is no article, and a brief in it is one.
        """
        body = self.labels.nonzero()[0]
        long = body[self.sizes[body] >= 15][:paragraphs]
        keep = np.ones(len(self.labels), bool)
        keep[long[-1] + 1 if len(long) else self.lines.headline + 1 : body[-1] + 1] = False
        short = copy(self)
        short.scan = _only_lines(self.scan, keep)
        short.labels, short.sizes = self.labels[keep], self.sizes[keep]
        short.suite, short.body = (SHORTENED, self.body) if len(long) else (EMPTIED, "")
        return short


def _only_lines(scan: Scan, keep: NDArray[np.bool_]) -> Scan:
    kept = keep.repeat(np.diff(scan.lines))
    runs, moved = kept.nonzero()[0].tolist(), np.append(0, kept.cumsum())
    return replace(
        scan,
        start=moved[scan.start].tolist(),
        end=moved[scan.end].tolist(),
        lines=moved[np.array(scan.lines)[np.append(keep, True)]].tolist(),
        text=[scan.text[run] for run in runs],
        gap=[scan.gap[run] for run in runs],
        owner=[scan.owner[run] for run in runs],
        link=[scan.link[run] for run in runs],
    )


def load_samples(folders: list[Path]) -> list[Sample]:
    """The pages of these corpora, and generated ones."""
    samples = [Sample(page, folder.name) for folder in folders for page in load_examples(folder)]
    sentences = [found for sample in samples for found in _SENTENCE.findall(sample.body)[:20]]
    return samples + [Sample(page, GENERATED) for page in small_pages(sentences, _SMALL_PAGES)]


def measured(samples: list[Sample]) -> list[Sample]:
    """Those that have running text, and their variants, ready to learn from."""
    samples = list(filter(Sample.measure, samples))
    return samples + [short for sample in samples for short in sample.variants() if short.measure()]
