// Starts the report, and shows the view that the address names.

const TYPING_PAUSE = 150;
const SMALL_SITE = 40;
const VIEWS = new Map([
  ["", overviewView],
  ["page", pageView],
  ["articles", articlesView],
  ["tables", tablesView],
  ["failures", failuresView],
  [
    "history",
    (url) => (url ? listingView(url) : model.listings.size ? historyView() : missingView()),
  ],
  ["search", searchView],
]);

const [main, side, views, query, drawer] = ["main", "side", "views", "query", "drawer"].map((id) =>
  document.getElementById(id),
);
const scrolled = new Map();
let siteTree;
let shownAddress = "";
let turn = 0;

const isOnePage = () => model.pages.length === 1 && !model.sites[0].run;

function currentRoute() {
  let steps;
  try {
    steps = location.hash.slice(1).split("/").map(decodeURIComponent);
  } catch {
    steps = ["missing"];
  }
  return !steps[0] && isOnePage() ? ["page", model.pages[0].url] : steps;
}

async function show() {
  const [name, ...parameters] = currentRoute();
  const mine = ++turn;
  main.ariaBusy = "true";
  const view = h("div.view", await (VIEWS.get(name) ?? missingView)(...parameters));
  if (mine !== turn) return;

  const [wasInMain, wasOnTab] = ["main", ".tabs"].map((place) =>
    document.activeElement.closest(place),
  );
  scrolled.set(shownAddress, scrollY);
  main.replaceChildren(view);
  shownAddress = location.hash;
  // Only an entry that was shown before has a state: the reader has gone back to it.
  scrollTo(0, history.state ? (scrolled.get(shownAddress) ?? 0) : 0);
  history.replaceState("shown", "");
  if (wasOnTab) main.querySelector(".tabs [aria-current]")?.focus({ preventScroll: true });
  else if (wasInMain || drawer.ariaExpanded === "true") main.focus({ preventScroll: true });
  markPlace(name, parameters[0]);
  main.ariaBusy = "false";
}

function markPlace(name, parameter) {
  drawer.ariaExpanded = "false";
  document.title = [...new Set([main.querySelector("h1").textContent, reportName()])].join(" · ");
  for (const link of views.children) link.ariaCurrent = link.hash.slice(1) === name ? "page" : null;
  if (document.activeElement !== query) query.value = name === "search" ? (parameter ?? "") : "";
  const page = name === "page" && model.byUrl.get(parameter);
  siteTree.reveal(page ? [...ancestors(page), page] : []);
}

const reportName = () => (model.sites.length === 1 && model.sites[0].name) || "Site model";

function drawHeader() {
  document.getElementById("brand").textContent = reportName();
  if (isOnePage()) return;
  const links = [
    ["", "Overview", true],
    ["articles", "Articles", articles().length],
    ["tables", "Tables", pagesWithTables().length],
    ["history", "History", model.listings.size],
    ["failures", "Failures", failures().length],
  ].filter(([, , present]) => present);
  views.append(...links.map(([name, title]) => h("a", { href: route(name) }, title)));
}

function drawSiteTree() {
  siteTree = new TreeView(model.roots, {
    label: "Pages",
    draw: (page) => [
      said(page.size ? "span.words.branch" : "span.words", { title: page.name }, page.name),
      page.failed &&
        h("span.fault", { role: "img", "aria-label": page.status, title: page.status }),
      page.size > 0 && h("span.size", figure(page.size)),
    ],
    choose: (page) => go(route("page", page.url)),
    startsOpen: (_, depth) =>
      model.pages.length <= SMALL_SITE || (!depth && model.roots.length === 1),
  });
  side.append(siteTree.element);
  document.body.classList.toggle("alone", model.pages.length < 2);
}

function go(hash) {
  if (hash === location.hash) show();
  else location.hash = hash;
}

function listenToSearch() {
  let pause;
  const search = () => {
    clearTimeout(pause);
    const hash = route("search", query.value.toWellFormed());
    // Each letter typed should not be a step for the Back button.
    if (currentRoute()[0] === "search") history.replaceState(null, "", hash);
    else history.pushState(null, "", hash);
    return show();
  };
  query.addEventListener("focus", loadTexts);
  query.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(search, TYPING_PAUSE);
  });
  query.addEventListener("keydown", async ({ key }) => {
    if (key !== "Enter") return;
    await search();
    main.querySelector(".results a")?.focus();
  });
}

function listen() {
  addEventListener("hashchange", show);
  addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== query && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      query.focus();
      query.select();
    } else if (event.key === "Escape" && drawer.ariaExpanded === "true") {
      drawer.ariaExpanded = "false";
      drawer.focus();
    }
  });
  drawer.addEventListener("click", () => {
    drawer.ariaExpanded = String(!isOpen(drawer));
    side.querySelector("[tabindex='0']")?.focus();
  });
  document.getElementById("skip").addEventListener("click", () => main.focus());
  document.getElementById("theme").addEventListener("click", () => {
    const { style } = document.documentElement;
    const dark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = dark ? "light" : "dark";
  });
  listenToSearch();
}

try {
  history.scrollRestoration = "manual";
  await loadModel();
  drawHeader();
  drawSiteTree();
  listen();
  await show();
} catch (error) {
  main.replaceChildren(
    h("div.notice.bad", "This report is damaged, or the browser is too old for it."),
  );
  throw error;
}
