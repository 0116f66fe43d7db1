// The rank of each story on a listing from run to run, and what changed.

const STORY_PORTION = 40;
const EVENT_TONES = { entered: "good", promoted: "good", left: "bad", flagged: "warn" };

let pastByListing;

/** For each listing: its placements, its changes, and the times of the runs that saw them. */
function loadHistory() {
  return (pastByListing ??= Promise.all(batchesOf("history").map(unpack)).then((batches) => {
    const entries = groupBy(batches.flat(), (entry) => entry.is);
    const of = (kind, key) => groupBy(entries.get(kind) ?? [], (entry) => entry[key]);
    const [placements, changes] = [of("Placement", "listing"), of("Change", "listing")];
    const standings = of("Standing", "placement");
    const past = (url) => listingPast(placements.get(url) ?? [], changes.get(url) ?? [], standings);
    return new Map([...model.listings].map((url) => [url, past(url)]));
  }));
}

function listingPast(placements, changes, standings) {
  const seen = new Set();
  for (const placement of placements) {
    placement.standings = standings.get(placement.iri) ?? [];
    seen.add(placement.firstSeen).add(placement.lastSeen);
    for (const { atTime } of placement.standings) seen.add(atTime);
  }
  const times = [...seen].sort((a, b) => Date.parse(a) - Date.parse(b));
  const runOf = new Map(times.map((time, run) => [time, run]));
  const stays = placements.map((placement) => {
    const [first, last] = [runOf.get(placement.firstSeen), runOf.get(placement.lastSeen)];
    const steps = placement.standings.map(({ atTime, rank }) => [runOf.get(atTime), rank]);
    steps.sort((a, b) => a[0] - b[0]);
    if (!steps.length) steps.push([first, placement.rank]);
    const best = steps.reduce((least, [, rank]) => Math.min(least, rank), Infinity);
    return { ...placement, first, last, steps, best };
  });
  stays.sort((a, b) => b.last - a.last || a.rank - b.rank);
  changes.sort((a, b) => Date.parse(b.atTime) - Date.parse(a.atTime));
  return { times, stays, changes };
}

function storyRow(stay, at, { times }, lowest) {
  const ranks = stay.steps
    .slice(-8)
    .map(([, rank]) => rank)
    .join(" → ");
  return h(
    stay.current ? "li" : "li.gone",
    h("span.rank", stay.current ? String(stay.rank) : "–"),
    h(
      "div",
      said("p.headline", linkTo(stay.story, stay.headline)),
      details(
        `Rank ${stay.steps.length > 8 ? "… " : ""}${ranks}`,
        stay.steps.length > 8 && `best ${stay.best}`,
        stay.current ? `since ${moment(stay.firstSeen)}` : `last seen ${moment(stay.lastSeen)}`,
        stay.blockName,
      ),
    ),
    sparkline(stay, at, times, lowest),
  );
}

function changeRow(change) {
  const { event, story, sectionPage, headline, name, reason, rank, previousRank } = change;
  return h(
    "li.change",
    h("span", badge(capital(event.replace("-", " ")), EVENT_TONES[event])),
    h(
      "div",
      said("p", reason ? capital(reason) : linkTo(story ?? sectionPage, headline ?? name)),
      details(
        moment(change.atTime),
        rank && (previousRank ? `rank ${previousRank} → ${rank}` : `rank ${rank}`),
        change.previousHeadline && `was “${change.previousHeadline}”`,
        change.previousBlockName && `was under “${change.previousBlockName}”`,
      ),
    ),
  );
}

async function listingHistory(url) {
  const past = (await loadHistory()).get(url);
  const { times, stays, changes } = past;
  const lowest = stays.reduce(
    (most, { steps }) => steps.reduce((m, [, r]) => Math.max(m, r), most),
    1,
  );
  const draw = ([at, stay]) => storyRow(stay, at, past, lowest);
  return [
    times.length > 1
      ? section("Top ranks", null, rankChart(past))
      : stays.length > 0 &&
        h("p.quiet", "Lines appear here once a later run has seen this page too."),
    stays.length > 0 &&
      section(
        "Stories",
        figure(stays.length),
        portions(h("ol.stays"), [...stays.entries()], draw, STORY_PORTION),
      ),
    changes.length > 0 &&
      section(
        "Changes",
        figure(changes.length),
        portions(h("ul.rows"), changes, changeRow, STORY_PORTION),
      ),
  ];
}

async function historyView() {
  const listings = [...(await loadHistory())];
  const order = ([url]) => model.byUrl.get(url)?.order ?? model.pages.length;
  listings.sort((a, b) => order(a) - order(b));
  const draw = ([url, { stays, changes }]) =>
    h(
      "li",
      h("p.headline", said("a", { href: route("history", url) }, listingName(url))),
      details(count(stays.length, "story", "stories"), count(changes.length, "change")),
    );
  const [[front]] = listings;
  return [
    h("h1", "History"),
    details(listingName(front), address(front)),
    await listingHistory(front),
    listings.length > 1 &&
      section("Other listings", null, portions(h("ul.rows"), listings.slice(1), draw)),
  ];
}

const listingName = (url) => model.byUrl.get(url)?.name ?? shortAddress(url);

async function listingView(url) {
  if (!model.listings.has(url)) return missingView();
  return [said("h1", listingName(url)), details(address(url)), await listingHistory(url)];
}
