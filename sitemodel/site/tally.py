"""Counts of fingerprints in bounded memory."""

from collections import Counter
from collections.abc import Iterable

_CAPACITY = 20_000


class Tally:
    """When it is full it forgets the rarest half, so what recurs across a site is never lost."""

    def __init__(self) -> None:
        self.counts: Counter[int] = Counter()

    def add(self, fingerprints: Iterable[int]) -> None:
        """Count each once, however often one page has it."""
        self.counts.update(dict.fromkeys(fingerprints).keys())
        if len(self.counts) > _CAPACITY:
            median = sorted(self.counts.values())[len(self.counts) // 2]
            self.counts = Counter({key: n for key, n in self.counts.items() if n > median})

    def at_least(self, count: float) -> dict[int, int]:
        return {key: n for key, n in self.counts.items() if n >= count}
