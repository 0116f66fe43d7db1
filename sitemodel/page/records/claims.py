"""Cards and blocks as claims on runs of text."""

from itertools import accumulate

from sitemodel.page.records.cards import Cards
from sitemodel.page.records.details import Details
from sitemodel.page.records.tidy import tidy
from sitemodel.tree import Features, Kind, Node

_AFTER_A_HEADING = " :>»›→"


def write_claims(cards: Cards, roles: dict[int, str]) -> list[Node]:
    """The blocks, then the records. Each field is given a leaf and a role of its own."""
    pieces, details, repeats = cards.pieces, Details(cards), cards.repeats()
    runs, ends = pieces.runs, cards.end.copy()
    for lead, stop in cards.related(details.images.keys()).items():
        ends[lead] = ends[stop - 1]
    kept = [n for n in range(len(ends)) if n not in repeats]
    features: dict[int, Features] = {
        n: {"teaser": True, "rank": rank} for rank, n in enumerate(kept, 1)
    }
    ranks = list(accumulate((n in features for n in range(len(ends))), initial=0))

    claims, cuts = [], []
    for block in cards.blocks:
        if ranks[block.stories.stop] > ranks[block.stories.start]:
            name = pieces.text_between(block.first, block.end).rstrip(_AFTER_A_HEADING)
            start, end = runs[block.first], runs[ends[block.stories.stop - 1]]
            claims.append(Node(Kind.BLOCK, start, end, block.element, name=name))
            roles.setdefault(start, "heading")
            cuts.append(runs[block.end])

    titles = zip(cards.stories.first.tolist(), cards.stories.end.tolist(), strict=True)
    for role, spans in (
        ("title", dict(enumerate(titles))),
        ("summary", cards.fields.summaries),
        ("byline", cards.fields.bylines),
        ("kicker", details.kickers),
        ("time", details.times),
    ):
        for n, (first, end) in spans.items():
            if n in features:
                features[n][role] = pieces.text_between(first, end)
                roles.setdefault(runs[first], role)
                cuts.append(runs[end])
    gaps = pieces.scan.gap
    for run in cuts:
        if run < len(gaps) and gaps[run] != "\n":
            roles.setdefault(run, "")

    details.complete(features)
    tidy(list(features.values()))
    urls, targets, elements = cards.urls, cards.stories.target.tolist(), cards.element.tolist()
    for n, found in features.items():
        start, end = runs[cards.first[n]], runs[ends[n]]
        claims.append(
            Node(Kind.RECORD, start, end, elements[n], target=urls[targets[n]], features=found)
        )
    return claims
