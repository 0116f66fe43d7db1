// The view of one page, in tabs.

const SHOWN_ANCESTORS = 6;
const STATUS_HELP = {
  "script shell":
    "The page builds its content with JavaScript. Crawl with -a render=true to read it.",
  walled: "The site showed a consent form, a login or a bot check in place of the page.",
};

async function pageView(url, wanted) {
  const page = model.byUrl.get(url);
  if (!page) return missingView();
  const content = (page.status === "ok" && (await partOf(page, "readings"))) || {};
  const tabs = pageTabs(page, content);
  const tab = tabs.find(({ key }) => key === wanted) ?? tabs[0];
  const tabLink = ({ key, title }) =>
    h(
      "a",
      { href: route("page", page.url, key), "aria-current": key === tab.key ? "page" : null },
      title,
    );
  const dir = directionOf(page.name);
  return [
    trail(page),
    h("h1", { dir, lang: page.language }, page.name),
    details(address(page.url), copyButton(page.url)),
    (page.status !== "ok" || page.reason) && statusNotice(page),
    tabs.length > 1 && h("nav.tabs", { "aria-label": "Parts of the page" }, tabs.map(tabLink)),
    h("div.tab", await tab.draw()),
  ];
}

function pageTabs(page, content) {
  const {
    article,
    headlines = [],
    lines = [],
    tables = [],
    facts = [],
    menu = [],
    instances = [],
  } = content;
  const own = (...parts) => h("div", { lang: page.language }, ...parts);
  const tab = (key, title, size, draw) => ({
    key,
    title: [title, size > 1 && h("span.size", figure(size))],
    draw,
  });
  const text = lines.length > 0 && tab("text", "Text", 0, () => own(prose(content)));
  const letters = (texts) => texts.reduce((sum, each) => sum + each.length, 0);
  const textLeads =
    letters(lines.map(([, line]) => line)) >
    2 * letters(headlines.map((each) => each.title + (each.summary ?? "")));
  return [
    article &&
      tab("article", "Article", 0, () =>
        own(h("article", { dir: directionOf(page.name) }, articleHead(article), prose(content))),
      ),
    instances.length > 0 &&
      tab("concepts", "Concepts", instances.length, () => instanceLists(instances)),
    !article && textLeads && text,
    headlines.length > 0 &&
      tab("headlines", "Headlines", headlines.length, () => own(headlineBlocks(headlines))),
    !article && !textLeads && text,
    tables.length > 0 &&
      tab("tables", "Tables", tables.length, () => own(portions(h("div"), tables, dataTable))),
    facts.length > 0 &&
      tab("facts", "Facts", facts.length, () => own(pairs(facts.map((f) => [f.name, f.value])))),
    menu.length > 0 && tab("menu", "Menu", 0, () => own(menuList(menu))),
    page.status === "ok" && holds("trees") && tab("tree", "Tree", 0, () => pageTree(page, content)),
    model.listings.has(page.url) && tab("history", "History", 0, () => listingHistory(page.url)),
    tab("place", "In the site", 0, () => placeInSite(page)),
  ].filter(Boolean);
}

function trail(page) {
  const above = ancestors(page);
  if (!above.length) return null;
  const steps = above.slice(-SHOWN_ANCESTORS).map((each) => h("li", linkTo(each.url)));
  const cut = above.length > SHOWN_ANCESTORS && h("li", "…");
  return h("nav.trail", { "aria-label": "Pages above" }, h("ol", cut, steps));
}

function copyButton(url) {
  const click = async ({ target }) => {
    await navigator.clipboard.writeText(url);
    target.textContent = "Copied";
  };
  return navigator.clipboard && h("button.copy", { type: "button", click }, "Copy");
}

function statusNotice({ status, reason, redirect, failed }) {
  return h(
    failed ? "div.notice.bad" : "div.notice",
    status !== "ok" && h("strong", capital(status)),
    reason && said("p", capital(reason)),
    Object.hasOwn(STATUS_HELP, status) && h("p", STATUS_HELP[status]),
    redirect && h("p", "It leads to ", linkTo(redirect)),
  );
}

function placeInSite(page) {
  const each = (values, draw) => values?.map((value) => h("p", draw(value)));
  const entries = [
    ["Status", page.status],
    ["Language", page.language],
    ["Parent", page.parent && linkTo(page.parent)],
    ["Placed by", page.parentReason?.join(", ")],
    ["Also in", each(page.alsoIn, (url) => linkTo(url))],
    ["Topics", page.about?.map((iri) => spaced(localName(iri))).join(", ")],
    ["Other addresses", each(page.alias, address)],
  ];
  return [
    pairs(entries.filter(([, value]) => value)),
    page.children.length > 0 &&
      section("Pages below", figure(page.children.length), pageList(page.children)),
  ];
}

function missingView() {
  return [h("h1", "Not in this report"), h("p", h("a", { href: "#" }, "Go to the overview"))];
}
