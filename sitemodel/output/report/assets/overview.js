// The first view: how each site's run went, and what it found.

const RUN_TONES = { complete: "good", partial: "warn", failed: "bad" };
const OVERVIEW_HEADLINES = 6;
const OVERVIEW_ROWS = 8;
const OVERVIEW_SITES = 10;

const siteName = (site) => site.name ?? "Pages";

async function overviewView() {
  const { sites } = model;
  if (!sites.length) return [h("h1", "No pages"), details("This report is empty.")];
  if (sites.length === 1) return siteOverview(sites[0], "h1");
  const draw = (site) => {
    const frame = h("div.site");
    siteOverview(site, "h2.title").then((parts) => frame.append(h("div", parts)));
    return frame;
  };
  return [h("h1", count(sites.length, "site")), portions(h("div"), sites, draw, OVERVIEW_SITES)];
}

async function siteOverview(site, heading) {
  const { run, pages } = site;
  const front = model.byUrl.get(site.url);
  const { headlines = [] } = (front && (await partOf(front, "readings"))) ?? {};
  const newest = newestFirst(pages.filter((page) => page.article)).slice(0, OVERVIEW_ROWS);
  const columns = [
    headlines.length > 0 && frontColumn(front, headlines),
    front && sectionBars(front),
    newest.length > 0 && section("Latest articles", null, pageList(newest)),
  ].filter(Boolean);
  return [
    said(heading, siteName(site)),
    details(
      run && badge(capital(run.status), RUN_TONES[run.status]),
      site.url && address(site.url),
      run && moment(run.startedAtTime),
      run?.endedAtTime && duration(Date.parse(run.endedAtTime) - Date.parse(run.startedAtTime)),
    ),
    run?.reason && h(`div.notice.${RUN_TONES[run.status] ?? "plain"}`, capital(run.reason)),
    tiles(site),
    columns.length ? h("div.columns", columns) : section("Pages", null, pageList(pages)),
  ];
}

function duration(milliseconds) {
  const seconds = milliseconds / 1000;
  if (seconds < 90) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** The run's own counts where there is one, so that they agree with the RDF. */
function tiles({ run = {}, pages }) {
  const total = (measure) => pages.reduce((sum, page) => sum + Number(measure(page) ?? 0), 0);
  const counts = [
    ["Pages", run.pageCount ?? total((page) => page.status === "ok")],
    ["Sections", run.sectionCount ?? total((page) => page.size > 0)],
    ["Headlines", run.headlineCount ?? total((page) => page.headlines)],
    ["Articles", run.articleCount ?? total((page) => page.article), "articles"],
    ["Tables", total((page) => page.tables?.length), "tables"],
    ["Failures", run.failureCount ?? total((page) => page.failed), "failures"],
  ];
  const tile = ([name, number, view]) =>
    h(
      view === "failures" && number ? "li.bad" : "li",
      h(
        view && number ? "a" : "div",
        { href: view && number ? route(view) : null },
        h("b", figure(number)),
        " ",
        name,
      ),
    );
  return h("ul.tiles", counts.map(tile));
}

function frontColumn(front, headlines) {
  const all = h(
    "a",
    { href: route("page", front.url, "headlines") },
    `All ${figure(headlines.length)}`,
  );
  const top = headlines.slice(0, OVERVIEW_HEADLINES);
  const list = h(
    "ol.headlines",
    { dir: directionOf(top[0].title), lang: front.language },
    top.map(headlineItem),
  );
  return section("On the front page", all, list);
}

function sectionBars(front) {
  const sections = front.children.filter((page) => page.size).sort((a, b) => b.size - a.size);
  if (!sections.length) return null;
  const bar = (page) =>
    h(
      "li",
      { "--share": page.size / sections[0].size },
      linkTo(page.url),
      h("span.size", count(page.size, "page")),
    );
  return section("Largest sections", null, h("ul.bars", sections.slice(0, OVERVIEW_ROWS).map(bar)));
}
