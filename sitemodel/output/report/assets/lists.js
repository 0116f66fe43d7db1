// The lists of articles, tables and failures.

const articles = () => model.pages.filter((page) => page.article);
const failures = () => model.pages.filter((page) => page.failed);
const pagesWithTables = () => model.pages.filter((page) => page.tables);

function newestFirst(pages) {
  const timed = pages.map((page) => [Date.parse(page.published) || -Infinity, page]);
  return timed.sort(([a], [b]) => (a === b ? 0 : b - a)).map(([, page]) => page);
}

function pageRow(page) {
  return h(
    "li",
    said("p.headline", linkTo(page.url)),
    details(
      page.status !== "ok" && badge(capital(page.status), page.failed ? "bad" : "plain"),
      page.published && stated(page.published, false),
      page.authors?.join(", "),
      page.above?.name,
      page.size > 0 && `${count(page.size, "page")} below`,
    ),
  );
}

const pageList = (pages) => portions(h("ul.rows"), pages, pageRow);

function articlesView() {
  const found = newestFirst(articles());
  return [
    h("h1", "Articles"),
    details(count(found.length, "article"), "newest first"),
    pageList(found),
  ];
}

function tablesView() {
  const found = pagesWithTables();
  const draw = (page) =>
    h(
      "li",
      said("p.headline", linkTo(page.url, null, "tables")),
      details(count(page.tables.length, "table"), page.tables.filter(Boolean).slice(0, 3)),
    );
  return [
    h("h1", "Tables"),
    details(`On ${count(found.length, "page")}`),
    portions(h("ul.rows"), found, draw),
  ];
}

function failuresView() {
  const found = failures();
  const draw = (page) =>
    h(
      "li",
      said("p.headline", linkTo(page.url)),
      details(
        address(page.url),
        page.reason,
        page.above && h("span", "under ", linkTo(page.above.url)),
      ),
    );
  const kinds = [...groupBy(found, (page) => page.status)].sort(
    (a, b) => b[1].length - a[1].length,
  );
  return [
    h("h1", "Failures"),
    details(`${count(found.length, "page")} could not be read`),
    kinds.map(([status, pages]) =>
      section(
        capital(status),
        figure(pages.length),
        Object.hasOwn(STATUS_HELP, status) && h("p.quiet", STATUS_HELP[status]),
        portions(h("ul.rows"), pages, draw),
      ),
    ),
  ];
}
