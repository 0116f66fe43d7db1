// The rank of each story on a listing from run to run, and what changed.

const CHARTED_RANKS = 10;
const CHARTED_RUNS = 24;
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

/** The corners of a stay's line from the run `from` on, as pairs of a run and a rank. */
function corners({ steps, last }, from) {
  return steps.flatMap(([start, rank], at) => {
    const end = at + 1 < steps.length ? steps[at + 1][0] - 1 : last;
    return end < from ? [] : [[Math.max(start, from), rank], [end, rank]];
  });
}

function curve(points) {
  const step = ([x, y], at) => {
    if (!at) return `M${x},${y}`;
    const [lastX, lastY] = points[at - 1];
    return `C${(lastX + x) / 2},${lastY} ${(lastX + x) / 2},${y} ${x},${y}`;
  };
  return points.map(step).join("");
}

const hueOf = (at) => (at * 137 + 215) % 360;
const dot = ([cx, cy], r) => h("circle", { cx, cy, r });

/** The top ranks in the latest runs. Any lower rank is drawn at the chart's foot. */
function rankChart({ times, stays }) {
  const [left, right, top, rowHeight] = [56, 560, 16, 28];
  const from = Math.max(0, times.length - CHARTED_RUNS);
  const latest = times.length - 1;
  const x = (run) => left + ((right - left) * (run - from)) / (latest - from);
  const y = (rank) => top + rowHeight * (Math.min(rank, CHARTED_RANKS + 1) - 1);
  const foot = y(Infinity);
  const chart = h("svg", { viewBox: `0 0 960 ${foot + 52}`, role: "img", "aria-label": "Top ranks by run" });
  for (let rank = 1; rank <= CHARTED_RANKS + 1; rank++) {
    const label = rank > CHARTED_RANKS ? "lower" : String(rank);
    chart.append(h("text.axis", { x: left - 16, y: y(rank) + 4, "text-anchor": "end" }, label));
  }
  const labelled = Math.ceil((latest - from) / 6);
  for (let run = latest; run >= from; run--) {
    chart.append(h("line", { x1: x(run), x2: x(run), y1: top - 8, y2: foot + 8 }));
    if ((latest - run) % labelled) continue;
    moment(times[run]).split(", ").forEach((words, row) => {
      chart.append(h("text.axis", { x: x(run), y: foot + 28 + 15 * row, "text-anchor": "middle" }, words));
    });
  }
  const drawn = [];
  stays.forEach((stay, at) => {
    const ranked = corners(stay, from);
    if (!ranked.some(([, rank]) => rank <= CHARTED_RANKS)) return;
    const points = ranked.map(([run, rank]) => [x(run), y(rank)]);
    const named = stay.last === latest && stay.rank <= CHARTED_RANKS;
    const line = h(named ? "g.story" : "g.story.past", { "--hue": hueOf(at) }, h("path", { d: curve(points) }));
    line.append(h("title", stay.headline), ...points.map((point) => dot(point, 4)));
    if (named) line.append(h("text", { x: right + 14, y: y(stay.rank) + 4 }, shortened(stay.headline, 56)));
    drawn.unshift(line);
  });
  chart.append(...drawn);
  return h("div.chart", { tabindex: 0, role: "group", "aria-label": "Chart" }, chart);
}

const shortened = (text, most) => ([...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text);

function storyRow(stay, at, { times }, lowest) {
  const x = (run) => 5 + (190 * run) / Math.max(1, times.length - 1);
  // The step from first to second place matters more than one from 50th to 60th.
  const y = (rank) => 5 + (26 * Math.log(rank)) / Math.log(lowest + 1);
  const points = corners(stay, 0).map(([run, rank]) => [x(run), y(rank)]);
  const ranks = stay.steps.slice(-8).map(([, rank]) => rank).join(" → ");
  const line = h("g.story", { "--hue": hueOf(at) }, h("path", { d: curve(points) }), dot(points[0], 2.5), dot(points.at(-1), 2.5));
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
    h("svg.spark", { viewBox: "0 0 200 36", "aria-hidden": true }, line),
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
  const lowest = stays.reduce((most, { steps }) => steps.reduce((m, [, r]) => Math.max(m, r), most), 1);
  const draw = ([at, stay]) => storyRow(stay, at, past, lowest);
  return [
    times.length > 1
      ? section("Top ranks", null, rankChart(past))
      : h("p.quiet", "Lines appear here once a later run has seen this page too."),
    section("Stories", figure(stays.length), portions(h("ol.stays"), [...stays.entries()], draw, STORY_PORTION)),
    changes.length > 0 &&
      section("Changes", figure(changes.length), portions(h("ul.rows"), changes, changeRow, STORY_PORTION)),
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
    listings.length > 1 && section("Other listings", null, portions(h("ul.rows"), listings.slice(1), draw)),
  ];
}

const listingName = (url) => model.byUrl.get(url)?.name ?? shortAddress(url);

async function listingView(url) {
  if (!model.listings.has(url)) return missingView();
  return [said("h1", listingName(url)), details(address(url)), await listingHistory(url)];
}
