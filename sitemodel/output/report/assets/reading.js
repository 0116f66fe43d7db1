// Draws what was found on a page: headlines, an article, tables, facts and menus.

const LINE_TAGS = { h: "h3", code: "pre", quote: "blockquote", item: "p.item" };
const LINE_PORTION = 500;
const WIDE_BLOCK = 8;

/** Headlines in order of rank, under the headings that the page gave them. */
function headlineBlocks(headlines) {
  const blocks = [];
  for (const headline of headlines) {
    const last = blocks.at(-1);
    if (last && last[0].category === headline.category) last.push(headline);
    else blocks.push([headline]);
  }
  const dir = directionOf(
    headlines
      .slice(0, PORTION)
      .map(({ title }) => title)
      .join(" "),
  );
  return portions(h("div.blocks", { dir }), blocks, headlineBlock);
}

function headlineBlock(headlines) {
  const [{ category, topics = [], rank }] = headlines;
  const tags = topics
    .map(spaced)
    .filter((topic) => topic.toLowerCase() !== category?.toLowerCase());
  const wide = rank === 1 || headlines.length > WIDE_BLOCK;
  return h(
    wide ? "section.block.wide" : "section.block",
    category &&
      h(
        "h3",
        h("bdi", category),
        tags.map((topic) => badge(topic, "accent")),
      ),
    portions(h("ol.headlines"), headlines, headlineItem),
  );
}

function headlineItem({ title, url, rank, major, summary, byline, kicker, time }) {
  return h(
    "li",
    { class: [major && "major", rank === 1 && "lead"].filter(Boolean).join(" ") },
    h("span.rank", { title: "Rank on the page" }, String(rank)),
    h(
      "div",
      kicker && h("p.kicker", h("bdi", kicker)),
      h("p.headline", linkTo(url, title)),
      summary && h("p.summary", h("bdi", summary)),
      details(byline, time && stated(time)),
    ),
  );
}

/** By the majority of letters, since a Hebrew headline may well begin with a Latin name. */
function directionOf(text) {
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  const leftward = text.match(/[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/g)?.length ?? 0;
  return 2 * leftward > letters ? "rtl" : "ltr";
}

function articleHead({ standfirst, authors = [], published, modified, section, paywalled }) {
  return [
    standfirst && h("p.standfirst", standfirst),
    details(
      authors.join(", "),
      published && stated(published),
      modified && modified !== published && `updated ${stated(modified)}`,
      section,
      paywalled && badge("Paywalled", "warn"),
    ),
  ];
}

function prose({ lines = [], tables = [] }) {
  const byNumber = new Map(tables.map((table) => [String(table.number), table]));
  const draw = ([style, text]) =>
    style === "table" ? dataTable(byNumber.get(text)) : said(LINE_TAGS[style] ?? "p", text);
  return portions(h("div.prose"), lines, draw, LINE_PORTION);
}

function dataTable({ caption, cells }) {
  const rows = [...groupBy(cells, (cell) => cell[1]).values()];
  const rowNumbers = rows.map((row) => row[0][1]);
  const takenUntil = [];
  const draw = (row) => h("tr", tableCells(row, rowNumbers, takenUntil));
  const [body, more] = portions(h("tbody"), rows, draw);
  const dir = directionOf(
    cells
      .slice(0, PORTION)
      .map(([text]) => text)
      .join(" "),
  );
  const frame = { tabindex: 0, role: "group", "aria-label": caption || "Table", dir };
  return h(
    "figure.grid",
    caption && said("figcaption", caption),
    h("div", frame, h("table", body)),
    more,
  );
}

/** The model leaves out empty cells and rows, so their places are filled or closed here. */
function tableCells(row, rowNumbers, takenUntil) {
  const drawn = [];
  let next = 1;
  for (const [text, top, column, height, width, isHeader] of row) {
    for (; next < column; next++) if (!(takenUntil[next] > top)) drawn.push(h("td"));
    for (; next < column + width; next++) takenUntil[next] = top + height;
    const rowspan =
      height > 1 ? rowNumbers.filter((n) => n >= top && n < top + height).length : null;
    const isNumber = /^[-+−(]?\p{Sc}?\s?\d[\d\s.,]*[%)\p{Sc}]?$/u.test(text);
    const tag = isHeader ? "th" : isNumber ? "td.number" : "td";
    drawn.push(h(tag, { rowspan, colspan: width > 1 ? width : null }, h("bdi", text)));
  }
  return drawn;
}

function instanceLists(instances) {
  const draw = ({ concept, name, url, fields }) =>
    h(
      "li",
      h("p.headline", url ? linkTo(url, name) : said("span", name || spaced(concept))),
      details(fields.map(([field, value]) => `${spaced(field)}: ${value}`)),
    );
  return [...groupBy(instances, (instance) => instance.concept)].map(([concept, members]) =>
    section(spaced(concept), figure(members.length), portions(h("ul.rows"), members, draw)),
  );
}

function menuList(entries) {
  const draw = ({ name, url, entries: below }) =>
    h("li", linkTo(url, name), below.length > 0 && menuList(below));
  return h("ul.menu", entries.map(draw));
}
