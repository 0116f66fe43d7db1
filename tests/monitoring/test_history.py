import random
from itertools import combinations

import pytest

from sitemodel.model import EMPTY, REDIRECTED, SCRIPT_SHELL, TIME_OUT, WALLED, Fetch, Page
from sitemodel.store.history import longest_rise
from sitemodel.vocabulary import PROV, SCHEMA, SM
from tests.monitoring.portals import SITE, begin, events, hour, listing, publish, story

TEN = "abcdefghij"


def described(store, class_):
    parts = [part for part in store.history_parts(SITE) if SM + class_ in part.classes]
    return [dict(part.properties) | {"iri": part.iri} for part in parts]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("abc", "abc", []),
        ("abc", "xabc", ["entered x"]),
        ("abc", "ac", ["left b"]),
        ("abc", "aBc", ["promoted b"]),
        ("Abc", "abc", ["demoted a"]),
        ("abc", "bac", ["moved b"]),
        ("abcde", "eabcd", ["moved e"]),
        ("abcde", "bcdea", ["moved a"]),
        ("abc", "Cab", ["promoted c", "moved c"]),
        ("abc", "cba", ["moved c", "moved b"]),
        ("Abc", "Abca", []),
        ("abcd", "wxyz", [*(f"entered {s}" for s in "wxyz"), *(f"left {s}" for s in "abcd")]),
    ],
)
def test_events(file_store, before, after, expected):
    publish(file_store, 0, listing(before))
    assert publish(file_store, 1, listing(after)).status == "complete"
    assert events(file_store, 1) == expected


@pytest.mark.parametrize(
    ("before", "after", "retitled"),
    [
        ("Bridge opens 5 minutes ago", "Bridge opens 6 minutes ago", False),
        ("Bridge opens just now", "Bridge opens an hour ago", False),
        ("Brücke geöffnet vor 59 Min.", "Brücke geöffnet vor einer Stunde", False),
        ("大桥开通 5分钟前", "大桥开通 1小时前", False),
        ("Bridge opens", "Bridge opens late", True),
        ("Bridge opens late", "Bridge opens", True),
        ("Storm injures 5", "Storm injures 6", True),
        ("Bridge opens 5 minutes ago", "Bridge closes 6 minutes ago", True),
    ],
)
def test_a_ticking_time_is_no_new_headline(file_store, before, after, retitled):
    publish(file_store, 0, listing("ab", titles={"a": before}))
    publish(file_store, 1, listing("ab", titles={"a": after}))
    assert events(file_store, 1) == ["retitled a"] * retitled


def test_a_kicker_run_into_the_headline_is_no_new_headline(file_store):
    apart = listing("a", titles={"a": "Bridge opens"})
    apart.tree.children[0].properties.append((SM + "kicker", "Harbour"))
    publish(file_store, 0, apart)
    publish(file_store, 1, listing("a", titles={"a": "Harbour: Bridge opens"}))
    publish(file_store, 2, apart)
    assert events(file_store, 1) == []


def test_a_story_that_changes_block_has_moved(file_store):
    publish(file_store, 0, listing("abc", blocks={"a": "Top", "b": "Top", "c": "Games"}))
    publish(file_store, 1, listing("abc", blocks={"a": "Top", "b": "Sport", "c": "Sport"}))
    assert events(file_store, 1) == ["moved b"]
    moved = described(file_store, "Change")[-1]
    found = [moved[SM + name] for name in ("event", "previousBlockName", "blockName")]
    assert found == ["moved", "Top", "Sport"]


@pytest.mark.parametrize(
    "bad",
    [
        *(Page(SITE, status) for status in (EMPTY, WALLED, SCRIPT_SHELL, TIME_OUT, "HTTP 503")),
        listing(""),
        listing("ax"),
    ],
)
def test_a_bad_run_is_flagged_and_nothing_leaves_or_enters(file_store, bad):
    runs = [publish(file_store, *run) for run in enumerate([listing(TEN), bad, listing(TEN)])]
    assert [run.status for run in runs] == ["complete", "partial", "complete"]
    assert runs[1].reason.startswith(f"flagged {SITE}")
    assert events(file_store, 1) == ["flagged"]


def test_a_run_that_is_partial_already_is_flagged_too(file_store):
    publish(file_store, 0, listing(TEN))
    recording = begin(file_store, 1, listing("a"))
    recording.run.status, recording.run.reason = "partial", "budget"
    recording.finish()
    assert file_store.runs(SITE)[0].reason == f"budget; flagged {SITE}: most headlines are gone"


def test_a_lasting_failure_is_one_event(file_store):
    publish(file_store, 0, listing(TEN))
    runs = [publish(file_store, at, Page(SITE, EMPTY)) for at in (1, 2, 3)]
    assert {run.status for run in runs} == {"partial"}
    assert events(file_store, 1) == ["flagged"]


def test_a_loss_seen_twice_is_believed_even_by_a_conditional_request(file_store):
    publish(file_store, 0, listing("abcde"))
    publish(file_store, 1, listing("ab"))
    confirmed = begin(file_store, 2)
    confirmed.keep(SITE, Fetch(hour(2)))
    confirmed.finish()
    assert events(file_store, 1) == ["flagged", "left c", "left d", "left e"]


def test_an_unfetched_listing_is_neither_seen_nor_emptied(file_store):
    sport = SITE + "sport/"
    publish(file_store, 0, listing("a"), listing("s", sport))
    publish(file_store, 1, listing("a"))
    carried = begin(file_store, 2, listing("a"))
    carried.keep(sport)
    carried.finish()
    assert events(file_store, 1) == []
    seen = {p[SCHEMA + "headline"]: p[SM + "lastSeen"] for p in described(file_store, "Placement")}
    assert seen["Story a"].value == hour(2).isoformat()
    assert seen["Story s"].value == hour(0).isoformat()


def test_the_boxes_on_an_article_have_no_history(file_store):
    article = listing("xyz", SITE + "a")
    article.is_article = True
    publish(file_store, 0, listing("a"), article)
    assert events(file_store) == ["entered a"]


def test_sections_come_from_the_front_page_behind_its_redirect(file_store):
    home, menu = SITE + "en/", ["World", "Sport", "Arts", "Food"]
    lead = Page(SITE, REDIRECTED, redirect=home)
    for at, names in enumerate([menu, [], ["World"], menu, [*menu[1:], "Cars"]]):
        other = listing("s", SITE + "sport/", menu=[f"Club{at}"])
        publish(file_store, at, lead, listing("ab", home, menu=names), other)
    assert events(file_store, 1) == ["section-added cars/", "section-removed world/"]


def test_a_move_to_https_is_no_change(file_store):
    plain = "http://paper.test/"
    publish(file_store, 0, listing("abc", plain), site=plain)
    publish(file_store, 1, Page(plain, REDIRECTED, redirect=SITE), listing("abc"), site=plain)
    assert events(file_store, 1) == []


def test_placements_keep_their_times_ranks_and_headline(store):
    pages = [listing("ab"), listing("xab"), listing("xab", titles={"a": "New"}), listing("xb")]
    for at, page in enumerate([*pages, listing("axb")]):
        publish(store, at, page, story("a"))
    first, again = (p for p in described(store, "Placement") if p[SM + "story"].value == SITE + "a")
    assert [first[SM + name].value for name in ("firstSeen", "lastSeen")] == [
        hour(0).isoformat(),
        hour(2).isoformat(),
    ]
    assert (first[SCHEMA + "headline"], first[SM + "rank"]) == ("New", 2)
    assert (first[SM + "current"], again[SM + "current"]) == (False, True)
    ranks = [
        (standing[PROV + "atTime"].value, standing[SM + "rank"])
        for standing in described(store, "Standing")
        if standing[SM + "placement"].value == first["iri"]
    ]
    assert ranks == [(hour(0).isoformat(), 1), (hour(1).isoformat(), 2)]


def test_history_grows_with_changes_and_not_with_runs(store):
    publish(store, 0, listing(TEN, menu=["World"]))
    before = [part.iri for part in store.history_parts(SITE)]
    for at in range(1, 6):
        publish(store, at, listing(TEN, menu=["World"]))
    assert [part.iri for part in store.history_parts(SITE)] == before
    assert len(set(before)) == len(before)


def test_the_history_replays_to_every_front_page(file_store):
    rng, fronts = random.Random(9), []
    for at in range(250):
        fronts.append(rng.sample("abcdefghijklmnop", rng.randint(6, 11)))
        publish(file_store, at, listing(fronts[-1]))
    names, ranks = {}, {}
    log = {revision.time: revision for _, revision in file_store.revisions(SITE)}
    for at, front in enumerate(fronts):
        for change in log[hour(at)].changes:
            if change.event == "entered":
                names[change.placement.number] = change.url[-1]
            elif change.event == "left":
                del names[change.placement.number]
        ranks |= log[hour(at)].ranks
        assert [names[number] for number in sorted(names, key=ranks.get)] == front


def test_longest_rise_against_brute_force():
    rng = random.Random(3)
    for _ in range(200):
        ranks = rng.sample(range(20), rng.randint(0, 7))
        rising = [
            size
            for size in range(len(ranks) + 1)
            if any(list(some) == sorted(some) for some in combinations(ranks, size))
        ]
        found = [ranks[position] for position in longest_rise(ranks)]
        assert found == sorted(found)
        assert len(found) == max(rising)
