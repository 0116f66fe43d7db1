"""Whether a run was complete, partial or failed, and why."""

from collections import Counter
from typing import Literal, NamedTuple

from sitemodel.model import OK, SCRIPT_SHELL, WALLED, is_failure


class Ending(NamedTuple):
    status: Literal["complete", "partial", "failed"]
    reason: str = ""
    planned: bool = False
    """The run was cut short by a budget, so its model is what the user asked for."""

    @property
    def unplanned(self) -> bool:
        return self.status != "complete" and not self.planned


INTERRUPTED = Ending("partial", "interrupted")
MANY_FAILURES = 10
# These are facts about a site, the same in every run. Other failures hide a part of it.
_LASTING = ("HTTP 404", "HTTP 410", WALLED, SCRIPT_SHELL)


def budget_spent(budget: str, argument: str) -> Ending:
    return Ending("partial", f"the budget of {budget} was spent ({argument})", planned=True)


def judge_run(ending: Ending | None, reason: str, outcomes: Counter[str], unchanged: int) -> Ending:
    """`ending` is the spider's own, if it has one, and `reason` is why Scrapy closed."""
    if ending is None and reason == "shutdown":
        return INTERRUPTED
    if ending is None and reason != "finished":
        planned = reason.startswith("closespider_") and reason != "closespider_errorcount"
        ending = Ending("partial", f"Scrapy closed the spider: {reason}", planned)
    if ending and ending.status == "failed":
        return ending
    if not (good := outcomes[OK] + unchanged):
        cause = f": {ending.reason}" if ending else ""
        return Ending("failed", f"no page could be modelled{cause}")
    lost = sum(n for name, n in outcomes.items() if is_failure(name) and name not in _LASTING)
    if lost > max(good, MANY_FAILURES) and not (ending and ending.unplanned):
        causes = (f"{lost:,} of {lost + good:,} pages failed", ending and ending.reason)
        return Ending("partial", "; ".join(filter(None, causes)))
    return ending or Ending("complete")
