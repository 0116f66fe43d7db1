"""The examples in the manual, so that tests can run them."""

from tests.loopback import ROOT


def example(language):
    text = (ROOT / "docs/monitoring.md").read_text("utf-8")
    return text.partition(f"```{language}\n")[2].partition("```")[0]
