"""How many headlines the model holds, worked out from the surveys without reading a tree."""

from array import array

import numpy as np

from sitemodel.page.survey import Placed
from sitemodel.site.addresses import Addresses


class HeadlineCount:
    """The template is written once, and a later page adds only what its listing lacks."""

    def __init__(self, addresses: Addresses, template: set[int]) -> None:
        self._same, self._template = addresses.same, template
        self._folded = {self._same[n] for n, later in enumerate(addresses.later) if later}
        self._in_template: dict[int, int] = {}
        self._plain = 0
        self._in_series = array("q")
        """Each story on each page of a listing that has later pages."""

    def add(self, address: int, headlines: list[Placed]) -> None:
        page = self._same[address]
        shared: dict[int, int] = {}
        own: list[int] = []
        for placed in headlines:
            if part := next((part for part in placed.parts if part in self._template), None):
                shared[part] = shared.get(part, 0) + len(placed.targets)
            else:
                own += placed.targets
        for part, count in shared.items():
            self._in_template.setdefault(part, count)
        if page in self._folded:
            distinct = set(own)
            self._in_series.extend(page << 32 | target for target in distinct)
            self._plain += len(own) - len(distinct) if page == address else 0
        else:
            self._plain += len(own)

    def total(self) -> int:
        return self._plain + sum(self._in_template.values()) + len(np.unique(self._in_series))
